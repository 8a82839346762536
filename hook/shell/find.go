package shell

import (
	"path"
	"slices"
	"strings"

	"deputy/hook/shell/partial"
)

// search is what the tests of a find expression have said so far.
type search struct {
	folders []string
	names   []string // -name
	paths   []string // -path
	shallow bool     // -maxdepth 1
	vague   bool     // some other test narrows it: age, size, a negated name
}

func find(m *machine, c *command) string {
	args := c.args
	var s search
	for ; len(args) > 0 && (among(args[0], "-H -L -P -E") || !strings.HasPrefix(args[0], "-") && !among(args[0], "( !")); args = args[1:] {
		if !strings.HasPrefix(args[0], "-") {
			s.folders = append(s.folders, args[0])
		}
	}
	out, acted := "", false
	for negated := false; len(args) > 0 && m.step(); {
		word := args[0]
		args = args[1:]
		switch word {
		case "!", "-not":
			negated = true
			continue
		case "-delete":
			m.writeAll(Remove, s.found())
		case "-exec", "-execdir", "-ok", "-okdir":
			end := slices.IndexFunc(args, func(arg string) bool { return arg == ";" || arg == "+" })
			if end < 0 {
				end = len(args)
			}
			out, acted, args = m.spend(out+m.forEach(args[:end], "{}", s.found())), true, args[end:]
		case "-print", "-print0":
			acted = false
		default:
			s.test(word, last(args[:min(1, len(args))]), negated)
		}
		negated = false
	}
	if acted {
		return out
	}
	return lines(s.found())
}

func (s *search) test(word, value string, negated bool) {
	switch word {
	case "-name", "-iname":
		if s.vague = s.vague || negated; !negated {
			s.names = append(s.names, partial.Literal(value))
		}
	case "-path", "-ipath", "-wholename":
		if !negated {
			s.paths = append(s.paths, partial.Literal(value))
		}
	case "-regex", "-iregex":
		s.vague = true
		for _, ending := range endings(value + "$") {
			s.names = append(s.names, "*"+ending)
		}
	case "-prune":
		if value == "-o" || value == ")" { // the tests so far said what to leave out
			s.names, s.paths, s.vague = nil, nil, false
		}
	case "-maxdepth":
		s.shallow = value == "1"
	case "-type":
		s.vague = s.vague || value != "f"
	case "-empty", "-size", "-newer", "-newermt", "-mtime", "-mmin", "-atime", "-ctime", "-perm", "-user", "-xtype":
		s.vague = true
	}
}

// found returns globs that cover what the search finds.
func (s *search) found() []string {
	folders, names := s.folders, s.names
	if len(names) > 0 {
		folders = nil
		for _, folder := range s.folders {
			folders = append(folders, folder+"/") // whatever it is called
		}
	}
	if len(s.paths) > 0 {
		folders = nil
		for _, glob := range s.paths {
			folder, name := path.Split(glob)
			if len(s.names) == 0 {
				names = append(names, name)
			}
			if rest, ok := strings.CutPrefix(folder, "*"); ok || folder == "" {
				folder = path.Join(last(s.folders), "**", rest)
			}
			folders = append(folders, partial.Activate(folder)+"/")
		}
	}
	if len(names) == 0 && s.vague {
		return []string{partial.Unknown}
	}
	globs := below(folders, names)
	if s.shallow {
		for i, glob := range globs {
			globs[i] = strings.Replace(glob, partial.Deep+"/", "", 1)
		}
	}
	return globs
}

func fd(m *machine, c *command) string {
	own, template := c.args, []string(nil)
	if i := slices.IndexFunc(own, func(arg string) bool { return among(arg, "-x -X --exec --exec-batch") }); i >= 0 {
		own, template = own[:i], own[i+1:]
	}
	c = &command{args: own}
	c.parse(&program{values: "e t E d extension type exclude max-depth"})
	var names []string
	for _, ending := range append(c.all("e extension"), endings(c.operand(0))...) {
		names = append(names, "*."+strings.TrimPrefix(ending, "."))
	}
	found := []string{partial.Unknown}
	if len(names) > 0 || c.operand(0) == "" || c.operand(0) == "." {
		found = below(c.after(1), names)
	}
	if template == nil {
		return lines(found)
	}
	return m.forEach(placeholder(template), "{}", found)
}
