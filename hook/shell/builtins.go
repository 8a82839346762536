package shell

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"deputy/hook/shell/partial"
)

func changeDir(m *machine, c *command) string {
	to := c.operand(0)
	switch {
	case to == "-":
		to = m.previousDir
	case len(c.operands) == 0:
		to = strings.Join(m.get("HOME"), "")
	}
	if c.name == "pushd" {
		m.dirs = append(slices.Clip(m.dirs[max(0, len(m.dirs)-maxNesting):]), m.dir)
	}
	m.enter(to)
	return ""
}

// enter changes the folder. As in the shell, ".." undoes the step before it.
func (m *machine) enter(dir string) {
	if dir = m.abs(dir); partial.Known(dir) {
		dir = path.Clean(dir)
	}
	m.dir, m.previousDir = dir, m.dir
}

func popDir(m *machine, _ *command) string {
	m.enter(cmp.Or(last(m.dirs), partial.Unknown))
	m.dirs = m.dirs[:max(0, len(m.dirs)-1)]
	return ""
}

func echo(_ *machine, c *command) string {
	args, escapes := c.args, false
	for len(args) > 0 && among(args[0], "-n -e -E -ne -en") {
		args, escapes = args[1:], escapes || strings.Contains(args[0], "e")
	}
	if escapes {
		return unescaped(strings.Join(args, " ")) + "\n"
	}
	return strings.Join(args, " ") + "\n"
}

func printf(m *machine, c *command) string {
	args := c.args
	if len(args) > 2 && args[0] == "-v" {
		m.set(args[1], m.format(args[2], args[3:]))
		return ""
	}
	if len(args) > 0 && args[0] == "--" {
		args = args[1:]
	}
	if len(args) == 0 {
		return ""
	}
	return m.format(args[0], args[1:])
}

// format fills a printf format as often as there are arguments. Widths are left out.
func (m *machine) format(format string, args []string) string {
	var out strings.Builder
	for format = unescaped(format); m.step(); {
		before := len(args)
		for rest := m.spend(format); rest != ""; {
			plain, verb, _ := strings.Cut(rest, "%")
			out.WriteString(plain)
			if verb = strings.TrimLeft(verb, "0123456789.-+# "); verb == "" {
				break
			}
			if rest = verb[1:]; verb[0] == '%' {
				out.WriteByte('%')
			} else if len(args) > 0 {
				out.WriteString(args[0])
				args = args[1:]
			}
		}
		if len(args) == 0 || len(args) == before {
			break
		}
	}
	return out.String()
}

func readLine(m *machine, c *command) string {
	line, _, _ := strings.Cut(c.stdin, "\n")
	separators := " \t"
	if set := m.values["IFS"]; len(set) == 1 && set[0] != "" {
		separators = set[0]
	}
	for i, name := range c.operands {
		value := line
		if line = partial.Unknown; i < len(c.operands)-1 {
			if end := strings.IndexAny(value, separators); end >= 0 {
				value, line = value[:end], strings.TrimLeft(value[end:], separators)
			}
		}
		m.set(name, value)
	}
	return ""
}

func readLines(m *machine, c *command) string {
	m.set(cmp.Or(c.operand(0), "MAPFILE"), strings.Split(strings.TrimSpace(c.stdin), "\n")...)
	return ""
}

func shift(m *machine, _ *command) string {
	if len(m.params) > 1 {
		m.params = m.params[1:]
	}
	return ""
}

func setParams(m *machine, c *command) string {
	if len(c.args) > 0 && c.args[0] == "--" {
		m.params = c.args
	}
	return ""
}

func unset(m *machine, c *command) string {
	for _, name := range c.operands {
		m.set(name, partial.Unknown)
	}
	return ""
}

func evaluate(m *machine, c *command) string {
	return m.nested(func() string { return m.source(strings.Join(c.args, " "), c.stdin) })
}

// trap runs its action at once, in an unknown folder: where the shell will be by then is not known.
func trap(m *machine, c *command) string {
	m.subshell(func() string {
		m.dir = partial.Unknown
		return m.source(c.operand(0), partial.Unknown)
	})
	return ""
}

func sourceFile(m *machine, c *command) string {
	text := m.input(c, c.operand(0))
	if text == partial.Unknown {
		return text
	}
	return m.nested(func() string { return m.source(text, c.stdin) })
}
