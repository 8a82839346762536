package shell

import (
	"cmp"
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
	for _, from := range sources {
		w := Write{Op: Copy, Path: to, From: from}
		switch {
		case c.name == "ln":
			w.Op = Link
		case from == "/dev/stdin" || from == "/dev/null":
			w = Write{Op: Replace, Path: to, Text: m.input(c, from)}
		case c.name == "rsync" && strings.HasSuffix(from, "/"), c.name != "rsync" && c.has("T no-target-directory") && path.Ext(from) == "":
			w.From += "/."
		}
		if strings.HasSuffix(c.name, "mv") || c.has("remove-source-files") {
			m.write(Write{Op: Remove, Path: from})
		}
		m.write(w)
	}
	return ""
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

// compress covers both directions: each puts one file in the place of another.
func compress(m *machine, c *command) string {
	for _, name := range c.operands {
		if extension := path.Ext(name); among(extension, ".gz .bz2 .xz") {
			m.write(Write{Op: Replace, Path: strings.TrimSuffix(name, extension), Text: partial.Unknown})
		} else if !c.has("k keep") {
			m.write(Write{Op: Remove, Path: name})
		}
	}
	return ""
}

// untar writes the members that the command names. What else an archive holds is not known.
func untar(m *machine, c *command) string {
	members, extracts := c.operands, c.has("x extract")
	if len(members) > 0 && c.args[0] == members[0] { // tar xzf archive
		members, extracts = c.after(1+strings.Count(members[0], "f")), strings.Contains(members[0], "x")
	}
	if extracts {
		m.writeIn(c.value("C directory"), members)
	}
	return partial.Unknown
}

func unzip(m *machine, c *command) string {
	m.writeIn(c.value("d"), c.after(1))
	return partial.Unknown
}

func (m *machine) writeIn(dir string, names []string) {
	for _, name := range names {
		if name != "" && name != "-" {
			m.write(Write{Op: Replace, Path: partial.Join(dir, name), Text: partial.Unknown})
		}
	}
}

func curl(m *machine, c *command) string {
	names := c.all("o output")
	if c.has("O remote-name") {
		names = append(names, downloadNames(c.operands)...)
	}
	m.writeIn(c.value("output-dir"), names)
	return partial.Unknown
}

func wget(m *machine, c *command) string {
	if c.has("O output-document") {
		m.writeIn("", c.all("O output-document"))
	} else {
		m.writeIn(cmp.Or(c.value("P directory-prefix"), "."), downloadNames(c.operands))
	}
	return partial.Unknown
}

func downloadNames(urls []string) []string {
	var names []string
	for _, url := range urls {
		url, _, _ = strings.Cut(partial.Literal(url), "?")
		if _, address, _ := strings.Cut(url, "://"); strings.Contains(address, "/") {
			names = append(names, address[strings.LastIndexByte(address, '/')+1:])
		}
	}
	return names
}
