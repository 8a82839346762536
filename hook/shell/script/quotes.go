package script

import (
	"strings"

	"deputy/hook/shell/partial"
)

func (l *lexer) perlQuote(operator string) {
	opener := l.rest[0]
	body := l.delimited()
	switch operator {
	case "q":
		l.tokens = append(l.tokens, token{text, body})
	case "qq":
		l.tokens = append(l.tokens, token{template, body})
	case "qw":
		l.wordList(body)
	case "s", "tr", "y":
		if closer(opener) == opener {
			l.until(opener, opener)
		} else if l.rest != "" {
			l.delimited()
		}
		fallthrough
	default:
		l.tokens = append(l.tokens, token{pattern, body})
	}
}

// percentLiteral reads Ruby's %w[a b] and %q(text).
func (l *lexer) percentLiteral() bool {
	if l.language != Ruby || len(l.rest) < 3 || l.rest[0] != '%' || strings.IndexByte("wqQr", l.rest[1]) < 0 || wordByte(l.rest[2]) {
		return false
	}
	letter := l.rest[1]
	l.rest = l.rest[2:]
	if body := l.delimited(); letter == 'w' {
		l.wordList(body)
	} else {
		l.tokens = append(l.tokens, token{text, body})
	}
	return true
}

func (l *lexer) wordList(body string) {
	l.tokens = append(l.tokens, markOf("["))
	for word := range strings.FieldsSeq(body) {
		l.tokens = append(l.tokens, token{text, word}, markOf(","))
	}
	l.tokens = append(l.tokens, markOf("]"))
}

func closer(opener byte) byte {
	if i := strings.IndexByte("([{", opener); i >= 0 {
		return ")]}"[i]
	}
	return opener
}

// delimited reads what stands between the next byte and its partner.
func (l *lexer) delimited() string {
	opener := l.rest[0]
	l.rest = l.rest[1:]
	return l.until(opener, closer(opener))
}

func (l *lexer) until(opener, closer byte) string {
	body, depth := l.rest, 0
	for i := 0; i < len(body); i++ {
		switch c := body[i]; {
		case c == '\\':
			i++
		case c == closer && depth == 0, c == '\n' && closer != '`' && l.language <= JavaScript:
			l.rest = body[i+1:]
			return body[:i]
		case c == closer:
			depth--
		case c == opener:
			depth++
		}
	}
	l.rest = ""
	return body
}

func (l *lexer) quoted(prefix string) {
	quote, t := l.rest[0], token{kind: text}
	if triple := l.rest[:min(3, len(l.rest))]; l.language == Python && (triple == `"""` || triple == "'''") {
		t.text = l.tripleQuoted(triple)
	} else {
		t.text = l.delimited()
	}
	switch {
	case quote == '`' && l.language > JavaScript:
		t.kind = command
	case quote == '`', strings.Contains(prefix, "f"), quote == '"' && l.language > JavaScript:
		t.kind = template
	}
	if !strings.Contains(prefix, "r") {
		for _, escaped := range [...]string{`\\`, `\"`, `\'`} {
			t.text = strings.ReplaceAll(t.text, escaped, escaped[1:])
		}
	}
	l.tokens = append(l.tokens, t)
}

func (l *lexer) tripleQuoted(triple string) string {
	body := l.rest[3:]
	for i := 0; i < len(body); i++ {
		if body[i] == '\\' {
			i++
		} else if body[i] == triple[0] && strings.HasPrefix(body[i:], triple) {
			l.rest = body[i+3:]
			return body[:i]
		}
	}
	l.rest = ""
	return body
}

// heredoc reads the <<NAME of Ruby, Perl and PHP. The name waits in the token until its body is skipped.
func (l *lexer) heredoc() bool {
	if l.language <= JavaScript || !strings.HasPrefix(l.rest, "<<") {
		return false
	}
	word := l.rest[2:]
	for range 2 {
		if word != "" && strings.IndexByte(`<~-'"`, word[0]) >= 0 {
			word = word[1:]
		}
	}
	n := wordLength(word)
	if n == 0 || word[0] < 'A' || word[0] > 'Z' {
		return false
	}
	l.heredocs = append(l.heredocs, len(l.tokens))
	l.tokens = append(l.tokens, token{text, word[:n]})
	l.rest = strings.TrimLeft(word[n:], `'"`)
	return true
}

func (l *lexer) heredocBodies() {
	for _, i := range l.heredocs {
		for line := ""; l.rest != "" && strings.Trim(line, " \t\r;") != l.tokens[i].text; {
			line, l.rest, _ = strings.Cut(l.rest, "\n")
		}
		l.tokens[i].text = partial.Unknown
	}
	l.heredocs = nil
}
