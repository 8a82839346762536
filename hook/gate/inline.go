package gate

import (
	"strings"
	"unicode"

	"deputy/hook/call"
	"deputy/hook/event"
	"deputy/hook/terms"
)

// asksInline reports whether the person's own words start or end with #inline.
func asksInline(c *call.Call) bool {
	prompt := strings.TrimRightFunc(strings.TrimPrefix(c.Prompt, "\ufeff"), unicode.IsSpace)
	return c.AgentID == "" && (startsInline(prompt) || endsInline(prompt)) && event.Relayed(c.Prompt) == ""
}

func startsInline(prompt string) bool {
	word, rest := firstWord(prompt)
	if !isInline(word) {
		return false
	}
	comment := strings.HasPrefix(strings.TrimLeft(rest, "\r"), "\n    ") && strings.HasPrefix(strings.TrimLeft(prompt, "\r\n"), "    ")
	return !comment && !continuesSelector(rest)
}

// continuesSelector reports whether text is the rest of a style sheet's rule for #inline.
func continuesSelector(text string) bool {
	text = strings.TrimSpace(text)
	_, block, opens := strings.Cut(text, "{")
	block, _, closes := strings.Cut(block, "}")
	return opens && strings.IndexByte("{.#>+~", text[0]) >= 0 && (!closes || block == "" || strings.Contains(block, ":"))
}

func endsInline(prompt string) bool {
	line := prompt[strings.LastIndexByte(prompt, '\n')+1:]
	before := strings.TrimRightFunc(line, func(r rune) bool { return !unicode.IsSpace(r) })
	if !isInline(line[len(before):]) || strings.Count(prompt, "```")%2 == 1 || strings.Count("\n"+prompt, "\n~~~")%2 == 1 {
		return false
	}
	var role terms.Role
	terms.Spans(line, false, func(_ string, last terms.Role) { role = last })
	return role != terms.Quoted && !isStatement(strings.TrimSpace(before))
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

func isInline(word string) bool { return strings.EqualFold(strings.TrimRight(word, ".,:!"), "#inline") }
