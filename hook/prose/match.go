package prose

import "strings"

// Is reports whether the word is one of a list such as "stop|halt".
func (w Word) Is(list string) bool {
	if w.Text == "" || w.Kind == Quote {
		return false
	}
	for at := 0; ; at++ {
		next := strings.Index(list[at:], w.Text)
		if next < 0 {
			return false
		}
		at += next
		if end := at + len(w.Text); (at == 0 || list[at-1] == '|') && (end == len(list) || list[end] == '|') {
			return true
		}
	}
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
		first, rest, _ := strings.Cut(phrase, " ")
		for i, w := range ws {
			if w.Is(first) && ws[i+1:].follow(rest) {
				return true
			}
		}
	}
	return false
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
