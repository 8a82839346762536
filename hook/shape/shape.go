// Package shape applies a linear model to a prompt's terms. It answers two questions apart: is
// specialist work being asked for, and of which shape?
package shape

import (
	"cmp"
	"math"
	"slices"

	"deputy/hook/index"
	"deputy/hook/table"
	"deputy/hook/terms"
	"deputy/hook/tune"
)

// Unit is the stored value of a weight or a bias of 1.
const Unit = 4

// Norm scales the summed weights of n terms, so that length alone decides nothing.
func Norm(n int) float64 { return math.Pow(float64(n)+NormC, -NormP) * math.Pow(16, NormP-0.5) }

var NormC, NormP = 4.0, 0.5

// Guess is a shape with its probability, given that work is being asked for.
type Guess struct {
	Class int
	P     float64
}

// Reading is what a model makes of a text.
type Reading struct {
	Work   float64  // the log-odds that specialist work is being asked for
	Shapes [3]Guess // likeliest first
}

// Classifier reads one text after another, reusing its memory.
type Classifier struct {
	sums     []int32
	postings []index.Postings
}

// A sentence is read alone only if it has this many terms, and must beat the whole text by this
// margin: a long prompt would otherwise get a draw for each of its sentences.
const (
	minSentence    = 5
	sentenceMargin = 1.5
)

// Read classifies the person's own words. Context dilutes the one sentence that asks for work, so
// each sentence is also read alone, and the clearest request among them counts.
func (c *Classifier) Read(m *table.Model, ts []terms.Term) Reading {
	c.postings = slices.Grow(c.postings[:0], len(ts))[:len(ts)]
	for i := range ts {
		c.postings[i] = ""
		if t := &ts[i]; t.Role == terms.Said {
			c.postings[i] = index.Postings(index.Find(&m.Terms, t.Key, t.Hash))
		}
	}
	whole, _ := c.read(m, ts, c.postings, false)
	best := whole
	for start, end := 0, 0; start < len(ts); start = end {
		for end < len(ts) && ts[end].Sentence == ts[start].Sentence {
			end++
		}
		if end-start == len(ts) || end-start < minSentence {
			continue
		}
		alone, n := c.read(m, ts[start:end], c.postings[start:end], true)
		if alone.Work -= tune.P("margin", 1); n >= minSentence && alone.Work > best.Work {
			best = alone
		}
	}
	return blend(best, whole)
}

func (c *Classifier) read(m *table.Model, ts []terms.Term, postings []index.Postings, repeats bool) (Reading, int) {
	c.sums = slices.Grow(c.sums[:0], len(m.Bias))[:len(m.Bias)]
	clear(c.sums)
	n := 0
	for i := range ts {
		if ts[i].Role == terms.Said && (repeats || !ts[i].Repeat) {
			postings[i].AddTo(c.sums, 1)
			n++
		}
	}
	return Judge(m, c.sums, n), n
}

// Judge turns each class's summed weights over n terms into a reading.
func Judge(m *table.Model, sums []int32, n int) Reading {
	norm := Norm(n)
	logit := func(class int) float64 { return (float64(m.Bias[class]) + norm*float64(sums[class])) / Unit }
	var top [6]Guess // P holds logits until they are normalised; the rest count for next to nothing
	for i := range top {
		top[i].P = math.Inf(-1)
	}
	for class := table.FirstShape; class < len(sums); class++ {
		if sums[class] <= 0 && class > table.FirstShape {
			continue
		}
		at, score := len(top), logit(class)
		for ; at > 0 && score > top[at-1].P; at-- {
			if at < len(top) {
				top[at] = top[at-1]
			}
		}
		if at < len(top) {
			top[at] = Guess{class, score}
		}
	}
	mix := tune.P("mix", 0.5)
	highest, total := top[0].P, 0.0
	for i := range top {
		top[i].P = math.Exp(top[i].P - highest)
		total += top[i].P
	}
	r := Reading{Work: mix*logit(table.Work) + (1-mix)*(highest+math.Log(total)-logit(table.Ordinary))}
	sharp := tune.P("sharp", 1)
	total = tune.P("rest", 190) * math.Exp(-highest*sharp) // the shapes that no word speaks for
	for i := range top {
		top[i].P = math.Pow(top[i].P, sharp)
		total += top[i].P
	}
	for i := range r.Shapes {
		r.Shapes[i] = Guess{top[i].Class, top[i].P / total}
	}
	return r
}

// blend keeps the request's verdict on work, and lets its context vote on the shape.
func blend(request, whole Reading) Reading {
	if request == whole {
		return whole
	}
	votes := append(make([]Guess, 0, 6), request.Shapes[:]...)
	for _, g := range whole.Shapes {
		if i := slices.IndexFunc(votes, func(v Guess) bool { return v.Class == g.Class }); i >= 0 {
			votes[i].P += g.P
		} else {
			votes = append(votes, g)
		}
	}
	slices.SortStableFunc(votes, func(a, b Guess) int { return cmp.Compare(b.P, a.P) })
	for i := range request.Shapes {
		request.Shapes[i] = Guess{votes[i].Class, votes[i].P / 2}
	}
	return request
}
