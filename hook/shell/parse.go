package shell

import (
	"errors"
	"runtime"
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"deputy/hook/shell/partial"
)

// source runs shell text and returns what it prints.
func (m *machine) source(text, stdin string) string {
	// The parser drops NUL bytes, so an unknown part goes in as a variable that nothing sets.
	text = strings.ReplaceAll(m.spend(text), partial.Unknown, "${"+unsetName+"}")
	file, err := parse(text)
	if errors.Is(err, ErrNesting) {
		m.fail(ErrNesting)
	}
	if err != nil {
		return partial.Unknown
	}
	return m.stmts(file.Stmts, stdin)
}

const unsetName = "_unknown_"

// parse is as forgiving as the shells are: the user's may be zsh, the end of the text closes a
// here-document, and the lines before a syntax error still run.
func parse(text string) (*syntax.File, error) {
	text = withoutZshClobber(text)
	if file := parseAroundHeredoc(text); file != nil {
		return file, nil
	}
	file, err := parseAs(syntax.LangBash, text)
	if err == nil || errors.Is(err, ErrNesting) {
		return file, err
	}
	if file, err := parseAs(syntax.LangZsh, text); err == nil {
		return file, nil
	}
	fault, ok := errors.AsType[syntax.ParseError](err)
	if !ok {
		return nil, err
	}
	if word, ok := strings.CutPrefix(fault.Text, "unclosed here-document "); ok {
		return parseAs(syntax.LangBash, text+"\n"+strings.Trim(word, "`'\"")+"\n")
	}
	before := text[:min(int(fault.Pos.Offset()), len(text))]
	return parseAs(syntax.LangBash, before[:strings.LastIndexByte(before, '\n')+1])
}

// withoutZshClobber spells zsh's ">! file" as "> file". Bash would write a file called "!", which
// nobody means. Where the same bytes stand in quotes, only that text changes.
func withoutZshClobber(text string) string { return strings.ReplaceAll(text, ">! ", ">  ") }

func parseAs(language syntax.LangVariant, text string) (*syntax.File, error) {
	return syntax.NewParser(syntax.Variant(language)).Parse(&shallowReader{text: text, rest: strings.NewReader(text)}, "")
}

// shallowReader ends a parse that recurses too deeply. The parser has no limit of its own, and
// counting brackets beforehand would count the ones in quoted text.
type shallowReader struct {
	text string
	rest *strings.Reader
}

func (r *shallowReader) Read(p []byte) (int, error) {
	const (
		harmless  = 4096            // bytes that cannot nest enough to matter
		maxFrames = 32 * maxNesting // the parser needs about a dozen for a level
	)
	var frame [1]uintptr
	if len(r.text)-r.rest.Len() > harmless && runtime.Callers(maxFrames, frame[:]) > 0 {
		return 0, ErrNesting
	}
	return r.rest.Read(p)
}
