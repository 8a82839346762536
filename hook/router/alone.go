package router

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"deputy/hook/terms"
)

// Alone is how the person asks the main agent to do the work itself.
type Alone uint8

// The ways.
const (
	NotAsked Alone = iota
	InWords        // "do it yourself", "no subagents"
	ByInline       // #inline
)

// alone reads all of the person's own words, however much they have pasted between them.
func (r *Router) alone(typed string) (how Alone) {
	// An approved plan was written by a model, and nothing that a model writes lifts a rule.
	if strings.HasPrefix(typed, "Implement the following plan:") {
		return NotAsked
	}
	// The whole prompt may be in the quotation marks with which a denial shows it.
	if inner := strings.Trim(strings.TrimSpace(typed), `"“”`); !strings.ContainsAny(inner, "\"“”\n") {
		typed = inner
	}
	if word, rest := firstWord(typed); strings.EqualFold(word, inline) && !strings.HasPrefix(strings.TrimLeft(rest, "\r"), "\n    ") {
		if !continuesSelector(rest) {
			return ByInline // also where the rest of its line looks pasted
		}
		typed = rest
	}
	var w wishes
	firstLine := true // it is never taken for a line of code
	terms.Spans(typed, false, func(span string, role terms.Role) {
		if role == terms.Said && mayDecline(span) {
			if w.readSpan(r, span); hasInline(span, firstLine) {
				how = ByInline
			}
		}
		firstLine = firstLine && !strings.HasSuffix(span, "\n")
	})
	if how == NotAsked && w.alone {
		return InWords
	}
	return how
}

// mayDecline spares most of the person's text the closer look.
func mayDecline(span string) bool {
	span = strings.ToLower(span)
	return slices.ContainsFunc([]string{"inline", "rself", "your own", "agent", "delegat", "specialist", "task tool", "hand"},
		func(part string) bool { return strings.Contains(span, part) })
}

const inline = "#inline"

// hasInline reports whether a span uses #inline as a word, rather than speaks of it or has it in code.
func hasInline(span string, prose bool) bool {
	before, after, found := strings.Cut(strings.ToLower(span), inline)
	last, _ := utf8.DecodeLastRuneInString(before)
	next, _ := utf8.DecodeRuneInString(after)
	joins := func(r rune) bool {
		return unicode.IsLetter(r) || unicode.IsDigit(r) || strings.ContainsRune("`\"'“”/-", r)
	}
	if !found || joins(last) || joins(next) || continuesSelector(after) || !prose && isStatement(strings.TrimSpace(before)) {
		return false
	}
	s := speech{}.split(before)
	end := len(s) - 1
	return !s.is(end, "does") && (!s.is(end, "use", "using", "type") || !s.negated(end))
}

// continuesSelector reports whether text is the rest of a style sheet's rule for #inline.
func continuesSelector(text string) bool {
	text = strings.TrimSpace(text)
	_, block, opens := strings.Cut(text, "{")
	block, _, closes := strings.Cut(block, "}")
	return opens && strings.IndexByte("{.#>+~", text[0]) >= 0 && (!closes || block == "" || strings.Contains(block, ":"))
}

// isStatement reports whether a line is code, to which #inline would be a comment.
func isStatement(line string) bool {
	first, rest := firstWord(line)
	second, rest := firstWord(rest)
	third, _ := firstWord(rest)
	assigns := strings.Contains(first, "=") || strings.HasSuffix(second, "=") || third == "=" && (first == "const" || first == "let" || first == "var")
	imports := first == "import" && (third == "" || third == "as") || first == "from" && third == "import"
	for _, end := range [...]string{";", "{", "):", "//"} {
		if strings.HasSuffix(line, end) {
			return true
		}
	}
	return assigns || imports
}

func firstWord(text string) (word, rest string) {
	text = strings.TrimLeftFunc(text, unicode.IsSpace)
	if end := strings.IndexFunc(text, unicode.IsSpace); end >= 0 {
		return text[:end], text[end:]
	}
	return text, ""
}
