package model

import (
	"math/rand/v2"
	"slices"
	"strings"

	"deputy/compiler/mph"
	"deputy/hook/table"
	"deputy/hook/terms"
	"deputy/hook/token"
	"deputy/sources/lexicon"
)

const (
	cueWeight      = 0.25
	ordinaryWeight = 1.5 // a false hint costs more than a missed one
	frameUses      = 6   // topics that each frame is filled with
	frameTopics    = 20  // they come from the first cues of a shape, which are its plainest
)

// Derived is all that is worked out from the lexicon's text.
type Derived struct {
	Lexicon table.Lexicon
	Usage   Usage
}

// Derive trains the built-in lexicon from its text.
func Derive() (*Derived, error) {
	shapes, ordinary := lexicon.Shapes(), lexicon.Ordinary()
	var names []string
	var examples []Example
	for i, s := range shapes {
		names = append(names, s.Name)
		class := table.FirstShape + i
		for _, text := range s.Says {
			examples = append(examples, Example{Text: text, Class: class, Weight: 1})
		}
		for _, text := range slices.Concat(s.Cues, s.Names, s.About) {
			examples = append(examples, Example{Text: text, Class: class, Weight: cueWeight, Topic: true})
		}
	}
	for _, text := range ordinary {
		examples = append(examples, Example{Text: text, Class: table.Ordinary, Weight: ordinaryWeight})
	}
	for _, text := range lexicon.Requests() {
		examples = append(examples, Example{Text: text, Class: table.Work, Weight: 1})
	}
	random := rand.New(rand.NewPCG(5, 6))
	for _, frame := range lexicon.Frames() {
		for range frameUses {
			cues := shapes[random.IntN(len(shapes))].Cues
			topic := cues[random.IntN(min(len(cues), frameTopics))]
			examples = append(examples, Example{Text: strings.Replace(frame, lexicon.Slot, topic, 1), Class: table.Ordinary, Weight: 1, Given: topic})
		}
	}
	m, err := Train(names, examples)
	if err != nil {
		return nil, err
	}
	forms, err := mph.FromMap(formsOf(examples))
	if err != nil {
		return nil, err
	}
	usage, err := count(shapes, ordinary)
	return &Derived{table.Lexicon{Model: m, Forms: forms}, usage}, err
}

func formsOf(examples []Example) map[string]string {
	forms := map[string]string{}
	for _, example := range examples {
		for s := token.Scan(example.Text); s.Next(); {
			if word := s.Word(); forms[word] == "" && token.Costly(word) {
				forms[strings.Clone(word)] = terms.PackForm(word, strings.Clone(token.Stem(word)))
			}
		}
	}
	return forms
}
