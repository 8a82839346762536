package router

import (
	"strings"
	"unicode"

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
	if !mayDecline(typed) || strings.HasPrefix(typed, "Implement the following plan:") {
		return NotAsked
	}
	word, rest := firstWord(typed)
	if isInline(word) && continuesSelector(rest) {
		typed = rest
	} else if isInline(word) && !strings.HasPrefix(strings.TrimLeft(rest, "\r"), "\n    ") {
		return ByInline // also where the rest of its line looks pasted
	}
	var w wishes
	terms.Spans(typed, false, func(span string, role terms.Role) {
		if role != terms.Said || !mayDecline(span) {
			return
		}
		if w.readSpan(r, span); hasInline(span) {
			how = ByInline
		}
	})
	if how == NotAsked && w.alone {
		return InWords
	}
	return how
}

// mayDecline spares most text the closer look. A first letter may be a capital, so it is left out.
func mayDecline(text string) bool {
	for _, part := range [...]string{"nline", "ourself", "our own", "gent", "elegat", "pecialist", "ask tool", " off",
		"NLINE", "OURSELF", "OUR OWN", "GENT", "ELEGAT"} {
		if strings.Contains(text, part) {
			return true
		}
	}
	return false
}

// hasInline reports whether a span has #inline as a word of its own that is no part of code.
func hasInline(span string) bool {
	for rest := span; rest != ""; {
		var word string
		if word, rest = firstWord(rest); isInline(word) {
			return !isStatement(strings.TrimSpace(span[:len(span)-len(rest)-len(word)])) && !continuesSelector(rest)
		}
	}
	return false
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

func isInline(word string) bool { return strings.EqualFold(strings.Trim(word, "().,:;!?"), "#inline") }
