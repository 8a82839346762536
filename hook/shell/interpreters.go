package shell

import (
	"cmp"
	"slices"
	"strings"

	"deputy/hook/shell/partial"
	"deputy/hook/shell/script"
)

// shell runs text in a shell of its own, with $0, $1 and so on.
func (m *machine) shell(text string, params []string, stdin string) string {
	if text == partial.Unknown {
		return text
	}
	return m.subshell(func() string {
		m.params = params
		return m.source(text, stdin)
	})
}

func subShell(m *machine, c *command) string {
	switch {
	case c.has("c"):
		return m.shell(c.operand(0), c.after(1), c.stdin)
	case c.has("s") || len(c.operands) == 0:
		return m.shell(c.stdin, append([]string{c.name}, c.operands...), partial.Unknown)
	}
	return m.shell(m.input(c, c.operand(0)), c.operands, c.stdin)
}

// unlisted runs a program that the table does not know, which may be a script saved a moment ago.
func (m *machine) unlisted(args []string, stdin string) string {
	m.Runs = append(m.Runs, args)
	if !strings.Contains(args[0], "/") && args[0] != partial.Unknown {
		return unread(args, stdin)
	}
	text := m.read(args[0])
	if text == partial.Unknown {
		return unread(args, stdin)
	}
	if line, ok := strings.CutPrefix(text, "#!"); ok {
		line, _, _ = strings.Cut(line, "\n")
		return m.wrapped(append(strings.Fields(line), args...), stdin)
	}
	return m.shell(text, args, stdin)
}

func python(m *machine, c *command) string {
	if !c.has("m") {
		return m.interpret(script.Python, c, "c")
	}
	if _, ok := generators(c.value("m")); ok {
		return generate(c.stdin)
	}
	return unread(c.all("m"), c.stdin)
}

func node(m *machine, c *command) string {
	if verb := c.operand(0); among(verb, "run eval") { // deno and bun
		*c = command{args: c.after(1), stdin: c.stdin}
		if c.parse(&program{ordered: true}); verb == "eval" {
			c.options = []option{{name: "p"}}
		}
	}
	if c.has("p print") && !c.has("e pe eval") {
		c.options, c.operands = []option{{"e", c.operand(0)}}, c.after(1)
	}
	return m.interpret(script.JavaScript, c, "e pe eval")
}

func ruby(m *machine, c *command) string { return m.interpret(script.Ruby, c, "e") }
func perl(m *machine, c *command) string { return m.interpret(script.Perl, c, "e E") }
func php(m *machine, c *command) string  { return m.interpret(script.PHP, c, "r") }

// interpret runs a program that is given with one of the inline options, on standard input, or in
// a file that this command saved.
func (m *machine) interpret(language script.Language, c *command, inline string) string {
	text, args := c.script(inline)
	file := "[inline]"
	if !c.has(inline) {
		text, file = m.input(c, c.operand(0)), cmp.Or(c.operand(0), file)
	}
	if c.has("i") && (language == script.Perl || language == script.Ruby) {
		m.edit(slices.DeleteFunc(slices.Clone(args), func(arg string) bool { return strings.HasPrefix(arg, "-") }), text)
	}
	if text == partial.Unknown {
		return unread(c.operands, c.stdin)
	}
	getenv := func(name string) string { return strings.Join(m.get(name), " ") }
	effects, err := script.Analyze(m.spend(text), script.Env{Language: language, File: m.abs(file), Args: args, Dir: m.dir, Getenv: getenv})
	if err != nil {
		m.fail(err)
	}
	m.subshell(func() string {
		for _, effect := range effects {
			m.apply(effect, text)
		}
		return ""
	})
	return partial.Unknown
}

func (m *machine) apply(effect script.Effect, text string) {
	switch effect.Action {
	case script.Write:
		m.edit(effect.Args, text)
	case script.Shell:
		m.shell(effect.Args[0], nil, partial.Unknown)
	case script.Run:
		m.run(effect.Args, partial.Unknown)
	}
}
