// Package bind ties each task shape to the entries of a catalog that really fit it, or to none.
//
// An entry fits when it is named like the shape's ideal specialist, is described in the shape's
// words, and its description reads as that shape to the lexicon. An entry whose name adds a subject
// that the shape does not have (a Python testing skill, for tests in general) is narrow: it is
// bound weakly, and comes first only when the prompt names that subject too.
package bind

import (
	"cmp"
	"math"
	"slices"

	"deputy/hook/shape"
	"deputy/hook/terms"
)

// Entry is what is known of a specialist.
type Entry struct {
	ID      int
	Name    string // without its plugin
	Summary string
	Agent   bool
	Copies  int // how many more plugins ship it
}

// Fit is how well an entry suits a shape, from 0 to 1.
type Fit struct {
	ID    int
	Value float64
}

const (
	leastLikeness = 0.03 // below this an entry is not even considered for a shape
	leastFit      = 0.25
	maxBound      = 16 // entries for one shape
)

// Bind returns the entries that fit each shape, best first. Breadth orders a shape's entries, but
// the first always gets the best fit among them: a shape is no less bound for having only skills.
func (b *Binder) Bind(entries []Entry) map[string][]Fit {
	bound, best := map[string][]Fit{}, map[string]float64{}
	var reader terms.Reader
	var classifier shape.Classifier
	reader.Forms[0] = &b.lexicon.Forms
	for _, e := range entries {
		heard := classifier.Read(&b.lexicon.Model, reader.Read(e.Name+" "+e.Summary[:min(len(e.Summary), 400)]))
		name := b.stems(e.Name)
		for i, likeness := range b.likeness(name, b.stems(e.Summary)) {
			if likeness < leastLikeness {
				continue
			}
			if fit, key := b.fit(i, name, likeness, heard), b.shapes[i].name; fit >= leastFit {
				bound[key], best[key] = append(bound[key], Fit{e.ID, fit * breadth(e)}), max(best[key], fit)
			}
		}
	}
	for key, fits := range bound {
		slices.SortStableFunc(fits, func(a, b Fit) int { return cmp.Compare(b.Value, a.Value) })
		bound[key] = fits[:min(len(fits), maxBound)]
		for i, scale := 0, best[key]/fits[0].Value; i < len(bound[key]); i++ {
			fits[i].Value *= scale
		}
	}
	return bound
}

// breadth favours the entries likely to suit any request of a shape: an agent, which owns a field
// where a skill has one method, and one that several plugins rely on.
func breadth(e Entry) float64 {
	shared := 1 - 0.3/float64(1+e.Copies)
	if e.Agent {
		return shared
	}
	return 0.87 * shared
}

// likeness returns the cosine between an entry's words and each shape's. Words count less the
// later they come: a description says first what the entry is, and then what else it touches.
func (b *Binder) likeness(name, summary []string) []float64 {
	dots, norm := make([]float64, len(b.shapes)), 0.0
	for i, word := range slices.Concat(name, summary) {
		weight := 2.0
		if i >= len(name) {
			weight = 1 / (1 + float64(i-len(name))/20)
		}
		rarity := b.rarity(word)
		norm += weight * rarity * weight * rarity
		for _, u := range b.uses[word] {
			dots[u.shape] += weight * rarity * u.weight * rarity
		}
	}
	for i := range dots {
		if dots[i] > 0 {
			dots[i] /= math.Sqrt(norm) * b.shapes[i].norm
		}
	}
	return dots
}

// fit weighs three signs that an entry suits the i-th shape, and discounts a narrow entry.
func (b *Binder) fit(i int, name []string, likeness float64, heard shape.Reading) float64 {
	named, described, read := 0.0, min(1, likeness/0.3), 0.0
	for rank, ideal := range b.shapes[i].names {
		same := b.overlap(name, ideal)
		named = max(named, same*same*same/(1+0.07*float64(rank)))
	}
	if len(b.shapes[i].names) == 1 { // the user's own shape, which has only its description to go by
		named = max(named, described)
	}
	for _, g := range heard.Shapes {
		if b.lexicon.Model.Classes[g.Class] == b.shapes[i].name {
			read = g.P
		}
	}
	return min(1, 0.61*named+0.3*described+0.22*read) * (0.4 + 0.6*b.coverage(name, i))
}

// coverage is the share of a name that the i-th shape is described with.
func (b *Binder) coverage(name []string, i int) float64 {
	covered, all := 0.0, 1e-9
	for _, word := range name {
		all += b.rarity(word)
		covered += b.rarity(word) * min(1, 1.2*b.weight(word, i))
	}
	return covered / all
}

// overlap is the Dice coefficient of two names, each word weighted by its rarity.
func (b *Binder) overlap(x, y []string) float64 {
	shared, all := 0.0, 0.0
	for _, word := range x {
		if slices.Contains(y, word) {
			shared += 2 * b.rarity(word)
		}
	}
	if shared == 0 {
		return 0
	}
	for _, word := range slices.Concat(x, y) {
		all += b.rarity(word)
	}
	return shared / all
}
