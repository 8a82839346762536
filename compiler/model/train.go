// Package model derives a table.Model from labelled text.
//
// It fits two logistic regressions over the same terms: a softmax over the shapes and the ordinary
// turn, and a yes-or-no model of whether work is being asked for. A term gets a weight only for the
// shapes it was seen with, and weights too small to matter are dropped, which keeps the table small.
package model

import (
	"math"
	"math/rand/v2"
	"slices"
	"strings"

	"deputy/compiler/mph"
	"deputy/hook/index"
	"deputy/hook/shape"
	"deputy/hook/table"
	"deputy/hook/terms"
	"deputy/hook/tune"
)

// Example is a text with its class.
type Example struct {
	Text   string
	Class  int     // table.Ordinary, a shape from table.FirstShape on, or table.Work for work of no known shape
	Weight float64 // how much it counts; 1 for a prompt
	Given  string  // a part of Text that counts as it is, and learns nothing here
	Topic  bool    // it names the topic but asks for nothing, so it says nothing about Work
}

type weight struct {
	class         int
	value, moment float64
	seen          float64 // how much of the class's text has the term
}

type feature struct {
	key     string
	count   int
	topic   bool
	phrase  bool
	weights []weight
}

type sample struct {
	Example
	features []*feature
	given    []*feature
}

type trainer struct {
	features map[string]*feature
	samples  []sample
	bias     []weight
	random   *rand.Rand
	errors   []float64
	kept     []*feature
}

// Train fits a model. Shapes names the classes from table.FirstShape on. Equal input gives an
// equal model.
func Train(shapes []string, examples []Example) (table.Model, error) {
	classes := append([]string{"ordinary", "work"}, shapes...)
	t := trainer{
		features: map[string]*feature{}, bias: make([]weight, len(classes)),
		errors: make([]float64, len(classes)), random: rand.New(rand.NewPCG(1, 2)),
	}
	t.read(examples)
	t.guess()
	t.fit(int(tune.P("epochs", 6)))
	t.prune()
	t.fit(int(tune.P("epochs2", 4)))
	t.prune()
	return t.pack(classes)
}

func (t *trainer) read(examples []Example) {
	var reader terms.Reader
	for _, example := range examples {
		s := sample{Example: example}
		var given []string
		for _, term := range reader.Read(example.Given) {
			if term.Topic {
				given = append(given, strings.Clone(term.Key))
			}
		}
		for _, term := range reader.Read(example.Text) {
			if f := t.features[term.Key]; f != nil && slices.Contains(given, term.Key) {
				s.given = append(s.given, f)
			} else if term.Role == terms.Said && !term.Repeat && (term.Topic || !example.Topic) {
				s.features = append(s.features, t.see(term, example))
			}
		}
		t.samples = append(t.samples, s)
	}
	for _, f := range t.features {
		if f.phrase && f.count < int(tune.P("minPhrase", 2)) {
			f.weights = nil
		}
	}
}

func (t *trainer) see(term terms.Term, e Example) *feature {
	f := t.features[term.Key]
	if f == nil {
		f = &feature{key: strings.Clone(term.Key), topic: term.Topic, phrase: term.Phrase}
		f.weights = []weight{{class: table.Ordinary}, {class: table.Work}}
		t.features[f.key] = f
	}
	f.count++
	n := 1.0
	if e.Topic {
		f.count++
		if n = tune.P("cueN", 4); strings.Count(e.Text, " ") > 0 && !f.phrase {
			n = tune.P("cueN2", 0.7)
		}
	}
	at := slices.IndexFunc(f.weights, func(w weight) bool { return w.class == e.Class })
	if at < 0 && (f.topic || f.phrase && tune.P("glueShape", 1) > 0) {
		at, f.weights = len(f.weights), append(f.weights, weight{class: e.Class})
	}
	if at >= 0 && e.Class != table.Work {
		f.weights[at].seen += n
	}
	if e.Class != table.Ordinary {
		f.weights[table.Work].seen += n
	}
	return f
}

