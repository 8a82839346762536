package examples

import (
	"crypto/sha256"
	"fmt"
	"slices"
	"strings"

	"deputy/cmd/deputy/eval"
	"deputy/compiler"
	"deputy/hook/router"
	"deputy/sources"
	"deputy/sources/policy"
)

// Trial is how the router does on examples that it was not taught, without and with the others.
type Trial struct {
	HeldOut int        `json:"heldOut"`
	Before  eval.Score `json:"before"`
	After   eval.Score `json:"after"`
}

// Worse reports whether the examples cost more right answers than they gained.
func (t *Trial) Worse() bool {
	return t.After.Right.Count-t.After.FalseHints.Count < t.Before.Right.Count-t.Before.FalseHints.Count
}

// Try holds out a fifth of the proposals, and compiles the inputs without and with the rest.
func Try(in *sources.Inputs, proposals []policy.Example) (*Trial, error) {
	var held, taught []policy.Example
	for _, e := range proposals {
		if fingerprint(e)[0]%5 == 0 { // by its text, so that running again gives no second chance
			held = append(held, e)
		} else {
			taught = append(taught, e)
		}
	}
	trial, build := &Trial{HeldOut: len(held)}, compiler.New()
	for score, extra := range map[*eval.Score][]policy.Example{&trial.Before: nil, &trial.After: taught} {
		inputs, rules := *in, *in.Policy
		inputs.Policy, rules.Examples = &rules, slices.Concat(rules.Examples, extra)
		profile, _, err := build.Profile(&inputs)
		if err != nil {
			return nil, fmt.Errorf("compiling the examples: %w", err)
		}
		*score = eval.Run(router.New(compiler.Lexicon(), &profile), Cases(held)).Score
	}
	return trial, nil
}

// Cases returns examples as labelled prompts.
func Cases(examples []policy.Example) []eval.Case {
	cases := make([]eval.Case, len(examples))
	for i, e := range examples {
		if cases[i] = (eval.Case{Prompt: e.Prompt, Gold: []string{}}); e.Specialist != "" {
			cases[i].Gold = []string{e.Specialist}
		}
	}
	return cases
}

func fingerprint(e policy.Example) [8]byte {
	sum := sha256.Sum256([]byte(strings.ToLower(e.Prompt)))
	return [8]byte(sum[:8])
}
