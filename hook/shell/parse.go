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

// parseAroundHeredoc spares the parser, which reads rune by rune, a long <<'EOF' body. It parses
// the command with a stand-in, and returns nil unless the tree shows the stand-in to be that body.
func parseAroundHeredoc(text string) *syntax.File {
	const long, standIn = 2048, "\x7f\n"
	before, rest, _ := strings.Cut(text, "<<")
	line, rest, _ := strings.Cut(rest, "\n")
	line = strings.TrimLeft(line, " ")
	if len(rest) < long || line == "" || line[0] != '\'' && line[0] != '"' {
		return nil
	}
	delimiter, _, _ := strings.Cut(line[1:], line[:1])
	start := len(text) - len(rest)
	length := strings.Index(text[start-1:], "\n"+delimiter)
	if length < long {
		return nil
	}
	file, err := parseAs(syntax.LangBash, text[:start]+standIn+rest[length:])
	if err != nil {
		return nil
	}
	for node := range syntax.Preorder(file) {
		r, ok := node.(*syntax.Redirect)
		if ok && r.Hdoc != nil && int(r.OpPos.Offset()) == len(before) && r.Hdoc.Lit() == standIn {
			r.Hdoc.Parts = []syntax.WordPart{&syntax.Lit{Value: rest[:length]}}
			return file
		}
	}
	return nil
}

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
