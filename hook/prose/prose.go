// Package prose reads a brief as sentences of words, and finds phrases in them.
//
// The router asks what a text is about, and so forgets order and numbers. The rules for workers
// ask what a text tells its reader to do, and need both. Code blocks are left out, and a quotation
// is a single word, so that a brief which talks about an instruction does not give it.
package prose

import (
	"strings"
	"unsafe"

	"deputy/hook/terms"
	"deputy/hook/token"
)

// MaxRead is how much of a text is read. Of a longer one, half is taken from each end.
const MaxRead = 64 << 10

// maxSentence bounds the work that a rule can spend on one sentence; a longer one is cut.
const maxSentence = 80

// Kind is what sort of thing a word is.
type Kind uint8

// The kinds of word.
const (
	Plain  Kind = iota
	Name        // it has a capital that its place does not explain
	Number      // digits, with the points, commas and colons between them
	Path        // a file, a folder, an address or a host
	Quote       // a quotation of several words, or a line of a program's output
)

// Word is one word, in lower case and without apostrophes unless it is a Path or a Quote.
type Word struct {
	Text  string
	Kind  Kind
	Pause bool // a comma, colon, dash or bracket comes before it
}

// Words is a run of words within one sentence.
type Words []Word

// Sentence is a sentence, a heading or an item of a list.
type Sentence struct {
	Words
	Lead Words // the heading, or the line ending in a colon, that it stands under
}

// Read returns the sentences of a text.
func Read(text string) []Sentence {
	if len(text) > MaxRead {
		return append(Read(text[:MaxRead/2]), Read(text[len(text)-MaxRead/2:])...)
	}
	r := reader{
		sentences: make([]Sentence, 0, len(text)/64+2),
		words:     make(Words, 0, len(text)/5+4),
		letters:   make([]byte, 0, len(text)/6+16),
	}
	for line := range Lines(text) {
		r.line(line)
	}
	r.end()
	return r.sentences
}

type reader struct {
	scanner   token.Scanner
	sentences []Sentence
	words     Words
	letters   []byte // backs the words that differ from their spelling in the text
	start     int    // of the current sentence in words
	gap       token.Gap
	lead      Words
	led       bool // a sentence stands under lead
	wrapped   bool // the last line broke off in the middle of a sentence
}

func (r *reader) line(line string) {
	body := Unmark(line)
	if body == "" {
		if r.end(); r.led {
			r.lead = nil
		}
		return
	}
	if !r.wrapped || body != line || body[0]-'a' >= 26 && body[0]-'0' >= 10 {
		r.end()
	}
	body = strings.TrimRight(body, ";*_ }|")
	terms.Spans(body, false, r.span)
	r.wrapped = len(line) > 50
	if count := len(r.sentences); line[0] == '#' || strings.HasSuffix(body, ":") || line[0] == '<' && !strings.Contains(body, " ") {
		if r.end(); len(r.sentences) > count {
			r.lead, r.led = r.sentences[len(r.sentences)-1].Words, false
		}
	}
}

func (r *reader) span(text string, role terms.Role) {
	if role == terms.Quoted {
		r.add(strings.Trim(text, "`\"'“”"), Quote)
		return
	}
	// The scanner takes the start of a text for the start of a sentence, so the gap before a
	// span's first word is judged apart.
	at := len(text) - len(strings.TrimLeft(text, " .,:;"))
	if strings.Contains(text[:at], ". ") || strings.Contains(text[:at], ";") {
		r.gap = token.End
	} else if strings.ContainsAny(text[:at], ",:") {
		r.gap = max(r.gap, token.Pause)
	}
	s := &r.scanner
	for *s = token.Scan(text); ; at = s.Pos {
		s.Pos = at
		more := s.Next()
		if !more {
			s.Start = len(text)
		}
		if digit := firstDigit(text, at, s.Start); digit >= 0 {
			s.Start, s.Pos = digit, numberEnd(text, digit)
			if r.between(text[at:digit]); strings.ContainsAny(text[at:digit], "≤<") {
				r.add("under", Plain)
			} else if strings.ContainsAny(text[at:digit], "$€£¥") {
				r.add("$", Plain)
			}
			r.word(text, text[digit:s.Pos], Number)
			continue
		}
		if !more {
			r.between(text[at:] + " ")
			return
		}
		r.between(text[at:s.Start])
		r.word(text, s.Word(), Plain)
	}
}

// between takes note of the marks between two words.
func (r *reader) between(marks string) {
	if marks == " " || marks == "" || marks == "-" {
		return
	}
	switch marks = strings.TrimRight(marks, "./"); { // these begin a path, as in ./run or .env
	case strings.ContainsAny(marks, ".!?;。") && !r.abbreviated():
		r.gap = token.End
	case strings.ContainsAny(marks, ",:()[]|>—–") || strings.Contains(marks, " - ") || strings.Contains(marks, " -- "):
		r.gap = max(r.gap, token.Pause)
	}
}

// abbreviated reports whether a full stop after the latest word is likely to belong to it.
func (r *reader) abbreviated() bool {
	sofar := r.words[r.start:]
	return sofar.Ends("approx|vs|ca", "e g", "i e") || len(sofar) == 1 && sofar[0].Text == "max"
}

// word adds what the scanner stands on, or the whole path that it begins.
func (r *reader) word(text, word string, kind Kind) {
	s := &r.scanner
	if end := pathEnd(text, s.Start, s.Pos); end > 0 {
		s.Pos = end
		r.add(text[len(strings.TrimRight(text[:s.Start], "./~")):end], Path)
		return
	}
	if kind == Plain {
		first := r.gap != token.Space || len(r.words) == r.start
		raw := text[s.Start:s.Pos]
		if len(raw) > 1 && (raw[0]-'A' < 26 && !first || raw[1]-'A' < 26) {
			kind = Name
		}
		if word == "golang" {
			word = "go"
		}
		if raw == word {
			word = raw // the scanner's own copy does not last
		} else {
			r.letters = append(r.letters, word...)
			word = unsafe.String(&r.letters[len(r.letters)-len(word)], len(word))
		}
	}
	r.add(word, kind)
}

func (r *reader) add(text string, kind Kind) {
	if r.gap == token.End || len(r.words)-r.start == maxSentence {
		r.end()
	}
	r.words = append(r.words, Word{Text: text, Kind: kind, Pause: r.gap == token.Pause})
	r.gap = token.Space
}

func (r *reader) end() {
	if n := len(r.words); n > r.start {
		r.sentences = append(r.sentences, Sentence{r.words[r.start:n:n], r.lead})
		r.start, r.led = n, true
	}
	r.gap, r.wrapped = token.Space, false
}
