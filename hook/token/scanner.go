// Package token cuts text into words and reduces them to stems. The compiler and the hook both use
// it, so a catalog and a prompt always agree on what a word is.
package token

import (
	"strings"
	"unicode"
	"unicode/utf8"
	"unsafe"
)

// MaxWord is the length in bytes of the longest word. Longer runs are hashes and the like.
const MaxWord = 40

// Gap is what stands between a word and the one before it.
type Gap uint8

// The gaps, narrowest first.
const (
	Space Gap = iota // blanks, hyphens, slashes, quotes: the two words can form a phrase
	Pause            // a comma, a colon, a bracket
	End              // the end of a sentence or a line, or the start of the text
)

// Scanner yields the words of a text in lower case, without allocating.
//
// Apostrophes are dropped ("dont"). Technical names stay whole: c++, c#, .net, next.js. Numbers
// are skipped, except three-digit ones such as 404. Scripts that are written without spaces give
// each overlapping pair of characters as a word.
type Scanner struct {
	Gap        Gap // before the current word
	Start, Pos int // the current word is text[Start:Pos]

	text   string
	size   int
	paired bool // the character at Pos already ended a pair
	word   [MaxWord + utf8.UTFMax]byte
}

// Scan returns a scanner that stands before the first word of text.
func Scan(text string) Scanner { return Scanner{text: text} }

// Word returns the current word. It is valid until the next call of Next.
func (s *Scanner) Word() string { return unsafe.String(&s.word[0], s.size) }

// Next moves to the next word and reports whether there is one.
func (s *Scanner) Next() bool {
	s.Gap = Space
	if s.Pos == 0 {
		s.Gap = End
	}
	for s.Pos < len(s.text) {
		r, width := s.peek(s.Pos)
		s.Start, s.size = s.Pos, 0
		switch {
		case r >= utf8.RuneSelf && unspaced(r):
			if s.pair(width) {
				return true
			}
		case wordy(r) || r == '.' && s.take(".net"):
			if s.run() {
				return true
			}
		default:
			s.Pos += width
			s.Gap = max(s.Gap, s.gap(r))
		}
	}
	return false
}

func (s *Scanner) peek(at int) (rune, int) {
	if at >= len(s.text) {
		return ' ', 0
	}
	if c := s.text[at]; c < utf8.RuneSelf {
		return rune(c), 1
	}
	return utf8.DecodeRuneInString(s.text[at:])
}

// run reads a word of a script with spaces and reports whether it is worth yielding.
func (s *Scanner) run() bool {
	for s.ascii(); s.other(); {
		s.ascii()
	}
	if s.size > MaxWord {
		return false
	}
	s.suffix()
	return s.size == 3 || s.word[0] > '9' || !number(s.Word())
}

// other takes a character beyond ASCII's letters and digits, and reports whether the word goes on.
func (s *Scanner) other() bool {
	switch r, width := s.peek(s.Pos); {
	case r == '\'' || r == '’':
		if next, _ := s.peek(s.Pos + width); wordy(next) {
			s.Pos += width
			return true
		}
	case r >= utf8.RuneSelf && wordy(r) && !unspaced(r):
		if s.Pos += width; s.size <= MaxWord {
			s.size += utf8.EncodeRune(s.word[s.size:], unicode.ToLower(r))
		}
		return true
	}
	return false
}

func (s *Scanner) ascii() {
	pos, size := s.Pos, s.size
	for ; pos < len(s.text); pos++ {
		c := s.text[pos] | 0x20
		if c-'a' >= 26 && s.text[pos]-'0' >= 10 {
			break
		}
		if size <= MaxWord {
			s.word[size] = c
			size++
		}
	}
	s.Pos, s.size = pos, size
}

// suffix keeps the marks that belong to a technical name, and tells the language Go from the verb.
func (s *Scanner) suffix() {
	switch word := s.Word(); {
	case word == "go" && s.namesGo():
		s.size = copy(s.word[:], "golang")
	case s.size == 1:
		_ = s.take("++") || s.take("#") || s.take(".js")
	case s.Pos < len(s.text) && s.text[s.Pos] == '.':
		s.take(".js")
	}
}

// take adds mark to the word if the text goes on with it and no letter follows.
func (s *Scanner) take(mark string) bool {
	end := s.Pos + len(mark)
	if end > len(s.text) || s.size+len(mark) > MaxWord || !strings.EqualFold(s.text[s.Pos:end], mark) {
		return false
	}
	if next, _ := s.peek(end); unicode.IsLetter(next) && !unspaced(next) {
		return false
	}
	s.size += copy(s.word[s.size:], mark)
	s.Pos = end
	return true
}

// pair reads two characters of a script without spaces, or one that stands alone.
func (s *Scanner) pair(width int) bool {
	s.Pos += width
	end, paired := s.Pos, s.paired
	next, nextWidth := s.peek(end)
	if s.paired = unspaced(next); s.paired {
		end += nextWidth
	} else if paired {
		return false
	}
	s.size = copy(s.word[:], s.text[s.Start:end])
	return true
}

func (s *Scanner) gap(r rune) Gap {
	switch r {
	case ' ':
		return Space
	case '\n', '。', '！', '？':
		return End
	case '.', '!', '?', ';':
		if next, _ := s.peek(s.Pos); !wordy(next) {
			return End
		}
	case ',', ':', '(', ')', '[', ']', '{', '}', '|', '=', '—', '–', '、', '，':
		return Pause
	}
	return Space
}

func wordy(r rune) bool {
	if r < utf8.RuneSelf {
		return uint32(r|0x20-'a') < 26 || uint32(r-'0') < 10
	}
	return unicode.IsLetter(r) || unicode.IsDigit(r) || unicode.Is(unicode.Mn, r) && r < 0xfe00 || unicode.Is(unicode.Mc, r)
}

// unspaced reports whether r belongs to a script whose words are not set apart by spaces. Korean
// counts too: its spaces leave particles attached to their nouns.
func unspaced(r rune) bool {
	return r >= 0x0e00 && (r == 'ー' || unicode.In(r, unicode.Han, unicode.Hiragana, unicode.Katakana,
		unicode.Hangul, unicode.Thai, unicode.Lao, unicode.Khmer, unicode.Myanmar))
}

func number(word string) bool { return strings.Trim(word, "0123456789") == "" }
