package shell

import (
	"slices"
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"deputy/hook/shell/partial"
)

// stmts runs a list of statements and returns what they print.
func (m *machine) stmts(list []*syntax.Stmt, stdin string) string {
	if len(list) == 1 {
		return m.stmt(list[0], stdin)
	}
	var out strings.Builder
	for _, s := range list {
		out.WriteString(m.spend(m.stmt(s, stdin)))
	}
	return out.String()
}

func (m *machine) block(list []*syntax.Stmt, stdin string) string {
	return m.nested(func() string { return m.stmts(list, stdin) })
}

func (m *machine) stmt(s *syntax.Stmt, stdin string) string {
	if s == nil || !m.step() {
		return ""
	}
	stdin, outputs := m.redirects(s.Redirs, stdin)
	out := m.compound(s.Cmd, stdin)
	for _, w := range outputs {
		if w.stdout {
			w.Text, out = out, ""
		}
		m.write(w.Write)
	}
	return out
}

// output is a redirection to a file.
type output struct {
	Write
	stdout bool
}

// redirects resolves a statement's redirections before it runs, since it may change the folder.
func (m *machine) redirects(list []*syntax.Redirect, stdin string) (string, []output) {
	var outputs []output
	for _, r := range list {
		op := Replace
		switch r.Op {
		case syntax.Hdoc, syntax.DashHdoc:
			stdin = m.heredoc(r)
			continue
		case syntax.WordHdoc:
			stdin = m.word(r.Word) + "\n"
			continue
		case syntax.RdrIn:
			stdin = m.read(m.word(r.Word))
			continue
		case syntax.DplIn:
			continue
		case syntax.AppOut, syntax.AppAll, syntax.AppClob, syntax.AppAllClob, syntax.RdrInOut:
			op = Change
		default:
		}
		for _, name := range m.fields(r.Word) {
			if name != "" && (r.Op != syntax.DplOut || strings.Trim(name, "0123456789-") != "") {
				outputs = append(outputs, output{Write{Op: op, Path: m.abs(name), Text: partial.Unknown}, r.N == nil || r.N.Value == "1"})
			}
		}
	}
	return stdin, outputs
}

func (m *machine) compound(cmd syntax.Command, stdin string) string {
	switch cmd := cmd.(type) {
	case nil:
		return ""
	case *syntax.CallExpr:
		return m.call(cmd, stdin)
	case *syntax.BinaryCmd:
		return m.binary(cmd, stdin)
	case *syntax.Block:
		return m.block(cmd.Stmts, stdin)
	case *syntax.Subshell:
		return m.subshell(func() string { return m.stmts(cmd.Stmts, stdin) })
	case *syntax.IfClause:
		return m.branches(cmd, stdin)
	case *syntax.CaseClause:
		return m.cases(cmd, stdin)
	case *syntax.ForClause:
		return m.forLoop(cmd, stdin)
	case *syntax.WhileClause:
		return m.whileLoop(cmd, stdin)
	case *syntax.TimeClause:
		return m.stmt(cmd.Stmt, stdin)
	case *syntax.CoprocClause:
		return m.stmt(cmd.Stmt, partial.Unknown)
	case *syntax.DeclClause:
		m.assignAll(cmd.Args)
	case *syntax.FuncDecl:
		m.define(cmd)
	case *syntax.TestClause:
		m.test(cmd)
	default:
		m.substitutions(cmd)
	}
	return ""
}

func (m *machine) binary(cmd *syntax.BinaryCmd, stdin string) string {
	if cmd.Op == syntax.Pipe || cmd.Op == syntax.PipeAll {
		dir := m.dir
		stdin = m.stmt(cmd.X, stdin)
		m.dir = dir
		return m.stmt(cmd.Y, stdin)
	}
	if cmd.Op == syntax.AndStmt {
		return m.stmts(chain(cmd), stdin)
	}
	out := m.stmt(cmd.X, stdin)
	// The fallback's writes count, but what follows goes on as if the first choice had worked.
	m.subshell(func() string { return m.stmt(cmd.Y, stdin) })
	return out
}

// chain lists the statements of a && b && c, which the parser nests to the left.
func chain(cmd *syntax.BinaryCmd) (list []*syntax.Stmt) {
	for {
		list = append(list, cmd.Y)
		left, ok := cmd.X.Cmd.(*syntax.BinaryCmd)
		if !ok || left.Op != syntax.AndStmt || len(cmd.X.Redirs) > 0 {
			list = append(list, cmd.X)
			slices.Reverse(list)
			return list
		}
		cmd = left
	}
}

func (m *machine) define(f *syntax.FuncDecl) {
	if f.Name == nil {
		return
	}
	if m.functions == nil {
		m.functions = map[string]*syntax.Stmt{}
	}
	m.functions[f.Name.Value] = f.Body
}

func (m *machine) test(clause *syntax.TestClause) {
	m.substitutions(clause)
	if test, ok := clause.X.(*syntax.BinaryTest); ok {
		subject, _ := test.X.(*syntax.Word)
		if pattern, ok := test.Y.(*syntax.Word); ok && subject != nil {
			m.narrow(subject, pattern)
		}
	}
}

// substitutions runs the commands inside a test or an arithmetic expression.
func (m *machine) substitutions(node syntax.Node) {
	syntax.Walk(node, func(node syntax.Node) bool {
		sub, ok := node.(*syntax.CmdSubst)
		if ok {
			m.substitute(sub.Stmts)
		}
		return !ok && m.step()
	})
}

func (m *machine) substitute(list []*syntax.Stmt) string {
	return m.subshell(func() string { return m.stmts(list, partial.Unknown) })
}

func (m *machine) call(call *syntax.CallExpr, stdin string) string {
	args := m.fields(call.Args...)
	if len(args) == 0 {
		m.assignAll(call.Assigns)
		return ""
	}
	if len(call.Assigns) > 0 && args[0] != "read" {
		defer m.rewind(m.mark())
		m.assignAll(call.Assigns)
	}
	body, ok := m.functions[args[0]]
	if !ok {
		return m.run(args, stdin)
	}
	// A function that calls itself has nothing new to show the second time.
	params := m.params
	m.params = slices.Clone(args)
	delete(m.functions, args[0])
	out := m.nested(func() string { return m.stmt(body, stdin) })
	m.params, m.functions[args[0]] = params, body
	return out
}
