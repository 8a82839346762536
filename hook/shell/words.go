package shell

import (
	"strconv"
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"deputy/hook/shell/partial"
)

// The library's own expand package would run at start-up in every hook call, and has no way to
// leave a part of a word unknown.

// fields expands words into arguments: braces, ~, substitutions, splitting and quote removal.
// Globs stay in them as wildcards.
func (m *machine) fields(words ...*syntax.Word) []string {
	e := expansion{m: m, split: true, done: make([]string, 0, len(words))}
	for _, word := range words {
		if word == nil {
			continue
		}
		braced := syntax.Word{Parts: word.Parts}
		if !m.splitBraces(&braced) {
			e.word(word.Parts)
			continue
		}
		for _, parts := range m.braces(braced.Parts) {
			e.word(parts)
		}
	}
	return e.done
}

// word expands a word as an assignment does, into one string.
func (m *machine) word(word *syntax.Word) string {
	if word == nil {
		return ""
	}
	e := expansion{m: m}
	e.word(word.Parts)
	return strings.Join(e.done, " ")
}

// reopened restores the unknown parts that [machine.source] spelled out inside quotes.
func reopened(text string) string {
	return strings.ReplaceAll(text, "${"+unsetName+"}", partial.Unknown)
}

// expansion collects the fields of some words.
type expansion struct {
	m       *machine
	split   bool // unquoted text is split at blanks, and its globs are live
	done    []string
	current strings.Builder
	started bool // the current field exists, even if it is empty
}

func (e *expansion) add(text string) {
	e.current.WriteString(e.m.spend(text))
	e.started = true
}

func (e *expansion) end() {
	if e.started {
		e.done = append(e.done, e.current.String())
	}
	e.current.Reset()
	e.started = false
}

func (e *expansion) word(parts []syntax.WordPart) {
	for i, part := range parts {
		switch part := part.(type) {
		case *syntax.Lit:
			e.literal(part.Value, i == 0)
		case *syntax.SglQuoted:
			if part.Dollar {
				e.add(unescaped(part.Value))
			} else {
				e.add(reopened(part.Value))
			}
		case *syntax.DblQuoted:
			e.started = e.started || len(part.Parts) == 0
			e.quoted(part.Parts, "$`\\\n\"")
		default:
			e.unquoted(strings.Join(e.m.substitution(part), " "))
		}
	}
	e.end()
}

func (e *expansion) literal(text string, first bool) {
	if first && strings.HasPrefix(text, "~") {
		user, _, _ := strings.Cut(text, "/")
		home := partial.Unknown
		if user == "~" {
			home = strings.Join(e.m.get("HOME"), "")
		}
		e.add(home)
		text = text[len(user):]
	}
	for text != "" {
		plain, rest, _ := strings.Cut(text, `\`)
		if e.split && plain != "[" {
			plain = partial.Activate(plain)
		}
		escaped := min(1, len(rest))
		e.add(plain + rest[:escaped])
		text = rest[escaped:]
	}
}

func (e *expansion) unquoted(text string) {
	if !e.split {
		e.add(text)
		return
	}
	for text != "" {
		blank := strings.IndexAny(text, " \t\n")
		if blank < 0 {
			e.add(partial.Activate(text))
			return
		}
		if blank > 0 {
			e.add(partial.Activate(text[:blank]))
		}
		e.end()
		text = text[blank+1:]
	}
}

// quoted expands the inside of double quotes or a here-document, where a backslash escapes only
// the given characters.
func (e *expansion) quoted(parts []syntax.WordPart, escapable string) {
	for _, part := range parts {
		lit, ok := part.(*syntax.Lit)
		if !ok {
			for i, value := range e.m.substitution(part) {
				if i > 0 && e.split {
					e.end()
				} else if i > 0 {
					e.add(" ")
				}
				e.add(value)
			}
			continue
		}
		for text := lit.Value; text != ""; {
			plain, rest, found := strings.Cut(text, `\`)
			e.add(plain)
			if found && (rest == "" || strings.IndexByte(escapable, rest[0]) < 0) {
				e.add(`\`)
			} else if found {
				e.add(strings.TrimPrefix(rest[:1], "\n"))
				rest = rest[1:]
			}
			text = rest
		}
	}
}

// substitution expands a substitution.
func (m *machine) substitution(part syntax.WordPart) []string {
	switch part := part.(type) {
	case *syntax.ParamExp:
		return m.parameter(part)
	case *syntax.CmdSubst:
		return []string{strings.TrimRight(strings.ReplaceAll(m.substitute(part.Stmts), generated, partial.Unknown), "\n")}
	case *syntax.ProcSubst:
		name := "/dev/fd/" + strconv.Itoa(m.steps)
		m.write(Write{Op: Replace, Path: name, Text: m.substitute(part.Stmts)})
		return []string{name}
	case *syntax.ArithmExp:
		m.substitutions(part)
	}
	return []string{partial.Unknown}
}

// unescaped reads the backslash escapes of $'...', printf and echo -e.
func unescaped(text string) string {
	var out strings.Builder
	for {
		plain, rest, found := strings.Cut(text, `\`)
		out.WriteString(plain)
		if !found || rest == "" {
			return out.String()
		}
		r, _, tail, err := strconv.UnquoteChar(text[len(plain):], rest[0])
		switch {
		case rest[0] == '0' && (err != nil || r == 0): // a NUL separates names as a newline does
			r, tail = '\n', strings.TrimLeft(rest, "0")
		case err != nil:
			r, tail = '\\', rest
		}
		out.WriteRune(r)
		text = tail
	}
}
