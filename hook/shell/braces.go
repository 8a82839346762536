package shell

import (
	"slices"
	"strings"

	"mvdan.cc/sh/v3/syntax"
)

func (m *machine) splitBraces(word *syntax.Word) bool {
	open := 0
	for _, part := range word.Parts {
		if lit, ok := part.(*syntax.Lit); ok {
			open += strings.Count(lit.Value, "{")
		}
	}
	if open > maxNesting {
		m.fail(ErrBraces)
	}
	return open > 0 && m.err == nil && syntax.SplitBraces(word)
}

// braces multiplies out the brace expressions in a word. Of a sequence it takes the two ends:
// what lies between them is the same kind of name.
func (m *machine) braces(parts []syntax.WordPart) [][]syntax.WordPart {
	for i, part := range parts {
		brace, ok := part.(*syntax.BraceExp)
		if !ok {
			continue
		}
		choices := brace.Elems
		if brace.Sequence {
			choices = choices[:2]
		}
		var words [][]syntax.WordPart
		for _, choice := range choices {
			if words = append(words, m.braces(slices.Concat(parts[:i], choice.Parts, parts[i+1:]))...); len(words) > maxFields {
				m.fail(ErrBraces)
			}
			if !m.step() {
				return nil
			}
		}
		return words
	}
	return [][]syntax.WordPart{parts}
}
