package script

import (
	"strings"

	"deputy/hook/shell/partial"
)

type kind uint8

const (
	end      kind = iota
	name          // an identifier or number; Perl's and PHP's keep their sigil
	text          // a string
	template      // a string with variables in it
	command       // a `command`
	pattern       // a regular expression
	mark          // an operator, a bracket or a newline
)

type token struct {
	kind kind
	text string
}

// is reports whether the token is a given name or mark, and not a string that spells it.
func (t token) is(text string) bool { return t.text == text && (t.kind == name || t.kind == mark) }

// isMark reports whether the token is one of some single-character marks.
func (t token) isMark(marks string) bool {
	return t.kind == mark && len(t.text) == 1 && strings.IndexByte(marks, t.text[0]) >= 0
}

func markOf(text string) token { return token{mark, text} }

// lexer cuts a program into tokens. It knows each language's strings, comments and regular
// expressions, so that code quoted inside them is never taken for code.
type lexer struct {
	language Language
	rest     string
	tokens   []token
	heredocs []int // tokens that wait for their text, which starts on the next line
}

func lex(language Language, source string) []token {
	l := lexer{language: language, rest: source, tokens: make([]token, 0, len(source)/2)} // room that stays unused costs nothing
	for l.rest != "" {
		l.next()
	}
	return l.tokens
}

func (l *lexer) emit(kind kind, length int) {
	l.tokens = append(l.tokens, token{kind, l.rest[:length]})
	l.rest = l.rest[length:]
}

func (l *lexer) skipTo(stop string) {
	i := strings.Index(l.rest, stop)
	if i < 0 {
		i = len(l.rest)
	}
	l.rest = l.rest[i:]
}

func (l *lexer) next() {
	slashComments := l.language == JavaScript || l.language == PHP
	switch c := l.rest[0]; {
	case c == ' ' || c == '\t' || c == '\r':
		l.rest = l.rest[1:]
	case strings.HasPrefix(l.rest, "\\\n"):
		l.rest = l.rest[2:]
	case c == '\n':
		l.emit(mark, 1)
		l.heredocBodies()
	case c == '#' && l.language != JavaScript, slashComments && strings.HasPrefix(l.rest, "//"):
		l.skipTo("\n")
	case slashComments && strings.HasPrefix(l.rest, "/*"):
		l.skipTo("*/")
		l.rest = strings.TrimPrefix(l.rest, "*/")
	case c == '"' || c == '\'' || c == '`':
		l.quoted("")
	case c == '/' && l.language != Python && l.expectsValue():
		l.tokens = append(l.tokens, token{pattern, l.delimited()})
	case wordByte(c) || c == '@' && l.language == Perl:
		l.word()
	case !l.heredoc() && !l.percentLiteral():
		l.operator()
	}
}

func wordByte(c byte) bool {
	return c == '_' || c == '$' || c >= 0x80 || '0' <= c && c <= '9' || 'a' <= c|0x20 && c|0x20 <= 'z'
}

func wordLength(text string) int {
	n := 0
	for n < len(text) && wordByte(text[n]) {
		n++
	}
	return n
}

func (l *lexer) operator() {
	for _, long := range [...]string{"===", "!==", "==", "!=", "<=", ">=", "=>", "->", "::", "=~", "+=", ">>", "&&", "||", "?."} {
		if strings.HasPrefix(l.rest, long) {
			l.emit(mark, len(long))
			return
		}
	}
	l.emit(mark, 1)
}

// expectsValue tells a regular expression from a division.
func (l *lexer) expectsValue() bool {
	if len(l.tokens) == 0 {
		return true
	}
	switch previous := l.tokens[len(l.tokens)-1]; previous.kind {
	case mark:
		return !previous.isMark(")]}")
	case name:
		return oneOf(previous.text, "if", "unless", "return", "split", "and", "or", "not", "when", "grep")
	default:
		return false
	}
}

func (l *lexer) word() {
	n := 1 + wordLength(l.rest[1:])
	word, after := l.rest[:n], l.rest[n:]
	switch {
	case after == "":
	case l.language == Python && n <= 2 && strings.Trim(word, "rRbBfFuU") == "" && (after[0] == '"' || after[0] == '\''):
		l.rest = after
		l.quoted(strings.ToLower(word))
		return
	case l.language == Perl && oneOf(word, "s", "tr", "y", "m", "qr", "q", "qq", "qw") && strings.IndexByte("/|#!{([~", after[0]) >= 0:
		l.rest = after
		l.perlQuote(word)
		return
	}
	l.emit(name, n)
}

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
