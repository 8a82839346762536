package script

import (
	"path"
	"strconv"
	"strings"

	"deputy/hook/shell/partial"
)

// path is the table of the calls and members that make paths and lists of them.
func (e *evaluator) path(c call) value {
	subject := c.receiver
	if !c.onPath() && subject.items == nil {
		subject = c.arg(0)
	}
	switch strings.TrimSuffix(c.name, "Sync") {
	case "Path", "PurePath", "Pathname", "join", "joinpath", "resolve", "catfile", "path":
		return joined(c)
	case "new":
		if c.receiver.name == "Pathname" {
			return subject
		}
	case "str", "String", "abspath", "realpath", "normpath", "absolute", "expand_path", "as_posix", "to_s", "toString", "strip",
		"sorted", "list", "set", "tuple", "sort", "filter", "select", "items", "entries", "keys", "each", "each_pair":
		return value{texts: subject.texts, items: subject.items}
	case "expanduser":
		return subject.mapped(func(name string) string {
			if rest, ok := strings.CutPrefix(name, "~"); ok {
				return e.Getenv("HOME") + rest
			}
			return name
		})
	case "parent", "dirname":
		return subject.mapped(partial.Dir)
	case "basename", "name":
		if names := e.compared(); names.texts != nil {
			e.narrow(c.receiver, names)
		}
		return subject.mapped(path.Base)
	case "with_suffix":
		return combined(subject, c.arg(0), func(name, suffix string) string { return strings.TrimSuffix(name, path.Ext(name)) + suffix })
	case "with_name":
		return combined(subject.mapped(partial.Dir), c.arg(0), partial.Join)
	case "replace", "sub":
		if old := c.arg(0).texts; c.onPath() && len(old) == 1 {
			return combined(subject, c.arg(1), func(name, with string) string { return strings.Replace(name, old[0], with, 1) })
		}
	case "split":
		if text := subject.choices()[0]; c.onPath() && len(c.args) == 0 && len(text) <= maxLength {
			return textOf(strings.Fields(text)...)
		}
	case "enumerate":
		return value{items: []value{{items: []value{{}, union(subject.elements()...)}}}}
	case "format":
		return filled(subject, "{}", c.args)
	case "slice":
		if n, err := strconv.Atoi(c.arg(0).name); err == nil {
			return value{items: subject.items[min(n, len(subject.items)):]}
		}
	default:
		return e.surroundings(c, subject)
	}
	return value{}
}

// surroundings is the part of the table that asks the process or the file system.
func (e *evaluator) surroundings(c call, subject value) value {
	switch strings.TrimSuffix(c.name, "Sync") {
	case "cwd", "getcwd", "pwd":
		return textOf(e.Dir)
	case "require", "import", "__import__":
		return value{module: isModule(path.Base(strings.TrimPrefix(subject.choices()[0], "node:")))}
	case "__file__", "__filename", "__FILE__":
		return textOf(e.File)
	case "__dirname", "__dir__", "__DIR__":
		return textOf(partial.Dir(e.File))
	case "parents":
		parent := subject.mapped(partial.Dir)
		return value{items: []value{parent, parent.mapped(partial.Dir), parent.mapped(partial.Dir).mapped(partial.Dir)}}
	case "home", "homedir":
		return textOf(e.Getenv("HOME"))
	case "getenv", "get", "fetch":
		if c.name == "getenv" || oneOf(c.receiver.name, "environ", "ENV") {
			if set := c.arg(0).mapped(e.Getenv); partial.Known(set.choices()[0]) {
				return set
			}
			return c.arg(1)
		}
	case "shift":
		if c.bare || c.receiver.name == "ARGV" {
			return e.argv(0).item(0)
		}
	case "argv", "$argv":
		return e.argv(1)
	case "ARGV", "@ARGV":
		return e.argv(0)
	case "glob", "iglob":
		if c.onPath() {
			return combined(subject, globs(c.arg(0)), partial.Join)
		}
		return globs(subject)
	case "rglob":
		return combined(subject, globs(c.arg(0)), func(dir, name string) string { return partial.Join(dir, partial.Deep+"/"+name) })
	case "iterdir":
		return combined(subject, textOf(partial.Star), partial.Join)
	case "listdir", "readdir":
		return textOf(partial.Star)
	case "walk":
		folders := combined(subject, textOf(partial.Deep), partial.Join)
		return value{items: []value{{items: []value{folders, {}, textOf(partial.Star)}}}}
	case "endswith", "endsWith", "end_with":
		e.narrow(c.receiver, union(c.arg(0).elements()...))
	case "suffix":
		e.narrow(c.receiver, e.compared())
	case "startswith", "startsWith", "start_with":
		e.narrow(c.receiver, textOf(partial.Unknown+partial.Star))
	}
	if c.receiver.name == "env" {
		return textOf(e.Getenv(c.name))
	}
	return value{}
}

// compared looks ahead for the strings in == "a" or in ("a", "b"). Their opposites count the same:
// they are how a loop skips the other names.
func (e *evaluator) compared() (v value) {
	if t := e.peek(); !t.is("==") && !t.is("!=") && !t.is("in") && !t.is("not") {
		return v
	}
	for n := 1; n < maxChoices; n++ {
		if t := e.ahead(n); t.kind == text {
			v.texts = append(v.texts, t.text)
		} else if !t.is("in") && !t.isMark("([{,") {
			break
		}
	}
	return v
}

// narrow takes a test of a listed name's ending to say which names the program goes on with.
func (e *evaluator) narrow(variable, endings value) {
	if _, ok := e.variables[variable.name]; ok && strings.HasSuffix(variable.choices()[0], partial.Star) {
		e.variables[variable.name] = concatenated(variable, endings)
	}
}

func (e *evaluator) argv(before int) value {
	items := make([]value, before, before+len(e.Args))
	for _, arg := range e.Args[:min(len(e.Args), maxChoices)] {
		items = append(items, textOf(arg))
	}
	return value{items: items}
}

func globs(patterns value) value {
	var all value
	for _, glob := range patterns.texts {
		all = union(all, textOf(partial.Alternatives(partial.Activate(glob))...))
	}
	return all
}

func joined(c call) value {
	if c.name == "join" && (c.receiver.items != nil || c.arg(0).items != nil) { // of strings, not paths
		return value{}
	}
	v := c.receiver
	for i, arg := range c.args[:min(len(c.args), maxDepth)] {
		if i == 0 && !c.onPath() {
			v = arg
		} else {
			v = combined(v, arg, partial.Join)
		}
	}
	return textOf(v.texts...)
}
