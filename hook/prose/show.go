package prose

import (
	"strconv"
	"strings"
)

// String returns the words with spaces between them.
func (ws Words) String() string {
	texts := make([]string, len(ws))
	for i, w := range ws {
		texts[i] = w.Text
	}
	return strings.Join(texts, " ")
}

// Clip shortens a text to the length of a title.
func Clip(text string) string {
	const longest = 100
	if len(text) > longest {
		return strings.ToValidUTF8(text[:longest], "") + "…"
	}
	return text
}

// Show quotes the start of a model's text for a message, on one line and free of control characters.
func Show(text string) string { return strconv.Quote(Clip(text)) }
