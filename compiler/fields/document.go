// Package fields builds a term index over documents whose name, description, headings and body
// count separately.
package fields

import (
	"cmp"
	"runtime"
	"slices"
	"strings"

	"golang.org/x/sync/errgroup"

	"deputy/hook/token"
)

// Text is a document as it was read.
type Text struct {
	Name        string
	Group       string // the plugin that it came from
	Description string
	WhenToUse   string
	Body        string // Markdown
}

// Document is an analysed Text. It does not depend on the documents around it.
type Document struct {
	Summary string // what it says it is for: the description less its exclusions, else the body's lead
	terms   []scored
}

// term numbers a stem, or holds the numbers of a phrase's two stems in its halves.
type term uint64

func (t term) phrase() bool { return t>>32 != 0 }

type scored struct {
	term   term
	weight float32
}

// field says how one part of a document counts. A term's weight there rises with its count and
// levels off at boost, the sooner the shorter the part is against its usual length (BM25).
type field struct {
	boost, half, usual float64
	minPhrase          int // how often a phrase must occur to count
}

var (
	nameField    = field{boost: 1.3, half: 0.5, usual: 3, minPhrase: 1}
	groupField   = field{boost: 0.5, half: 0.5, usual: 3, minPhrase: 1}
	summaryField = field{boost: 3, half: 1, usual: 40, minPhrase: 1}
	headingField = field{boost: 0.4, half: 1, usual: 60, minPhrase: 1}
	proseField   = field{boost: 1.5, half: 2, usual: 600, minPhrase: 2}
	codeField    = field{boost: 0.6, half: 3, usual: 400, minPhrase: 3}
)

// byLength is how much a part's length matters: BM25's b.
const byLength = 0.6

// Analyser turns texts into documents and remembers them, so that projects share the work.
type Analyser struct {
	stem      func(word string) string
	ids       map[string]uint32 // word -> the number of its stem; 0 for a stop word
	stems     []string
	stemIDs   map[string]uint32
	documents map[Text]*Document
	found     []term
}

// NewAnalyser returns an empty Analyser. Stem is token.Stem, or a faster way to the same result.
func NewAnalyser(stem func(word string) string) *Analyser {
	return &Analyser{stem: stem, ids: map[string]uint32{}, stems: []string{""}, stemIDs: map[string]uint32{}, documents: map[Text]*Document{}}
}

// Analyse returns a document for each text.
func (a *Analyser) Analyse(texts []Text) []*Document {
	outlines := make([]chan *outline, len(texts))
	for i, text := range texts {
		if a.documents[text] == nil {
			outlines[i] = make(chan *outline, 1)
		}
	}
	go func() {
		var group errgroup.Group
		group.SetLimit(runtime.GOMAXPROCS(0))
		for i, out := range outlines {
			if out != nil {
				group.Go(func() error { out <- readOutline(texts[i].Body); return nil })
			}
		}
	}()
	documents := make([]*Document, len(texts))
	for i, text := range texts {
		if outlines[i] != nil {
			a.documents[text] = a.document(text, <-outlines[i])
		}
		documents[i] = a.documents[text]
	}
	return documents
}

func (a *Analyser) document(text Text, body *outline) *Document {
	description, excluded := Positive(text.Description)
	when, excludedToo := Positive(text.WhenToUse)
	if strings.TrimSpace(description+when) == "" {
		title, _, _ := strings.Cut(body.headings.String(), "\n")
		description = title + "\n" + body.lead
	}
	own := a.weigh(nil, text.Name, nameField)
	own = a.weigh(own, description, summaryField)
	own = merge(a.weigh(own, when, summaryField))
	rest := a.weigh(nil, text.Group, groupField)
	rest = a.weigh(rest, body.headings.String(), headingField)
	rest = a.weigh(rest, body.prose.String(), proseField)
	rest = a.weigh(rest, body.code.String(), codeField)
	// What the description rules out must not come back in through the body.
	for _, banned := range a.weigh(nil, excluded+"\n"+excludedToo, summaryField) {
		if _, mine := slices.BinarySearchFunc(own, banned, byTerm); !mine {
			rest = append(rest, scored{banned.term, -100})
		}
	}
	all := slices.DeleteFunc(merge(append(own, rest...)), func(s scored) bool { return s.weight <= 0 })
	return &Document{Summary: description + "\n" + when, terms: slices.Clone(all)}
}

// weigh appends the weight of each term of one field.
func (a *Analyser) weigh(to []scored, text string, f field) []scored {
	a.found = a.found[:0]
	var last uint32
	words := 0
	for s := token.Scan(text); s.Next(); {
		if s.Gap != token.Space {
			last = 0
		}
		if id := a.id(s.Word()); id != 0 {
			a.found = append(a.found, term(id))
			if last != 0 {
				a.found = append(a.found, term(last)<<32|term(id))
			}
			last = id
			words++
		}
	}
	slices.Sort(a.found)
	half := f.half * (1 - byLength + byLength*float64(words)/f.usual)
	for start, end := 0, 0; start < len(a.found); start = end {
		for end < len(a.found) && a.found[end] == a.found[start] {
			end++
		}
		if count := end - start; count >= f.minPhrase || !a.found[start].phrase() {
			to = append(to, scored{a.found[start], float32(f.boost * float64(count) / (float64(count) + half))})
		}
	}
	return to
}

func (a *Analyser) id(word string) uint32 {
	id, known := a.ids[word]
	if known {
		return id
	}
	word = strings.Clone(word)
	if !token.Stop(word) {
		stem := a.stem(word)
		if id = a.stemIDs[stem]; id == 0 {
			id = uint32(len(a.stems))
			a.stems, a.stemIDs[stem] = append(a.stems, stem), id
		}
	}
	a.ids[word] = id
	return id
}

// Stem is token.Stem with a memory. It returns "" for a stop word.
func (a *Analyser) Stem(word string) string { return a.stems[a.id(word)] }

func (a *Analyser) key(t term) string {
	if t.phrase() {
		return a.stems[t>>32] + " " + a.stems[uint32(t)]
	}
	return a.stems[t]
}

func byTerm(a, b scored) int { return cmp.Compare(a.term, b.term) }

// merge sorts by term and adds up each term's weights.
func merge(all []scored) []scored {
	slices.SortStableFunc(all, byTerm)
	merged := all[:0]
	for _, s := range all {
		if n := len(merged); n > 0 && merged[n-1].term == s.term {
			merged[n-1].weight += s.weight
		} else {
			merged = append(merged, s)
		}
	}
	return merged
}
