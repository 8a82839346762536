package shell

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/bmatcuk/doublestar/v4"
	"mvdan.cc/sh/v3/syntax"

	"deputy/hook/shell/partial"
)

// variables holds the shell's variables, each a list of values, and a log with which a subshell
// takes back its changes.
type variables struct {
	values map[string][]string
	log    []binding
}

type binding struct {
	name   string
	values []string // nil if it was not set
}

func (v *variables) set(name string, values ...string) {
	if v.values == nil {
		v.values = map[string][]string{}
	}
	v.log = append(v.log, binding{name, v.values[name]})
	v.values[name] = append([]string{}, values...)
}

func (v *variables) mark() int { return len(v.log) }

func (v *variables) rewind(mark int) {
	for _, old := range slices.Backward(v.log[mark:]) {
		v.values[old.name] = old.values
	}
	v.log = v.log[:mark]
}

func (m *machine) assignAll(assigns []*syntax.Assign) {
	for _, a := range assigns {
		if a.Name == nil || a.Naked {
			continue
		}
		var values []string
		if a.Append {
			values = slices.Clone(m.get(a.Name.Value))
		}
		if a.Array == nil {
			m.set(a.Name.Value, strings.Join(values, "")+m.word(a.Value))
			continue
		}
		var keys []string
		for _, element := range a.Array.Elems {
			values = append(values, m.fields(element.Value)...)
			key, _ := element.Index.(*syntax.Word)
			keys = append(keys, cmp.Or(m.word(key), partial.Unknown))
		}
		m.set("!"+a.Name.Value, keys...) // for ${!name[@]}
		m.set(a.Name.Value, values...)
	}
}

// narrow takes a test of a loop's variable against *.ext to say which names the loop goes on with.
func (m *machine) narrow(subject *syntax.Word, patterns ...*syntax.Word) {
	if subject == nil || len(subject.Parts) != 1 || len(patterns) == 0 {
		return
	}
	part := subject.Parts[0]
	if quoted, ok := part.(*syntax.DblQuoted); ok && len(quoted.Parts) == 1 {
		part = quoted.Parts[0]
	}
	if p, ok := part.(*syntax.ParamExp); ok && p.Param != nil {
		value := last(m.values[p.Param.Value])
		if ending, ok := strings.CutPrefix(patterns[0].Lit(), "*."); ok && strings.HasSuffix(value, partial.Star) {
			m.set(p.Param.Value, value+"."+ending)
		}
	}
}

func (m *machine) positional() []string {
	if len(m.params) == 0 {
		return []string{partial.Unknown}
	}
	return m.params[1:]
}

// get returns a variable's values. One that is set nowhere in sight is unknown, not empty: the
// user's shell profile may set it.
func (m *machine) get(name string) []string {
	values := m.lookup(name)
	for _, value := range values {
		m.spend(value)
	}
	if values == nil || m.err != nil {
		return []string{partial.Unknown}
	}
	return values
}

func (m *machine) lookup(name string) []string {
	if values := m.values[name]; values != nil {
		return values
	}
	switch name {
	case "PWD":
		return []string{m.dir}
	case "OLDPWD":
		return []string{m.previousDir}
	case "@", "*":
		return m.positional()
	case "BASH_SOURCE":
		name = "0"
	}
	if name != "" && '0' <= name[0] && name[0] <= '9' {
		if n, err := strconv.Atoi(name); err == nil && n < len(m.params) {
			return m.params[n : n+1]
		}
		return nil
	}
	if value, ok := m.env.Lookup(name); ok {
		return []string{value}
	}
	return nil
}

// parameter expands $name and its forms.
func (m *machine) parameter(p *syntax.ParamExp) []string {
	if p.Param != nil && p.Excl && p.Index != nil {
		return m.get("!" + p.Param.Value)
	}
	if p.Param == nil || p.Excl || p.Length || p.Slice != nil || p.Flags != nil || len(p.Modifiers) > 0 {
		return []string{partial.Unknown}
	}
	values := slices.Clone(m.indexed(p))
	for i, value := range values {
		switch {
		case p.Repl != nil:
			values[i] = m.replaced(value, p.Repl)
		case p.Exp != nil:
			values[i] = m.operated(p, value)
		}
	}
	return values
}

func (m *machine) indexed(p *syntax.ParamExp) []string {
	values := m.get(p.Param.Value)
	word, ok := p.Index.(*syntax.Word)
	if !ok || word.Lit() == "@" || word.Lit() == "*" {
		return values
	}
	if n, err := strconv.Atoi(m.word(word)); err == nil && n >= 0 && n < len(values) {
		return values[n : n+1]
	}
	return []string{partial.Unknown}
}

func (m *machine) replaced(value string, r *syntax.Replace) string {
	old, with := m.word(r.Orig), m.word(r.With)
	if old == "" || strings.ContainsAny(old, "*?[#%"+partial.Unknown) || len(value)*len(with) > maxText {
		return partial.Unknown
	}
	if r.All {
		return strings.ReplaceAll(value, old, with)
	}
	return strings.Replace(value, old, with, 1)
}

func (m *machine) operated(p *syntax.ParamExp, value string) string {
	operand := m.nested(func() string { return m.word(p.Exp.Word) })
	switch op := p.Exp.Op; op {
	case syntax.DefaultUnset, syntax.DefaultUnsetOrNull, syntax.AssignUnset, syntax.AssignUnsetOrNull:
		if value == "" || m.lookup(p.Param.Value) == nil {
			return operand
		}
		return value
	case syntax.ErrorUnset, syntax.ErrorUnsetOrNull:
		return value
	case syntax.RemSmallSuffix, syntax.RemLargeSuffix:
		return m.trimmed(value, operand, true, op == syntax.RemLargeSuffix)
	case syntax.RemSmallPrefix, syntax.RemLargePrefix:
		return m.trimmed(value, operand, false, op == syntax.RemLargePrefix)
	default:
		return partial.Unknown
	}
}

// trimmed takes the shortest or longest match of a pattern off one end of a value.
func (m *machine) trimmed(value, pattern string, suffix, longest bool) string {
	const longestPath = 512
	if len(value) > longestPath || len(pattern) > longestPath || !partial.Known(pattern) || !m.step() {
		return partial.Unknown
	}
	m.text += 8 * len(value) * len(pattern) // matching at every length is worth that much text
	// Here a * matches slashes too, so they are hidden from the matcher.
	flat, pattern := strings.ReplaceAll(value, "/", "\n"), strings.ReplaceAll(pattern, "/", "\n")
	pattern = strings.ReplaceAll(pattern, "{", `\{`)
	for n := range len(value) + 1 {
		if longest {
			n = len(value) - n
		}
		part, rest := flat[:n], value[n:]
		if suffix {
			part, rest = flat[len(flat)-n:], value[:len(value)-n]
		}
		if doublestar.MatchUnvalidated(pattern, part) {
			return rest
		}
	}
	return value
}
