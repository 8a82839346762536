package shell

import (
	"slices"
	"strings"

	"deputy/hook/shell/partial"
)

// command is one run of a program.
type command struct {
	name     string
	args     []string // everything after the name
	options  []option
	operands []string
	stdin    string
}

type option struct{ name, value string }

// among reports whether name is in a space-separated list.
func among(name, list string) bool {
	for list != "" {
		var item string
		if item, list, _ = strings.Cut(list, " "); item == name {
			return true
		}
	}
	return false
}

// parse sorts the arguments into options and operands, as getopt does.
func (c *command) parse(p *program) {
	for rest := c.args; len(rest) > 0; {
		arg := rest[0]
		rest = rest[1:]
		switch {
		case arg == "--":
			c.operands = append(c.operands, rest...)
			return
		case len(arg) < 2 || arg[0] != '-':
			if c.operands = append(c.operands, arg); p.ordered {
				c.operands = append(c.operands, rest...)
				return
			}
		case c.option(arg, p) && len(rest) > 0:
			c.options[len(c.options)-1].value, rest = rest[0], rest[1:]
		}
	}
}

// option reads --name, --name=value or a cluster of letters, and reports whether the next
// argument is its value.
func (c *command) option(arg string, p *program) bool {
	if arg[1] == '-' || len(arg) > 2 && among(arg[1:], p.values) {
		name, value, given := strings.Cut(strings.TrimLeft(arg, "-"), "=")
		c.options = append(c.options, option{name, value})
		return !given && among(name, p.values)
	}
	for i := 1; i < len(arg); i++ {
		name, value := arg[i:i+1], arg[i+1:]
		if needs := among(name, p.values); needs || among(name, p.attached) {
			c.options = append(c.options, option{name, value})
			return needs && value == ""
		}
		c.options = append(c.options, option{name: name})
	}
	return false
}

// all returns the values of the named options.
func (c *command) all(names string) []string {
	var values []string
	for _, o := range c.options {
		if among(o.name, names) {
			values = append(values, o.value)
		}
	}
	return values
}

func (c *command) has(names string) bool {
	return slices.ContainsFunc(c.options, func(o option) bool { return among(o.name, names) })
}

func (c *command) value(names string) string { return last(c.all(names)) }

// operand returns the operand at an index, or "".
func (c *command) operand(i int) string {
	if i < len(c.operands) {
		return c.operands[i]
	}
	return ""
}

// after returns the operands that follow the first n.
func (c *command) after(n int) []string { return c.operands[min(n, len(c.operands)):] }

// script returns the program text of sed, awk, grep and the like, given with one of the named
// options or else as the first operand, and the operands that are files.
func (c *command) script(names string) (string, []string) {
	if c.has(names) {
		return partial.Literal(strings.Join(c.all(names), "\n")), c.operands
	}
	return partial.Literal(c.operand(0)), c.after(1)
}

func last(list []string) string {
	if len(list) == 0 {
		return ""
	}
	return list[len(list)-1]
}

func lines(list []string) string { return strings.Join(list, "\n") + "\n" }
