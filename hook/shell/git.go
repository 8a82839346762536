package shell

import (
	"cmp"
	"path"
	"strings"

	"deputy/hook/shell/partial"
	"deputy/hook/shell/patch"
)

// git moves history about, which is not authoring. It counts only where it applies a patch that
// is written out in the command, and where it prints names for another program to write.
func git(m *machine, outer *command) string {
	c := &command{name: outer.operand(0), args: outer.after(1), stdin: outer.stdin}
	if !among(c.name, "apply am rev-parse ls-files grep diff") {
		return partial.Unknown
	}
	c.parse(&program{values: "p e directory exclude include"})
	return m.subshell(func() string {
		for _, dir := range outer.all("C") {
			m.enter(dir)
		}
		switch {
		case c.name == "apply" || c.name == "am":
			gitApply(m, c)
		case c.has("show-toplevel"):
			return m.topLevel()
		case c.name == "ls-files" && !c.has("i ignored") && (len(c.operands) > 0 || !c.has("o m d u others modified deleted unmerged")):
			return pathspecs(c.operands)
		case c.name == "grep" && c.has("l name-only files-with-matches"):
			_, specs := c.script("e")
			return pathspecs(specs)
		case c.name == "diff" && c.has("name-only") && strings.Contains(last(c.operands), "*."):
			return pathspecs([]string{last(c.operands)})
		}
		return partial.Unknown
	})
}

func gitApply(m *machine, c *command) {
	if c.has("check stat numstat summary cached") && !c.has("apply") {
		return
	}
	text := m.input(c, c.operand(0))
	dir := c.value("directory")
	if strings.Contains(text, "diff --git ") { // such a patch names files from the top
		dir = partial.Join(m.topLevel(), cmp.Or(dir, "."))
	}
	m.patched(dir, patch.Files(text, stripCount(c)), text)
}

// topLevel is the root of the repository around the working folder, if that is the project's.
func (m *machine) topLevel() string {
	if root := m.env.Root(); strings.HasPrefix(m.dir+"/", root+"/") {
		return root
	}
	return partial.Unknown
}

// pathspecs lists the files that git would match. There, a * reaches into folders.
func pathspecs(specs []string) string {
	var plain, files []string
	for _, spec := range specs {
		switch spec = partial.Activate(spec); {
		case strings.HasPrefix(spec, ":"):
		case partial.Wild(path.Base(spec)):
			files = append(files, path.Join(path.Dir(spec), partial.Deep, path.Base(spec)))
		default:
			plain = append(plain, spec)
		}
	}
	if len(plain) > 0 || len(files) == 0 {
		files = append(files, below(plain, nil)...)
	}
	return lines(files)
}
