package prose

import (
	"math/bits"
	"strings"
)

// Is reports whether the word is one of a list such as "stop|halt".
func (w Word) Is(list string) bool {
	n := len(w.Text)
	if n == 0 || n > len(list) || w.Kind == Quote {
		return false
	}
	if list[0] == w.Text[0] && list[:n] == w.Text && (n == len(list) || list[n] == '|') {
		return true
	}
	return laterIn(list, w.Text)
}

// laterIn looks for a word after the first of a list. Most of a launch's time is spent here, so
// it finds a bar and the word's first letter among eight places at once.
func laterIn(list, word string) bool {
	const ones, highs = 0x0101010101010101, 0x8080808080808080
	matches := func(bar int) bool {
		end := bar + 1 + len(word)
		return end <= len(list) && (end == len(list) || list[end] == '|') && list[bar] == '|' && list[bar+1:end] == word
	}
	first, at := ones*uint64(word[0]), 0
	for ; at+9 <= len(list); at += 8 {
		differ := (eight(list[at:]) ^ ones*'|') | (eight(list[at+1:]) ^ first)
		for zeros := (differ - ones) &^ differ & highs; zeros != 0; zeros &= zeros - 1 {
			if matches(at + bits.TrailingZeros64(zeros)/8) {
				return true
			}
		}
	}
	for ; at+len(word) < len(list); at++ {
		if list[at] == '|' && matches(at) {
			return true
		}
	}
	return false
}

// eight loads the first eight bytes of a text; the compiler makes one instruction of it.
func eight(s string) uint64 {
	_ = s[7]
	return uint64(s[0]) | uint64(s[1])<<8 | uint64(s[2])<<16 | uint64(s[3])<<24 | uint64(s[4])<<32 | uint64(s[5])<<40 | uint64(s[6])<<48 | uint64(s[7])<<56
}

// At returns the word at a position, or the zero Word outside the run.
func (ws Words) At(i int) Word {
	if i < 0 || i >= len(ws) {
		return Word{}
	}
	return ws[i]
}

// Index returns the position of the first word that is in the list, or -1.
func (ws Words) Index(list string) int {
	for i, w := range ws {
		if w.Is(list) {
			return i
		}
	}
	return -1
}

// Any reports whether one of the words is in the list.
func (ws Words) Any(list string) bool { return ws.Index(list) >= 0 }

// Has reports whether one of the phrases occurs.
//
// A phrase is a row of lists: "out of time|budget". A list that ends in "?" may be left out, "#"
// stands for a number, and ".." for up to four words.
func (ws Words) Has(phrases ...string) bool {
	for _, phrase := range phrases {
		initials, space := initialsOf(phrase)
		first, rest := phrase[:space], phrase[min(space+1, len(phrase)):]
		for i, w := range ws {
			if w.Text != "" && initials>>(w.Text[0]&31)&1 != 0 && w.Is(first) && ws[i+1:].follow(rest) {
				return true
			}
		}
	}
	return false
}

// initialsOf returns a bit for each letter with which a word of a phrase's first list begins, and
// the end of that list. Most words of a sentence are ruled out by their bit alone.
func initialsOf(phrase string) (initials uint32, end int) {
	for before := byte('|'); end < len(phrase) && phrase[end] != ' '; end++ {
		if before == '|' {
			initials |= 1 << (phrase[end] & 31)
		}
		before = phrase[end]
	}
	return initials, end
}

// Starts reports whether the words begin with one of the phrases.
func (ws Words) Starts(phrases ...string) bool {
	for _, phrase := range phrases {
		if ws.follow(phrase) {
			return true
		}
	}
	return false
}

// Ends reports whether the last words are one of the phrases, which must be of fixed length.
func (ws Words) Ends(phrases ...string) bool {
	for _, phrase := range phrases {
		if from := len(ws) - 1 - strings.Count(phrase, " "); from >= 0 && ws[from:].follow(phrase) {
			return true
		}
	}
	return false
}

func (ws Words) follow(phrase string) bool {
	if phrase == "" {
		return true
	}
	list, rest, _ := strings.Cut(phrase, " ")
	if list == ".." {
		for skip := range min(len(ws), 5) {
			if ws[skip:].follow(rest) {
				return true
			}
		}
		return false
	}
	list, optional := strings.CutSuffix(list, "?")
	if w := ws.At(0); (w.Is(list) || list == "#" && w.Kind == Number) && ws[1:].follow(rest) {
		return true
	}
	return optional && ws.follow(rest)
}
