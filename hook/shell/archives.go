package shell

import (
	"path"
	"strings"

	"deputy/hook/shell/partial"
)

// compress covers both directions: each puts one file in the place of another.
func compress(m *machine, c *command) string {
	keeps := c.has("k keep")
	for _, name := range c.operands {
		if extension := path.Ext(name); among(extension, ".gz .bz2 .xz") {
			m.write(Write{Op: Replace, Path: strings.TrimSuffix(name, extension), Text: partial.Unknown})
		} else if !keeps {
			m.write(Write{Op: Remove, Path: name})
		}
	}
	return ""
}

// untar writes the members that the command names. What else an archive holds is not known.
func untar(m *machine, c *command) string {
	members, extracts := c.operands, c.has("x extract")
	if len(members) > 0 && c.args[0] == members[0] { // tar xzf archive
		members, extracts = c.after(1+strings.Count(members[0], "f")), strings.Contains(members[0], "x") && !strings.Contains(members[0], "O")
	}
	if extracts {
		m.writeIn(c.value("C directory"), members)
	}
	return partial.Unknown
}

func unzip(m *machine, c *command) string {
	if !c.has("x") { // the names after it are left out
		m.writeIn(c.value("d"), c.after(1))
	}
	return partial.Unknown
}
