// Package shape applies a linear model to a prompt's terms. It answers two questions apart: is
// specialist work being asked for, and of which shape?
package shape

import (
	"slices"

	"deputy/hook/index"
	"deputy/hook/table"
	"deputy/hook/terms"
)

// Classifier reads one text after another, reusing its memory.
type Classifier struct {
	whole, sentence []int32 // each class's summed weights
}

// Read classifies the person's own words: all of them, and each sentence alone.
func (c *Classifier) Read(m *table.Model, ts []terms.Term) Reading {
	classes := len(m.Bias)
	sums := slices.Grow(c.whole[:0], 2*classes)[:2*classes]
	clear(sums)
	c.whole, c.sentence = sums[:classes], sums[classes:]
	request, total := NoRequest(), 0
	for sentence := range terms.Sentences(ts) {
		several, n := len(sentence) < len(ts), 0
		for i := range sentence {
			t := &sentence[i]
			if t.Role != terms.Said {
				continue
			}
			postings := index.Postings(index.Find(&m.Terms, t.Key, t.Hash))
			if n++; several {
				postings.AddTo(c.sentence, 1)
			}
			if !t.Repeat {
				postings.AddTo(c.whole, 1)
				total++
			}
		}
		if several {
			request = request.Or(m, c.sentence, n)
			clear(c.sentence)
		}
	}
	return request.Within(Judge(m, c.whole, total))
}
