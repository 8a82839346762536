package shell

import (
	"strings"

	"deputy/hook/shell/partial"
)

// run does what the table says of a program, and returns what it prints.
func (m *machine) run(args []string, stdin string) string {
	if len(args) == 0 || !m.step() {
		return ""
	}
	name := strings.TrimSuffix(args[0][strings.LastIndexAny(args[0], `/\`)+1:], ".exe")
	name, _, _ = strings.Cut(name, "@") // npx tsx@latest
	p, ok := lookup(name)
	if !ok {
		return m.unlisted(args, stdin)
	}
	c := command{name: name, args: args[1:], stdin: stdin}
	c.parse(&p)
	if c.has(p.unless) || p.when != "" && !c.has(p.when) {
		return partial.Unknown
	}
	m.writeAll(Replace, c.all(p.output))
	if p.writes {
		m.writeAll(p.op, c.after(p.skip))
	}
	switch {
	case p.run != nil:
		return p.run(m, &c)
	case p.wraps:
		return m.wrapped(c.after(p.skip), stdin)
	case among(c.operand(0), p.verbs):
		return m.runVerb(&p, &c)
	case p.passes:
		return stdin
	case p.generates:
		return generate(stdin)
	}
	return partial.Unknown
}
