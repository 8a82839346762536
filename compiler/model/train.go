// Package model derives a table.Model from labelled text.
//
// It fits two logistic regressions over the same terms: a softmax over the shapes and the ordinary
// turn, and a yes-or-no model of whether work is being asked for. Weights start at their naive
// Bayes values, which is all that a rare word will ever get, and gradient steps correct them.
// A term has a weight only for the shapes that it was seen with, and weights too small to matter
// are dropped, which keeps the table small.
package model

import (
	"math"
	"math/rand/v2"
	"slices"

	"deputy/compiler/mph"
	"deputy/hook/index"
	"deputy/hook/shape"
	"deputy/hook/table"
)

// Example is a text with its class.
type Example struct {
	Text   string
	Class  int     // table.Ordinary, a shape from table.FirstShape on, or table.Work for work of no known shape
	Weight float64 // how much it counts; 1 for a prompt
	Topic  bool    // it names a subject and asks for nothing, so it only tells shapes apart
	Given  string  // a part of Text whose weights count here but are left as they are
}

const (
	epochs      = 6
	finalEpochs = 4    // after pruning, so that the weights that are left take up the slack
	dropout     = 0.35 // the share of terms hidden in a step, so that not only the clearest earn weight
	topicPad    = 8    // a cue is weighed as if it stood in a prompt with this many more terms
	leastWeight = 1
)

// Learning rates. Phrases and stop words are easier to overfit than topic words.
const (
	wordRate   = 2
	glueRate   = 1
	phraseRate = 0.6
	biasRate   = 0.2
)

type trainer struct {
	*corpus
	bias   []weight
	random *rand.Rand
	errors []float64
	kept   []*feature
}

// Train fits a model. Shapes names the classes from table.FirstShape on. Equal input gives an
// equal model.
func Train(shapes []string, examples []Example) (table.Model, error) {
	classes := append([]string{"ordinary", "work"}, shapes...)
	t := trainer{
		corpus: read(examples, len(classes)), bias: make([]weight, len(classes)),
		errors: make([]float64, len(classes)), random: rand.New(rand.NewPCG(1, 2)),
	}
	for _, n := range []int{epochs, finalEpochs} {
		for range n {
			for _, i := range t.random.Perm(len(t.samples)) {
				t.step(&t.samples[i])
			}
		}
		t.prune()
	}
	return t.pack(classes)
}

// step learns from one sample.
func (t *trainer) step(s *sample) {
	t.kept = t.kept[:0]
	for _, f := range s.features {
		if s.Topic && len(s.features) < 4 || t.random.Float64() >= dropout {
			t.kept = append(t.kept, f)
		}
	}
	learning := len(t.kept)
	t.kept = append(t.kept, s.given...)
	norm := shape.Norm(len(t.kept))
	if s.Topic {
		norm = shape.Norm(len(t.kept) + topicPad)
	}
	t.predict(s, norm)
	for _, f := range t.kept[:learning] {
		for i := range f.weights {
			w := &f.weights[i]
			w.learn(t.errors[w.class]*norm, f.rate())
		}
	}
	if !s.Topic {
		for class := range table.FirstShape {
			t.bias[class].learn(t.errors[class], biasRate)
		}
	}
}

func (f *feature) rate() float64 {
	switch {
	case !f.topic:
		return glueRate
	case f.phrase:
		return phraseRate
	}
	return wordRate
}

// learn takes one step of AdaGrad.
func (w *weight) learn(gradient, rate float64) {
	w.moment += gradient * gradient
	w.value -= rate * gradient / math.Sqrt(w.moment+0.01)
}

// predict leaves in t.errors how far each class's probability is from the truth.
func (t *trainer) predict(s *sample, norm float64) {
	scores := t.errors
	for class := range scores {
		scores[class] = t.bias[class].value
	}
	for _, f := range t.kept {
		for _, w := range f.weights {
			scores[w.class] += w.value * norm
		}
	}
	work := 1 / (1 + math.Exp(-scores[table.Work]))
	if s.Class != table.Ordinary {
		work--
	}
	scores[table.Work] = math.Inf(-1)
	if s.Topic {
		work, scores[table.Ordinary] = 0, math.Inf(-1)
	}
	highest, total := slices.Max(scores), 0.0
	for class, score := range scores {
		scores[class] = math.Exp(score - highest)
		total += scores[class]
	}
	shapes := total - scores[table.Ordinary] + 1e-9
	for class := range scores {
		if s.Class == table.Work && class != table.Ordinary { // any shape would be right
			scores[class] *= s.Weight * (1/total - 1/shapes)
		} else {
			scores[class] *= s.Weight / total
		}
	}
	scores[s.Class] -= s.Weight
	scores[table.Work] = work * s.Weight
}

// prune drops the weights near zero, and those that speak against a shape.
func (t *trainer) prune() {
	for _, f := range t.features {
		f.weights = slices.DeleteFunc(f.weights, func(w weight) bool {
			return w.value < leastWeight && (w.class >= table.FirstShape || w.value > -leastWeight)
		})
	}
}

func (t *trainer) pack(classes []string) (table.Model, error) {
	var records []mph.Record
	for key, f := range t.features {
		var postings []byte
		for _, w := range f.weights {
			postings = index.AppendPosting(postings, w.class, int8(max(math.MinInt8, min(math.MaxInt8, math.Round(w.value*shape.Unit)))))
		}
		if postings != nil {
			records = append(records, mph.Record{Key: key, Value: string(postings), Uses: f.uses})
		}
	}
	m := table.Model{Classes: classes}
	for _, w := range t.bias {
		m.Bias = append(m.Bias, int32(math.Round(w.value*shape.Unit)))
	}
	var err error
	m.Terms, err = mph.Build(records)
	return m, err
}
