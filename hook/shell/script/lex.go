package script

import "strings"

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
func (t token) is(text string) bool {
	// Most comparisons fail, and the first byte says so without a call.
	return len(t.text) == len(text) && t.text[0] == text[0] && (t.kind == name || t.kind == mark) && t.text == text
}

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
	switch l.rest[:min(2, len(l.rest))] {
	case "==", "!=":
		if strings.HasPrefix(l.rest[2:], "=") {
			l.emit(mark, 3)
			return
		}
		fallthrough
	case "<=", ">=", "=>", "->", "::", "=~", "+=", ">>", "&&", "||", "?.":
		l.emit(mark, 2)
	default:
		l.emit(mark, 1)
	}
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
