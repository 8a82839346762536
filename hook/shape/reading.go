package shape

import (
	"cmp"
	"math"
	"slices"

	"deputy/hook/table"
)

// Unit is the stored value of a weight or a bias of 1.
const Unit = 4

// Norm scales the summed weights of n terms, so that length alone decides nothing.
func Norm(n int) float64 { return 1 / math.Sqrt(float64(n+4)) }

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

// Judge turns each class's summed weights over n terms into a reading. The odds of work are the
// mean of two opinions: the Work class's, and that of the shapes against the Ordinary class.
func Judge(m *table.Model, sums []int32, n int) Reading {
	norm := Norm(n)
	logit := func(class int) float64 { return (float64(m.Bias[class]) + norm*float64(sums[class])) / Unit }
	var r Reading
	classes := leaders(sums, int32(negligible*Unit/norm))
	highest, shapes := logit(classes[0]), 0.0
	var odds [len(classes)]float64
	for i, class := range classes {
		if class != 0 {
			odds[i] = math.Exp(logit(class) - highest)
			shapes += odds[i]
		}
	}
	r.Work = (logit(table.Work) + highest + math.Log(shapes) - logit(table.Ordinary)) / 2
	all := shapes + float64(len(sums)-table.FirstShape-1)*math.Exp(-highest) // with the shapes that no word speaks for
	for i := range r.Shapes {
		r.Shapes[i] = Guess{classes[i], odds[i] / all}
	}
	return r
}

// negligible is how far below the best logit a shape's odds no longer matter.
const negligible = 5

// leaders returns the shapes with the highest sums, within a span of the best and padded with
// zeros. Shapes have no bias, and the rest count for next to nothing.
func leaders(sums []int32, span int32) (top [6]int) {
	top[0] = table.FirstShape
	floor := max(0, slices.Max(sums[table.FirstShape:])-span)
	for class := table.FirstShape + 1; class < len(sums); class++ {
		if sums[class] <= floor {
			continue
		}
		at := len(top) - 1
		for ; at > 0 && (top[at-1] == 0 || sums[top[at-1]] < sums[class]); at-- {
			top[at] = top[at-1]
		}
		if top[at] = class; top[len(top)-1] != 0 {
			floor = sums[top[len(top)-1]]
		}
	}
	return top
}

// Request is the sentence that most clearly asks for work. Context dilutes such a sentence, so it
// may speak for the whole text.
type Request Reading

// A sentence counts only if it has this many terms, and must beat the whole text by this margin:
// a long prompt would otherwise get a draw for each of its sentences.
const (
	minSentence    = 5
	sentenceMargin = 1
)

// NoRequest stands before the first sentence.
func NoRequest() Request { return Request{Work: math.Inf(-1)} }

// Or returns the clearer of a request and the next sentence, whose n terms have the given sums.
func (r Request) Or(m *table.Model, sums []int32, n int) Request {
	if n < minSentence {
		return r
	}
	next := Judge(m, sums, n)
	if next.Work -= sentenceMargin; next.Work > r.Work {
		return Request(next)
	}
	return r
}

// Within returns the reading of the whole text, unless the request is clearer. Then the request
// decides on work, and its context has an equal vote on the shape.
func (r Request) Within(whole Reading) Reading {
	if r.Work <= whole.Work {
		return whole
	}
	votes := append(make([]Guess, 0, 6), r.Shapes[:]...)
	for _, g := range whole.Shapes {
		if i := slices.IndexFunc(votes, func(v Guess) bool { return v.Class == g.Class }); i >= 0 {
			votes[i].P += g.P
		} else {
			votes = append(votes, g)
		}
	}
	slices.SortStableFunc(votes, func(a, b Guess) int { return cmp.Compare(b.P, a.P) })
	for i := range r.Shapes {
		r.Shapes[i] = Guess{votes[i].Class, votes[i].P / 2}
	}
	return Reading(r)
}
