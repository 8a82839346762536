package prose

import (
	"iter"
	"strings"
)

// Lines yields the lines of a text that are outside code blocks, without the space around them.
func Lines(text string) iter.Seq[string] {
	return func(yield func(string) bool) {
		fenced := false
		for line := range strings.Lines(strings.TrimPrefix(text, "\ufeff")) {
			line = strings.TrimSpace(line)
			if strings.Count(line, "```")%2 == 1 || strings.HasPrefix(line, "~~~") {
				fenced = !fenced
			} else if !fenced && !yield(line) {
				return
			}
		}
	}
}

// Unmark drops the marks that open a line of Markdown: of a heading, a list, a table or emphasis.
func Unmark(line string) string {
	line = strings.TrimLeft(line, "#>|-*+•_{ \t")
	if rest := strings.TrimLeft(line, "0123456789"); rest != line && (strings.HasPrefix(rest, ". ") || strings.HasPrefix(rest, ") ")) {
		line = strings.TrimLeft(rest[2:], "*_ ")
	}
	if len(line) > 1 && line[0] == '<' && letter(line[1]) {
		return line[1:] // a tag reads as a label
	}
	return line
}

// Field returns the value of a line of the form "Label: value", in any letter case.
func Field(line, label string) (string, bool) {
	line = Unmark(line)
	if len(line) <= len(label) || !strings.EqualFold(line[:len(label)], label) {
		return "", false
	}
	value, ok := strings.CutPrefix(strings.TrimLeft(line[len(label):], "*_ "), ":")
	return strings.TrimSpace(strings.TrimPrefix(value, "** ")), ok
}

// firstDigit finds a number that starts in text[from:to], or at to. The scanner skips most of them.
func firstDigit(text string, from, to int) int {
	for i := from; i <= to && i < len(text); i++ {
		if digit(text[i]) {
			return i
		}
	}
	return -1
}

func numberEnd(text string, at int) int {
	for at < len(text) && (digit(text[at]) || at+1 < len(text) && digit(text[at+1]) && strings.IndexByte(".,:", text[at]) >= 0) {
		at++
	}
	return at
}

// pathEnd returns the end of the path whose first word is text[start:end], or 0 if it is none.
func pathEnd(text string, start, end int) int {
	rooted := start > 0 && (text[start-1] == '/' || text[start-1] == '.') && (start == 1 || text[start-2] == ' ' || text[start-2] == '`')
	if !rooted && (end == len(text) || strings.IndexByte("/.@:-_", text[end]) < 0) {
		return 0
	}
	for limit := min(len(text), start+256); end < limit && (letter(text[end]) || digit(text[end]) || strings.IndexByte("/.@:-_*", text[end]) >= 0); {
		end++
	}
	path := strings.TrimRight(text[start:end], ".:-_*")
	dot := strings.LastIndexByte(path, '.')
	if rooted || dot > 0 && letter(path[dot+1]) && len(path) > 3 && !strings.HasPrefix(path, "max.") || strings.Contains(path, "/") && !alternatives(path) {
		return start + len(path)
	}
	return 0
}

// alternatives tells "searches/fetches" and "calls/20" from a folder.
func alternatives(path string) bool {
	first, second, _ := strings.Cut(strings.ToLower(path), "/")
	return digit(first[0]) || second != "" && digit(second[0]) ||
		Word{Text: first}.Is("and|searches|search|fetches|calls|read|reads|grep|greps|glob|websearch|partial|incomplete|time|stuck|blocked|minutes|min|requests|ci")
}

func digit(c byte) bool { return c-'0' < 10 }

func letter(c byte) bool { return c|0x20-'a' < 26 }
