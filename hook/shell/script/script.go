// Package script works out what a short Python, JavaScript, Ruby, Perl or PHP program would write.
//
// One forgiving evaluator reads them all, since they build paths and call functions in much the
// same way. It follows strings through variables, lists, loops and helper functions to the calls
// listed in calls.go, and steps over everything else. Values are partial text.
package script

import (
	"errors"
	"slices"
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
	if !mayAct(env.Language, source) {
		return nil, nil
	}
	e := evaluator{Env: env, tokens: lex(env.Language, source), arguments: map[string][]value{}, aliases: map[string]string{}, foreign: map[string]bool{}}
	for range passes {
		e.at, e.effects, e.variables = 0, nil, map[string]value{}
		for e.peek().kind != end {
			e.statement()
		}
		if len(e.arguments) == 0 || e.err != nil {
			break
		}
	}
	if e.inPlace {
		files, set := e.variables["@ARGV"]
		if !set {
			files = e.argv(0)
		}
		e.write(union(files.elements()...))
	}
	return e.effects, e.err
}

func oneOf(word string, words ...string) bool { return slices.Contains(words, word) }
