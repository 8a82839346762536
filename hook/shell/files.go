package shell

import (
	"path"
	"strings"

	"deputy/hook/shell/partial"
)

// transfer is cp, mv, ln and their kin.
func transfer(m *machine, c *command) string {
	sources, to := c.operands, ""
	switch {
	case c.name != "rsync" && c.has("t target-directory"):
		to = c.value("t target-directory") + "/"
	case len(sources) > 1:
		sources, to = sources[:len(sources)-1], last(sources)
	case c.name == "ln":
		to = "./"
	}
	if to == "" || remote(to) {
		return ""
	}
	if len(sources) > 1 || m.made(to) {
		to += "/"
	}
	m.transferAll(c, sources, to)
	return ""
}

func (m *machine) transferAll(c *command, sources []string, to string) {
	moves := strings.HasSuffix(c.name, "mv") || c.has("remove-source-files")
	merges := c.name != "rsync" && c.has("T no-target-directory")
	relative := c.has("s symbolic") && !c.has("r relative") && !strings.HasSuffix(to, "/")
	for _, from := range sources {
		w := Write{Op: Copy, Path: to, From: from}
		switch {
		case c.name == "ln":
			if w.Op = Link; relative && !partial.Wild(from) {
				w.From = partial.Join(partial.Dir(to), from) // a symbolic link is read from where it lies
			}
		case from == "/dev/stdin" || from == "/dev/null":
			w = Write{Op: Replace, Path: to, Text: m.input(c, from)}
		case c.name == "rsync" && strings.HasSuffix(from, "/"), merges && path.Ext(from) == "":
			w.From += "/."
		}
		if moves {
			m.write(Write{Op: Remove, Path: from})
		}
		m.write(w)
	}
}

// remote reports whether a path is host:path.
func remote(name string) bool {
	machine, _, found := strings.Cut(name, ":")
	return found && !strings.Contains(machine, "/") && !partial.HasDrive(name)
}

// rename is both the Perl program (one expression) and util-linux's (two strings).
func rename(m *machine, c *command) string {
	expression, files := c.script("e E")
	if !strings.ContainsAny(expression, "/|#$") && len(files) > 0 {
		files = files[1:]
	}
	m.writeAll(Remove, files)
	return ""
}

func tee(m *machine, c *command) string {
	op := Replace
	if c.has("a append") {
		op = Change
	}
	for _, name := range c.operands {
		m.write(Write{Op: op, Path: name, Text: c.stdin})
	}
	return c.stdin
}

func dd(m *machine, c *command) string {
	for _, operand := range c.operands {
		if name, ok := strings.CutPrefix(operand, "of="); ok {
			m.write(Write{Path: name, Text: c.stdin})
		}
	}
	return partial.Unknown
}
