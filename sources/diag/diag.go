// Package diag describes problems in users' files in a form that someone can act on.
package diag

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/agnivade/levenshtein"
)

// Problem is one finding at one place.
type Problem struct {
	Path  string `json:"path"`
	Line  int    `json:"line,omitempty"` // from 1; 0 for the file as a whole
	Cause string `json:"cause"`
	Fix   string `json:"fix,omitempty"`
}

// Error returns "path:line: cause; fix", safe for a terminal.
func (p Problem) Error() string {
	text := p.Path
	if p.Line > 0 {
		text += ":" + strconv.Itoa(p.Line)
	}
	text += ": " + p.Cause
	if p.Fix != "" {
		text += "; " + p.Fix
	}
	return Printable(text)
}

// Printable spells out whatever a terminal would act on, such as escapes and newlines.
func Printable(text string) string {
	var out strings.Builder
	for _, r := range text {
		if unicode.IsGraphic(r) {
			out.WriteRune(r)
		} else {
			out.WriteString(strings.Trim(strconv.QuoteRune(r), "'"))
		}
	}
	return out.String()
}

// Nearest returns `did you mean "x"?` for the valid name closest to a mistyped one, or "" if there
// are no names. A plugin's entry is also compared without its prefix.
func Nearest(typed string, valid []string) string {
	if len(valid) == 0 {
		return ""
	}
	typed = strings.ToLower(typed)
	distance := func(name string) int {
		name = strings.ToLower(name)
		bare := name[strings.LastIndexByte(name, ':')+1:]
		return min(levenshtein.ComputeDistance(typed, name), levenshtein.ComputeDistance(typed, bare))
	}
	return fmt.Sprintf("did you mean %q?", slices.MinFunc(valid, func(a, b string) int { return distance(a) - distance(b) }))
}
