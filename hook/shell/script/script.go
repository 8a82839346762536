// Package script works out what a short Python, JavaScript, Ruby, Perl or PHP program would write.
//
// One forgiving evaluator reads them all, since they build paths and call functions in much the
// same way. It follows strings through variables, lists, loops and helper functions to the calls
// listed in calls.go, and steps over everything else. Values are partial text.
package script

import (
	"errors"
	"slices"
	"strings"

	"deputy/hook/shell/partial"
)

// Language is the language of a program.
type Language uint8

// The languages. Those after JavaScript share shell-like quoting.
const (
	Python Language = iota
	JavaScript
	Ruby
	Perl
	PHP
)

// Action is what an [Effect] does.
type Action uint8

// The actions. Removing, moving and copying are given as the rm, mv and cp that they amount to.
const (
	Write Action = iota // writes the files in Args
	Run                 // runs the program Args
	Shell               // hands Args[0] to a shell
)

// Effect is one thing that a program does.
type Effect struct {
	Action Action
	Args   []string
}

// Env is how a program is started.
type Env struct {
	Language Language
	File     string // where its text is, if in a file
	Args     []string
	Dir      string
	Getenv   func(string) string
}

const (
	maxDepth   = 200      // brackets and operators inside each other
	maxChoices = 256      // values followed for one expression
	maxLength  = 4096     // of a string that is put together; no path is longer
	maxWork    = 32 << 20 // bytes of the values made in all
	passes     = 3        // a helper's arguments are known one pass after its caller's
)

// The errors for a program past a limit.
var (
	ErrNesting = errors.New("an inline program is nested over the limit of 200 levels")
	ErrWork    = errors.New("an inline program builds over the limit of 32 MiB of text")
)

// Analyze returns the effects of a program, in order. It fails only for one past a limit.
func Analyze(source string, env Env) ([]Effect, error) {
	e := evaluator{Env: env, tokens: lex(env.Language, source), arguments: map[string][]value{}, aliases: map[string]string{}}
	for range passes {
		e.at, e.effects, e.variables = 0, nil, map[string]value{}
		for e.peek().kind != end {
			e.statement()
		}
		if len(e.arguments) == 0 || e.err != nil {
			break
		}
	}
	return e.effects, e.err
}

// AwkOutputs lists the files that an awk program names in print > "file", directly or through one
// of the name=value assignments that it is started with.
func AwkOutputs(source string, assignments []string) []string {
	if !strings.Contains(source, ">") {
		return nil
	}
	var files []string
	tokens, printing := lex(Ruby, source), false
	for i, t := range tokens {
		switch {
		case t.is("print") || t.is("printf"):
			printing = true
		case t.is(";") || t.is("}") || t.is("\n"):
			printing = false
		case !printing || !tokens[i-1].is(">") && !tokens[i-1].is(">>"):
		case t.kind == template:
			files = append(files, t.text)
		case t.kind == name:
			for _, assignment := range assignments[:min(len(assignments), maxChoices)] {
				if file, ok := strings.CutPrefix(assignment, t.text+"="); ok {
					files = append(files, file)
				}
			}
		}
	}
	return files
}

// value is what an expression may be.
type value struct {
	texts  []string // the strings that it may be; none if it is unknown
	items  []value  // the elements of a list, or the key and value of a pair
	name   string   // the identifier that it was last reached by: "path" for os.path
	module bool     // it is a library for files or processes
	key    string   // the keyword with which it is passed
}

func textOf(texts ...string) value { return value{texts: texts[:min(len(texts), maxChoices)]} }

// choices returns the strings that the value may be, with an unknown one if there are none.
func (v value) choices() []string {
	if len(v.texts) == 0 {
		return []string{partial.Unknown}
	}
	return v.texts
}

// elements returns what a loop over the value sees. A glob stands for all that it matches.
func (v value) elements() []value {
	if v.items != nil {
		return v.items
	}
	return []value{v}
}

func (v value) item(i int) value { return nth(v.items, i) }

func nth(values []value, i int) value {
	if i < 0 || i >= len(values) {
		return value{}
	}
	return values[i]
}

// mapped applies f to each string that the value may be.
func (v value) mapped(f func(string) string) value {
	texts := make([]string, len(v.texts))
	for i, text := range v.texts {
		texts[i] = f(text)
	}
	return textOf(texts...)
}

// union is a value that may be any of the given ones.
func union(values ...value) value {
	var all value
	for _, v := range values {
		all.texts = append(all.texts, v.texts[:min(len(v.texts), maxChoices-len(all.texts))]...)
		if all.items == nil {
			all.items = v.items
		}
	}
	return all
}

// combined applies f to every pair of strings that two values may be.
func combined(a, b value, f func(a, b string) string) value {
	var texts []string
	tries := 0
	for _, x := range a.choices() {
		for _, y := range b.choices() {
			if tries++; tries > maxChoices {
				return textOf(texts...)
			}
			if len(x)+len(y) <= maxLength {
				texts = append(texts, f(x, y))
			}
		}
	}
	return textOf(texts...)
}

func concatenated(a, b value) value {
	if a.items != nil && b.items != nil && len(a.items)+len(b.items) <= maxChoices {
		return value{items: slices.Concat(a.items, b.items)}
	}
	return combined(a, b, func(a, b string) string { return a + b })
}

func oneOf(word string, words ...string) bool { return slices.Contains(words, word) }