// guess starts each topic word at its naive Bayes weight.
func (t *trainer) guess() {
	P := tune.P
	sizes := make([]float64, len(t.bias))
	for _, s := range t.samples {
		if !s.Topic {
			if s.Class != table.Work {
				sizes[s.Class]++
			}
			if s.Class != table.Ordinary {
				sizes[table.Work]++
			}
		}
	}
	for _, f := range t.features {
		if !f.topic || f.weights == nil {
			continue
		}
		scale := 1.0
		if f.phrase {
			scale = P("nbPhrase", 0.3)
		}
		ordinary, work := f.weights[table.Ordinary].seen, f.weights[table.Work].seen
		purest := 0.0
		for i := table.FirstShape; i < len(f.weights); i++ {
			w := &f.weights[i]
			share := w.seen * math.Pow(45/max(sizes[w.class], 30), P("nbSize", 0.5)) / (work + ordinary*P("nbOrd", 1) + P("nbK", 3))
			w.value = scale * P("nb", 3) * math.Log(1+P("nbMu", 100)*share)
			purest = max(purest, share)
		}
		a := P("nbA", 1)
		f.weights[table.Work].value = scale * (P("nbWork", 3)*math.Log((work*sizes[table.Ordinary]/sizes[table.Work]+a)/(ordinary+a)) + P("nbPure", 4)*purest)
	}
}

func (t *trainer) fit(epochs int) {
	for range epochs {
		for _, i := range t.random.Perm(len(t.samples)) {
			t.step(&t.samples[i])
		}
	}
}

// step learns from one sample by AdaGrad. It hides some terms at random, so that every term of a
// shape earns a weight and not only its clearest.
func (t *trainer) step(s *sample) {
	t.kept = t.kept[:0]
	dropout := tune.P("dropout", 0.35)
	for _, f := range s.features {
		if s.Topic && len(s.features) < 4 || t.random.Float64() >= dropout {
			t.kept = append(t.kept, f)
		}
	}
	learning := len(t.kept)
	t.kept = append(t.kept, s.given...)
	norm := shape.Norm(len(t.kept))
	if s.Topic {
		norm = shape.Norm(len(t.kept) + int(tune.P("cuePad", 8)))
	}
	t.predict(s, norm)
	rate, eps, decay := tune.P("rate", 2), tune.P("eps", 0.01), tune.P("decay", 0.0)
	glue := tune.P("glueRate", 0.5)
	top := tune.P("topicRate", 1)
	phr := tune.P("phraseRate", 0.3)
	for _, f := range t.kept[:learning] {
		r := rate
		if !f.topic {
			r *= glue
		} else if f.phrase {
			r *= phr
		} else {
			r *= top
		}
		for i := range f.weights {
			w := &f.weights[i]
			w.learn(t.errors[w.class]*norm+decay*w.value/float64(f.count), r, eps)
		}
	}
	if !s.Topic {
		for class := range table.FirstShape {
			t.bias[class].learn(t.errors[class], 0.2, eps)
		}
	}
}

func (w *weight) learn(gradient, rate, eps float64) {
	w.moment += gradient * gradient
	w.value -= rate * gradient / math.Sqrt(w.moment+eps)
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
		work = 0
		if tune.P("topicOrd", 0) == 0 {
			scores[table.Ordinary] = math.Inf(-1)
		}
	}
	highest, total := slices.Max(scores), 0.0
	for class, score := range scores {
		scores[class] = math.Exp(score - highest)
		total += scores[class]
	}
	shapes := total - scores[table.Ordinary]
	for class := range scores {
		if s.Class == table.Work && class != table.Ordinary { // any shape would be right
			scores[class] *= s.Weight * (1/total - 1/(shapes+1e-9))
		} else {
			scores[class] *= s.Weight / total
		}
	}
	scores[s.Class] -= s.Weight
	scores[table.Work] = work * s.Weight
}

func (t *trainer) prune() {
	least, leastW := tune.P("least", 1), tune.P("leastW", 1)
	for _, f := range t.features {
		f.weights = slices.DeleteFunc(f.weights, func(w weight) bool {
			if w.class < table.FirstShape {
				return math.Abs(w.value) < leastW
			}
			return w.value < least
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
			records = append(records, mph.Record{Key: key, Value: string(postings)})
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
