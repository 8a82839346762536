package shell

import (
	"cmp"
	"path"
	"strings"

	"deputy/hook/shell/partial"
)

// remember keeps what a write leaves in its file, for a script or patch that the same command
// goes on to use.
func (m *machine) remember(w Write) {
	switch w.Op {
	case Replace, Copy, Link:
		m.save(path.Clean(w.Path), cmp.Or(w.Text, partial.Unknown))
	case Change:
		const longest = 8 << 10 // a script that is put together line by line is short
		name, text := path.Clean(w.Path), partial.Unknown
		// An edit's text is its script, not its result.
		if before := m.saved[name]; len(before) < longest && !strings.HasPrefix(w.Text, partial.Unknown) {
			text = m.spend(cmp.Or(before, partial.Unknown+"\n") + w.Text)
		}
		m.save(name, text)
	case Touch, Chmod, Remove:
	}
}

func (m *machine) save(key, text string) {
	if m.saved == nil {
		m.saved = map[string]string{}
	}
	m.saved[key] = text
}

// mkdir notes a folder, because what is copied to it next goes inside.
func mkdir(m *machine, c *command) string {
	for _, name := range c.operands {
		m.save(path.Clean(m.abs(name))+"/", "")
	}
	return ""
}

func (m *machine) made(folder string) bool {
	_, ok := m.saved[path.Clean(m.abs(folder))+"/"]
	return ok
}

// read returns the content of a file if this command saved it.
func (m *machine) read(name string) string {
	if len(m.saved) > 0 {
		if text, ok := m.saved[path.Clean(m.abs(name))]; ok {
			return m.spend(text)
		}
	}
	return partial.Unknown
}

// input returns what a program reads from the named file, where "-" is its standard input.
func (m *machine) input(c *command, name string) string {
	if name == "" || name == "-" || name == "/dev/stdin" {
		return c.stdin
	}
	return m.read(name)
}
