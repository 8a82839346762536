package model

import (
	"math"
	"slices"
	"strings"

	"deputy/hook/table"
	"deputy/hook/terms"
)

// corpus is a set of examples, read into the features that they share.
type corpus struct {
	features map[string]*feature
	samples  []sample
	sizes    []float64 // the prompts of each class
}

type sample struct {
	Example
	features, given []*feature
}

// feature is one term with its weights. The first two are for table.Ordinary and table.Work.
type feature struct {
	topic, phrase bool
	uses          int  // the prompts that have it
	cue           bool // it is a cue, or part of a short one
	weights       []weight
}

type weight struct {
	class         int
	seen          float64 // the sightings of the term in the class
	value, moment float64
}

// A cue counts as this many sightings, and one word of a longer cue as this many.
const (
	cueSightings  = 4
	partSightings = 0.7
)

func read(examples []Example, classes int) *corpus {
	c := &corpus{features: map[string]*feature{}, sizes: make([]float64, classes)}
	var reader, givenReader terms.Reader
	for _, e := range examples {
		s, given := sample{Example: e}, givenReader.Read(e.Given)
		for _, t := range reader.Read(e.Text) {
			isGiven := t.Topic && slices.ContainsFunc(given, func(g terms.Term) bool { return g.Key == t.Key })
			if f := c.features[t.Key]; f != nil && isGiven {
				s.given = append(s.given, f)
			} else if t.Role == terms.Said && !t.Repeat && (t.Topic || !e.Topic) {
				s.features = append(s.features, c.see(t, e))
			}
		}
		if c.samples = append(c.samples, s); !e.Topic {
			tally(e.Class, func(class int) { c.sizes[class]++ })
		}
	}
	for _, f := range c.features {
		if f.phrase && !f.cue && f.uses < 2 { // as likely chance as not, and there are very many
			f.weights = nil
		} else if f.topic {
			c.guess(f)
		}
	}
	return c
}

// tally calls count for a class, and for table.Work too if the class is a shape.
func tally(class int, count func(class int)) {
	if count(class); class >= table.FirstShape {
		count(table.Work)
	}
}

func (c *corpus) see(t terms.Term, e Example) *feature {
	f := c.features[t.Key]
	if f == nil {
		f = &feature{topic: t.Topic, phrase: t.Phrase, weights: []weight{{class: table.Ordinary}, {class: table.Work}}}
		c.features[strings.Clone(t.Key)] = f
	}
	if !e.Topic {
		f.uses++
	} else if strings.Count(e.Text, " ") < 4 {
		f.cue = true
	}
	sightings := 1.0
	if e.Topic && !t.Phrase && strings.Contains(e.Text, " ") {
		sightings = partSightings
	} else if e.Topic {
		sightings = cueSightings
	}
	tally(e.Class, func(class int) {
		if at := slices.IndexFunc(f.weights, func(w weight) bool { return w.class == class }); at >= 0 {
			f.weights[at].seen += sightings
		} else if f.topic || f.phrase { // a stop word alone points at no shape
			f.weights = append(f.weights, weight{class: class, seen: sightings})
		}
	})
	return f
}

// guess gives a topic term its naive Bayes weights. For a shape, that grows with the shape's share
// of the term's sightings, allowing in part for shapes with more text. For work, it is the log of
// how much commoner the term is in requests than in ordinary turns, and more if one shape owns it.
func (c *corpus) guess(f *feature) {
	const usualShape, unseen = 45, 3
	trust := 3.0
	if f.phrase { // its words have spoken already
		trust = 0.9
	}
	ordinary, work, purest := f.weights[table.Ordinary].seen, f.weights[table.Work].seen, 0.0
	for i := table.FirstShape; i < len(f.weights); i++ {
		w := &f.weights[i]
		share := w.seen * math.Sqrt(usualShape/max(c.sizes[w.class], 30)) / (work + ordinary + unseen)
		w.value, purest = trust*math.Log(1+100*share), max(purest, share)
	}
	odds := (work*c.sizes[table.Ordinary]/c.sizes[table.Work] + 1) / (ordinary + 1)
	f.weights[table.Work].value = trust * (math.Log(odds) + purest*4/3)
}
