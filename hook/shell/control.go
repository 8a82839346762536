package shell

import (
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"deputy/hook/shell/partial"
)

// branches takes every branch of an if, each from the same folder, and goes on from the first.
func (m *machine) branches(clause *syntax.IfClause, stdin string) string {
	m.block(clause.Cond, stdin)
	for other := clause.Else; other != nil; other = other.Else {
		m.subshell(func() string { return m.stmts(other.Cond, stdin) + m.stmts(other.Then, stdin) })
	}
	return m.block(clause.Then, stdin)
}

// cases takes every branch of a case. Once one has changed the folder, that is no longer known.
func (m *machine) cases(clause *syntax.CaseClause, stdin string) string {
	m.word(clause.Word)
	moved, before := false, m.dir
	for _, item := range clause.Items {
		m.subshell(func() string {
			m.narrow(clause.Word, item.Patterns...)
			m.stmts(item.Stmts, stdin)
			moved = moved || m.dir != before
			return ""
		})
	}
	if moved {
		m.enter(partial.Unknown)
	}
	return partial.Unknown
}

func (m *machine) forLoop(loop *syntax.ForClause, stdin string) string {
	over, ok := loop.Loop.(*syntax.WordIter)
	if !ok {
		return m.block(loop.Do, stdin)
	}
	items := m.fields(over.Items...)
	if !over.InPos.IsValid() {
		items = m.positional()
	}
	var out strings.Builder
	for _, item := range items {
		m.set(over.Name.Value, item)
		out.WriteString(m.spend(m.block(loop.Do, stdin)))
	}
	return out.String()
}

// whileLoop runs once for each line of its input, which is what "while read" does.
func (m *machine) whileLoop(loop *syntax.WhileClause, stdin string) string {
	var out strings.Builder
	for line := range strings.SplitSeq(strings.TrimSuffix(stdin, "\n"), "\n") {
		m.block(loop.Cond, line)
		out.WriteString(m.spend(m.block(loop.Do, partial.Unknown)))
	}
	return out.String()
}
