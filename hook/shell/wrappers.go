package shell

import (
	"cmp"
	"slices"
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"deputy/hook/shell/partial"
)

// wrapped runs the command that a wrapper was given, after any NAME=value in front of it.
func (m *machine) wrapped(args []string, stdin string) string {
	return m.nested(func() string {
		defer m.rewind(m.mark())
		for ; len(args) > 0; args = args[1:] {
			name, value, found := strings.Cut(args[0], "=")
			if !found || !syntax.ValidName(name) {
				break
			}
			m.set(name, value)
		}
		return m.run(args, stdin)
	})
}

// runVerb is "uv run", "npm exec" and the like, and "yarn node".
func (m *machine) runVerb(p *program, c *command) string {
	if _, direct := interpreters(c.operand(0)); direct {
		return m.wrapped(c.operands, c.stdin)
	}
	inner := command{args: c.after(1)}
	inner.parse(p)
	if first := inner.operand(0); first == "-" || strings.HasSuffix(first, ".py") {
		inner.operands = slices.Insert(inner.operands, 0, "python")
	}
	return m.wrapped(inner.operands, c.stdin)
}

func withEnv(m *machine, c *command) string {
	return m.subshell(func() string {
		if c.has("C chdir") {
			m.enter(c.value("C chdir"))
		}
		return m.wrapped(append(strings.Fields(c.value("S split-string")), c.operands...), c.stdin)
	})
}

func flock(m *machine, c *command) string {
	if c.operand(1) == "-c" {
		return m.shell(c.operand(2), nil, c.stdin)
	}
	return m.wrapped(c.after(1), c.stdin)
}

func watch(m *machine, c *command) string {
	return m.shell(strings.Join(c.operands, " "), nil, c.stdin)
}

func xargs(m *machine, c *command) string {
	input := m.input(c, c.value("a arg-file"))
	if len(c.operands) == 0 {
		return input
	}
	if c.has("I J i replace") {
		return m.forEach(c.operands, cmp.Or(c.value("I J i replace"), "{}"), strings.Split(strings.TrimSpace(input), "\n"))
	}
	if c.value("n L max-args") == "1" {
		return m.forEach(append(c.operands, "{}"), "{}", strings.Fields(input))
	}
	return m.wrapped(append(c.operands, strings.Fields(input)...), partial.Unknown)
}

func parallel(m *machine, c *command) string {
	template, items := c.operands, strings.Fields(c.stdin)
	if i := slices.Index(template, ":::"); i >= 0 {
		template, items = template[:i], template[i+1:]
	}
	if template = placeholder(template); len(template) == 2 && strings.Contains(template[0], " ") || len(template) == 1 {
		template = []string{"sh", "-c", strings.Join(template, " ")}
	}
	return m.forEach(template, "{}", items)
}

// placeholder ends a command with {} unless it has one.
func placeholder(template []string) []string {
	if slices.ContainsFunc(template, func(arg string) bool { return strings.Contains(arg, "{}") }) {
		return template
	}
	return append(slices.Clip(template), "{}")
}

// forEach runs a command once for each item, which takes the place of mark.
func (m *machine) forEach(template []string, mark string, items []string) string {
	var out strings.Builder
	for _, item := range items {
		args := make([]string, len(template))
		for i, arg := range template {
			if strings.Count(arg, mark)*len(item) > maxText {
				m.fail(ErrText)
			}
			if m.err != nil {
				return ""
			}
			args[i] = m.spend(strings.ReplaceAll(arg, mark, item))
		}
		out.WriteString(m.spend(m.wrapped(args, partial.Unknown)))
	}
	return out.String()
}
