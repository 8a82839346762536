// Package terms turns a prompt into the terms that are looked up: stems and two-word phrases,
// each marked with how the person meant it.
package terms

import (
	"iter"
	"slices"
	"unsafe"

	"deputy/hook/index"
	"deputy/hook/table"
	"deputy/hook/token"
)

// Role says how a term was used.
type Role uint8

// The roles. Negated words give no term at all.
const (
	Said   Role = iota // in the person's own words
	Quoted             // in quotes, code or pasted output: it may rank specialists but never calls for one
)

// Term is one stem, or two joined by a space.
type Term struct {
	Key      string
	Hash     uint64
	Sentence uint16
	Role     Role
	Phrase   bool
	Topic    bool // free of stop words, so that an index may hold it
	Repeat   bool // an earlier sentence has it too
}

// Opening stands in for the word before the first of a sentence, so that "^ review" is the verb.
const Opening = "^"

// Reader reads texts one after another, reusing its memory.
type Reader struct {
	// Forms give the stems of known words, which is many times faster than stemming them.
	Forms [2]*table.Dict

	terms    []Term
	keys     []byte   // backs every Key
	seen     []uint16 // a hash set of positions in terms, counting from 1
	sentence uint16
	context
}

// context is what came before the current word in its phrase.
type context struct {
	last, lastTopic string
	negation
}

// maxTerms bounds the work on text that is dense in words.
const maxTerms = 4096

// Read returns the terms of text in order, each once a sentence. They are valid until the next
// call. Of a long text it reads the start and the end, where people put what they want.
func (r *Reader) Read(text string) []Term {
	head, tail := Ends(text)
	r.reset(len(head) + len(tail))
	r.lines(head, false)
	if tail != "" {
		r.lines(tail, opensFence(text[:len(text)-len(tail)]))
	}
	return r.terms
}

func (r *Reader) reset(size int) {
	slots := 64
	for slots < 2*min(size, maxTerms) {
		slots *= 2
	}
	r.seen = slices.Grow(r.seen[:0], slots)[:slots]
	clear(r.seen)
	r.terms = slices.Grow(r.terms[:0], size/2+4)
	r.keys = slices.Grow(r.keys[:0], 4*size)
	r.sentence, r.context = 0, context{}
}

// span reads a stretch of one line that has a single role. A span that continues a sentence
// leaves the negation before it in force.
func (r *Reader) span(text string, role Role, continues bool) {
	r.last, r.lastTopic = "", ""
	for s := token.Scan(text); s.Next() && len(r.terms) < min(maxTerms, len(r.seen)-4); continues = false {
		if !continues && s.Gap != token.Space {
			r.context = context{}
			if s.Gap == token.End && role == Said {
				r.sentence++
				r.last = Opening
			}
		}
		if word := s.Word(); !r.negates(word) {
			r.word(word, role)
		}
	}
}

func (r *Reader) word(word string, role Role) {
	topic := !token.Stop(word)
	if topic {
		word = r.Stem(word)
	} else if role == Quoted {
		return
	}
	stem := r.keep(word, "")
	r.add(Term{Key: stem, Role: role, Topic: topic})
	if topic && r.lastTopic != "" {
		r.add(Term{Key: r.keep(r.lastTopic, stem), Role: role, Phrase: true, Topic: true})
	}
	if r.last != "" && role == Said && (!topic || r.last != r.lastTopic) {
		r.add(Term{Key: r.keep(r.last, stem), Phrase: true})
	}
	if r.last = stem; topic {
		r.lastTopic = stem
	}
}

// Stem is token.Stem by way of the known forms.
func (r *Reader) Stem(word string) string {
	hash := index.Hash(word)
	for _, forms := range r.Forms {
		if forms == nil {
			continue
		}
		if form := index.Find(forms, word, hash); form != "" {
			return unpackForm(word, form)
		}
	}
	return token.Stem(word)
}

// PackForm returns the value under which a Forms dictionary holds a word's stem: the length alone
// where the stem is the start of the word, as most are.
func PackForm(word, stem string) string {
	if len(stem) <= len(word) && word[:len(stem)] == stem {
		return string([]byte{byte(len(stem))})
	}
	return stem
}

func unpackForm(word, form string) string {
	if len(form) == 1 {
		return word[:form[0]]
	}
	return form
}

// keep copies a word, or a phrase of two, into memory that outlives the scanner.
func (r *Reader) keep(first, second string) string {
	start := len(r.keys)
	r.keys = append(r.keys, first...)
	if second != "" {
		r.keys = append(append(r.keys, ' '), second...)
	}
	return unsafe.String(&r.keys[start], len(r.keys)-start)
}

func (r *Reader) add(t Term) {
	t.Hash, t.Sentence = index.Hash(t.Key), r.sentence
	slot := index.Bucket(t.Hash, len(r.seen))
	for ; r.seen[slot] != 0; slot = (slot + 1) & (len(r.seen) - 1) {
		if old := &r.terms[r.seen[slot]-1]; old.Hash == t.Hash && old.Role == t.Role {
			if old.Sentence == t.Sentence || t.Role == Quoted {
				return
			}
			t.Repeat = true
			break
		}
	}
	r.terms = append(r.terms, t)
	r.seen[slot] = uint16(len(r.terms))
}

// Sentences yields the terms of each sentence in turn.
func Sentences(ts []Term) iter.Seq[[]Term] {
	return func(yield func([]Term) bool) {
		for len(ts) > 0 {
			end := 1
			for end < len(ts) && ts[end].Sentence == ts[0].Sentence {
				end++
			}
			if !yield(ts[:end]) {
				return
			}
			ts = ts[end:]
		}
	}
}
