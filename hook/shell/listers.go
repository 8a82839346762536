package shell

import (
	"path"
	"slices"
	"strconv"
	"strings"

	"deputy/hook/shell/partial"
)

// The programs here print names that another program may go on to write. They print globs that
// cover what they would find.

func cat(m *machine, c *command) string {
	if len(c.operands) == 0 {
		return c.stdin
	}
	var out strings.Builder
	for _, name := range c.operands {
		out.WriteString(m.spend(m.input(c, name)))
	}
	return out.String()
}

func pathPart(m *machine, c *command) string {
	switch c.name {
	case "basename":
		return strings.TrimSuffix(path.Base(c.operand(0)), c.operand(1)) + "\n"
	case "dirname":
		return partial.Dir(c.operand(0)) + "\n"
	}
	return m.abs(c.operand(0)) + "\n"
}

func which(_ *machine, c *command) string { return partial.Unknown + "/" + c.operand(0) + "\n" }

// mktemp prints an unknown name that differs from every other, so that a script saved there is
// found again.
func mktemp(m *machine, _ *command) string {
	return partial.Unknown + "tmp" + strconv.Itoa(m.steps) + "\n"
}

func list(_ *machine, c *command) string {
	if len(c.args) == 0 {
		return partial.Star + "\n"
	}
	if len(c.operands) == 0 || c.has("l") || slices.ContainsFunc(c.operands, mayBeFolder) {
		return partial.Unknown
	}
	return lines(c.operands)
}

// cut knows only the first field, which is where grep puts a file's name.
func cut(_ *machine, c *command) string {
	delimiter := c.value("d")
	if c.value("f") != "1" || delimiter == "" || len(c.operands) > 0 {
		return partial.Unknown
	}
	var fields []string
	for line := range strings.Lines(c.stdin) {
		field, _, _ := strings.Cut(strings.TrimSuffix(line, "\n"), delimiter)
		fields = append(fields, field)
	}
	return lines(fields)
}

func mayBeFolder(name string) bool {
	return len(path.Ext(name)) < 2 || path.Ext(name) == path.Base(name)
}

// below returns globs for the files under some folders whose names match one of some globs.
// With no folders it looks in the working one, and with no globs it takes every file.
func below(folders, names []string) []string {
	if len(folders) == 0 {
		folders = []string{"."}
	}
	if len(names) == 0 {
		names = []string{"*"}
	}
	var globs []string
	for _, folder := range folders {
		if !mayBeFolder(folder) {
			globs = append(globs, folder)
			continue
		}
		for _, name := range names[:min(len(names), maxFields/len(folders)+1)] {
			globs = append(globs, partial.Join(folder, partial.Deep+"/"+partial.Activate(name)))
		}
	}
	return globs
}

func grep(_ *machine, c *command) string {
	pattern, files := c.script("e f regexp")
	listing := c.has("l L files-with-matches files-without-match")
	switch recursive := c.has("r R recursive"); {
	case c.has("files"):
		return lines(below(c.operands, searchedNames(c)))
	case listing && (recursive || !strings.HasSuffix(c.name, "grep")):
		return lines(below(files, searchedNames(c)))
	case listing:
		return lines(files)
	case recursive && !c.has("h"):
		return strings.ReplaceAll(lines(below(files, searchedNames(c))), "\n", ":"+partial.Unknown+"\n")
	case len(files) > 0 || recursive || c.has("o c"):
		return partial.Unknown
	}
	return filtered(c.stdin, pattern, c.has("v invert-match"))
}

// searchedNames returns the globs to which a search is limited.
func searchedNames(c *command) []string {
	var names []string
	for _, glob := range c.all("include g glob") {
		if !strings.HasPrefix(glob, "!") {
			names = append(names, partial.Alternatives(glob)...)
		}
	}
	for _, language := range c.all("t type") {
		names = append(names, "*."+typeExtension(language))
	}
	return names
}

func typeExtension(language string) string {
	switch language {
	case "python":
		return "py"
	case "rust":
		return "rs"
	case "ruby":
		return "rb"
	case "typescript":
		return "ts"
	}
	return language
}

// filtered is a list of names after grep. A name's ending is what decides its verdict, so a
// pattern for an ending narrows an open glob, and any other pattern makes it unknown.
func filtered(names, pattern string, inverted bool) string {
	if inverted || names == generated {
		return names
	}
	var out []string
	endings := endings(pattern)
	for name := range strings.FieldsSeq(names) {
		switch open := strings.HasSuffix(name, partial.Star); {
		case open && len(endings) == 0, !partial.Known(name):
			out = append(out, partial.Unknown)
		case open:
			for _, ending := range endings {
				out = append(out, name+ending)
			}
		case len(endings) == 0 || slices.Contains(endings, path.Ext(name)):
			out = append(out, name)
		}
	}
	return lines(out)
}

// endings reads the extensions out of a regular expression such as \.(ts|js)$.
func endings(pattern string) []string {
	const maxEndings = 16
	dot := strings.LastIndex(pattern, ".")
	if dot < 0 || !strings.HasSuffix(pattern, "$") && dot > 1 {
		return nil
	}
	var endings []string
	for ending := range strings.FieldsFuncSeq(pattern[dot+1:], func(r rune) bool { return strings.ContainsRune(`()|\$?`, r) }) {
		endings = append(endings, "."+ending)
	}
	return endings[:min(len(endings), maxEndings)]
}
