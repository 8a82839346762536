package shell

import (
	"strings"

	"mvdan.cc/sh/v3/syntax"
)

// heredoc returns the text of a here-document.
func (m *machine) heredoc(r *syntax.Redirect) string {
	if r.Hdoc == nil {
		return ""
	}
	var text string
	if delimiter := r.Word.Lit(); delimiter == "" || strings.Contains(delimiter, `\`) {
		text = r.Hdoc.Lit()
	} else {
		e := expansion{m: m}
		e.current.Grow(literalLength(r.Hdoc.Parts) * 9 / 8) // with room for the variables
		e.quoted(r.Hdoc.Parts, "$`\\\n")
		text = e.current.String()
	}
	if text = reopened(m.spend(text)); r.Op == syntax.DashHdoc {
		var out strings.Builder
		for line := range strings.Lines(text) {
			out.WriteString(strings.TrimLeft(line, "\t"))
		}
		return out.String()
	}
	return text
}

func literalLength(parts []syntax.WordPart) (n int) {
	for _, part := range parts {
		if lit, ok := part.(*syntax.Lit); ok {
			n += len(lit.Value)
		}
	}
	return n
}

// parseAroundHeredoc spares the parser, which reads rune by rune, the long body of a command's first
// here-document. It parses the command with a stand-in, and returns nil unless the tree shows the
// stand-in to be that body.
func parseAroundHeredoc(text string) *syntax.File {
	const long, standIn = 2048, "\x7f\n"
	before, rest, _ := strings.Cut(text, "<<")
	line, rest, _ := strings.Cut(rest, "\n")
	if len(rest) < long {
		return nil
	}
	word, _, _ := strings.Cut(strings.TrimLeft(line, " "), " ")
	delimiter, start := strings.Trim(word, `'"`), len(text)-len(rest)
	length := strings.Index(text[start-1:], "\n"+delimiter)
	if length < long || !syntax.ValidName(delimiter) {
		return nil
	}
	parts := []syntax.WordPart{&syntax.Lit{Value: rest[:length]}}
	if word == delimiter {
		if parts = plainParts(rest[:length]); parts == nil {
			return nil
		}
	}
	file, err := parseAs(syntax.LangBash, text[:start]+standIn+rest[length:])
	if err != nil {
		return nil
	}
	for node := range syntax.Preorder(file) {
		r, ok := node.(*syntax.Redirect)
		if ok && r.Hdoc != nil && int(r.OpPos.Offset()) == len(before) && r.Hdoc.Lit() == standIn {
			r.Hdoc.Parts = parts
			return file
		}
	}
	return nil
}

// plainParts cuts an unquoted body into text, $name and ${name}. It returns nil for one with any
// other substitution, which needs the parser.
func plainParts(body string) (parts []syntax.WordPart) {
	if strings.HasSuffix(body, "\\\n") { // it swallows the delimiter
		return nil
	}
	for at := 0; at < len(body); at++ {
		switch body[at] {
		case '\\':
			at++
		case '`':
			return nil
		case '$':
			name, rest := leadingName(body[at+1:])
			if name == "" {
				return nil
			}
			parts = append(parts, &syntax.Lit{Value: body[:at]}, &syntax.ParamExp{Param: &syntax.Lit{Value: name}})
			body, at = rest, -1
		}
	}
	return append(parts, &syntax.Lit{Value: body})
}

// leadingName reads name or {name} from the start of a text that ends in a newline, or returns "".
func leadingName(text string) (name, rest string) {
	text, braced := strings.CutPrefix(text, "{")
	end := strings.IndexFunc(text, func(r rune) bool { return r != '_' && uint32(r|0x20-'a') >= 26 && uint32(r-'0') >= 10 })
	name, rest = text[:end], text[end:]
	if !syntax.ValidName(name) || braced && rest[0] != '}' || strings.HasPrefix(rest, "\\\n") {
		return "", ""
	}
	if braced {
		rest = rest[1:]
	}
	return name, rest
}
