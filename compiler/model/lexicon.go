package model

import (
	"math"
	"math/rand/v2"
	"slices"
	"strings"

	"deputy/compiler/mph"
	"deputy/hook/shape"
	"deputy/hook/table"
	"deputy/hook/terms"
	"deputy/hook/token"
	"deputy/sources/lexicon"
)

const (
	cueWeight      = 0.25
	ordinaryWeight = 1.5 // a false hint costs more than a missed one
	frameUses      = 6   // topics that each frame is filled with
	askUses        = 10  // jobs that each ask is filled with
	jobWords       = 6   // the length of the longest job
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
	for _, s := range shapes {
		names = append(names, s.Name)
	}
	examples := slices.Concat(written(shapes, ordinary), composed(shapes))
	m, err := Train(names, examples)
	if err != nil {
		return nil, err
	}
	forms, err := mph.Build(formsOf(examples))
	if err != nil {
		return nil, err
	}
	usage, err := count(shapes, ordinary)
	return &Derived{table.Lexicon{Model: m, Doubt: doubt(&m, ordinary), Forms: forms}, usage}, err
}

// written returns the lexicon's text as it stands.
func written(shapes []lexicon.Shape, ordinary []string) []Example {
	var examples []Example
	add := func(texts []string, e Example) {
		for _, e.Text = range texts {
			examples = append(examples, e)
		}
	}
	for i, s := range shapes {
		add(s.Says, Example{Class: table.FirstShape + i, Weight: 1})
		add(slices.Concat(s.Cues, s.Names, s.About), Example{Class: table.FirstShape + i, Weight: cueWeight, Topic: true})
	}
	add(ordinary, Example{Class: table.Ordinary, Weight: ordinaryWeight})
	add(lexicon.Requests(), Example{Class: table.Work, Weight: 1})
	return examples
}

// composed puts topics into frames and jobs into asks. Without the first a topic alone would sound
// like work, and without the second "can we ..." would sound ordinary whatever followed.
func composed(shapes []lexicon.Shape) []Example {
	random := rand.New(rand.NewPCG(5, 6))
	var examples, jobs []Example
	for _, frame := range lexicon.Frames() {
		for range frameUses {
			cues := shapes[random.IntN(len(shapes))].Cues
			topic := cues[random.IntN(min(len(cues), frameTopics))]
			examples = append(examples, Example{Text: strings.Replace(frame, "{topic}", topic, 1), Class: table.Ordinary, Weight: 1, Given: topic})
		}
	}
	for _, e := range written(shapes, nil) {
		if verb, _, _ := strings.Cut(e.Text, " "); e.Class >= table.FirstShape && !e.Topic && strings.Count(e.Text, " ") < jobWords && commonVerb(verb) {
			jobs = append(jobs, e)
		}
	}
	for _, ask := range lexicon.Asks() {
		for range askUses {
			job := jobs[random.IntN(len(jobs))]
			job.Text = strings.Replace(ask, "{job}", job.Text, 1)
			examples = append(examples, job)
		}
	}
	return examples
}

func commonVerb(word string) bool {
	switch word {
	case "add", "write", "review", "refactor", "simplify", "debug", "investigate", "find", "document", "update", "design", "audit", "build", "set":
		return true
	}
	return false
}

// doubt counts the ordinary turns that come near to sounding like each shape. People mention tests
// all day and Kubernetes seldom, so the first takes a plainer request.
func doubt(m *table.Model, ordinary []string) []int32 {
	var reader terms.Reader
	var classifier shape.Classifier
	near := make([]float64, len(m.Classes))
	for _, turn := range ordinary {
		if reading := classifier.Read(m, reader.Read(turn)); reading.Work > -1 {
			for _, g := range reading.Shapes {
				near[g.Class] += g.P
			}
		}
	}
	doubts := make([]int32, len(near))
	for class, n := range near {
		doubts[class] = int32(math.Round(shape.Unit * math.Log1p(n)))
	}
	return doubts
}

// formsOf lists the stems of the words that the text has more than once.
func formsOf(examples []Example) []mph.Record {
	uses := map[string]int{}
	for _, example := range examples {
		for s := token.Scan(example.Text); s.Next(); {
			if token.Costly(s.Word()) {
				uses[strings.Clone(s.Word())]++
			}
		}
	}
	var forms []mph.Record
	for word, n := range uses {
		if n > 1 {
			forms = append(forms, mph.Record{Key: word, Value: terms.PackForm(word, token.Stem(word)), Uses: n})
		}
	}
	return forms
}
