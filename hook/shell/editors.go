package shell

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"deputy/hook/shell/partial"
	"deputy/hook/shell/patch"
	"deputy/hook/shell/script"
)

func sed(m *machine, c *command) string {
	inPlace := c.has("i I in-place")
	// BSD sed takes the backup suffix as an argument of its own: sed -i '' or sed -i .bak.
	if suffix := c.operand(0); inPlace && len(c.operands) > 1 && (suffix == "" || suffix[0] == '.' && !strings.Contains(suffix, "/")) {
		c.operands = c.operands[1:]
	}
	text, files := c.script("e f expression file")
	if inPlace {
		m.edit(files, text)
	}
	m.writeAll(Change, sedOutputs(text))
	return partial.Unknown
}

// edit records an edit in place. The editing script is the best sign of what goes into the files.
func (m *machine) edit(files []string, text string) {
	if len(files) == 0 {
		return
	}
	const telling = 4096 // bytes; one program may make many edits, and each keeps a copy
	text = partial.Unknown + text[:min(len(text), telling)]
	for _, name := range files {
		m.write(Write{Path: name, Text: text})
	}
}

// sedOutputs finds the file of a "w" command that ends a one-line script.
func sedOutputs(text string) []string {
	address, name, found := strings.Cut(text, "w ")
	address = strings.TrimRight(address, " ")
	ends := address == "" || strings.Trim(address, "0123456789,$") == "" || address[0] == '/' && strings.Count(address, "/")%2 == 0 && strings.HasSuffix(address, "/")
	if !found || !ends || strings.ContainsAny(name, " \n") {
		return nil
	}
	return []string{name}
}

func awk(m *machine, c *command) string {
	text, files := c.script("f e file source")
	if strings.Contains(c.value("i include"), "inplace") {
		m.edit(slices.DeleteFunc(files, func(name string) bool { return strings.Contains(name, "=") }), text)
	}
	m.writeAll(Change, script.AwkOutputs(text, c.all("v assign")))
	return partial.Unknown
}

// lineEditor is ed, ex and vim, which write only if their commands say so.
func lineEditor(m *machine, c *command) string {
	commands := c.all("c cmd")
	var files []string
	for _, operand := range c.operands {
		if text, ok := strings.CutPrefix(operand, "+"); ok {
			commands = append(commands, text)
		} else {
			files = append(files, operand)
		}
	}
	if len(commands) == 0 {
		commands = []string{c.stdin}
	}
	text := lines(commands)
	saves := text == partial.Unknown+"\n" // a script that cannot be read is there to edit
	for line := range strings.FieldsFuncSeq(text, func(r rune) bool { return r == '\n' || r == '|' }) {
		verb, name, _ := strings.Cut(strings.TrimLeft(line, ":%,$0123456789 \t"), " ")
		if !among(strings.TrimSuffix(verb, "!"), "w wq wa wqa x xa write update ZZ") {
			continue
		}
		if name = strings.TrimSpace(name); name == "" {
			saves = true
		} else if verb[0] == 'w' && !strings.Contains(name, " ") {
			m.edit([]string{name}, text)
		}
	}
	if saves {
		m.edit(files, text)
	}
	return partial.Unknown
}

func yq(m *machine, c *command) string {
	if among(c.operand(0), "e eval ea eval-all") {
		c.operands = c.after(1)
	}
	m.edit(c.after(min(1, max(0, len(c.operands)-1))), c.operand(0))
	return partial.Unknown
}

func dasel(m *machine, c *command) string {
	if among(c.operand(0), "put delete") {
		m.writeIn("", []string{cmp.Or(c.value("o"), c.value("f file"))})
	}
	return partial.Unknown
}

// rewriteTree is a structural search and replace over the files and folders that it is given.
func rewriteTree(m *machine, c *command) string {
	targets := c.operands
	if c.name == "comby" {
		targets = c.after(2)
	} else if among(c.operand(0), "run scan") {
		targets = c.after(1)
	}
	m.edit(below(targets, nil), "")
	return partial.Unknown
}

func patchFiles(m *machine, c *command) string {
	text := m.input(c, cmp.Or(c.value("i input"), c.operand(1)))
	files := []string{cmp.Or(c.value("o output"), c.operand(0))}
	if files[0] == "" {
		files = patch.Files(text, stripCount(c))
	}
	m.patched(c.value("d directory"), files, text)
	return partial.Unknown
}

func applyPatch(m *machine, c *command) string {
	text := cmp.Or(c.operand(0), c.stdin)
	m.patched("", patch.Files(text, 0), text)
	return partial.Unknown
}

func (m *machine) patched(dir string, files []string, text string) {
	for i, name := range files {
		files[i] = partial.Join(dir, name)
	}
	m.edit(files, text)
}

func stripCount(c *command) int {
	if n, err := strconv.Atoi(c.value("p strip")); err == nil {
		return n
	}
	return patch.Guess
}
