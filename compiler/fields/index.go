package fields

import (
	"cmp"
	"math"
	"slices"

	"deputy/compiler/mph"
	"deputy/hook/index"
	"deputy/hook/table"
)

// Posting is one document's weight for one term.
type Posting struct {
	Document int
	Weight   int8
}

// Weights holds the postings of each term, in the order of the documents.
type Weights map[string][]Posting

const (
	unseen      = 10 // documents assumed beyond those given, so that rarity means something among a few
	leastWeight = 4  // a lighter posting is not worth its place
	maxPostings = 96 // a term keeps its strongest documents, which bounds the work on a prompt
)

// Scheme says what a term is worth.
type Scheme struct {
	term   func(key string, phrase bool) float64 // apart from its rarity among the documents
	weight func(inDocument float64) float64
}

// Specialists favours what an entry is named and described by, and discounts the words of
// ordinary conversation. Common gives the share of ordinary turns that have a term.
func Specialists(common func(key string) float64) Scheme {
	return Scheme{
		term: func(key string, phrase bool) float64 {
			worth := 28 / math.Sqrt(1+150*common(key))
			if phrase {
				return 0.7 * worth
			}
			return worth
		},
		weight: func(w float64) float64 { return w },
	}
}

// Notes counts a word wherever it stands, a little more in a title: a note answers with its body.
// Rarity says, from 0 to 1, how seldom any prompt has a term.
func Notes(rarity func(key string) float64) Scheme {
	return Scheme{
		term: func(key string, phrase bool) float64 {
			if phrase {
				return 20 * rarity(key)
			}
			return 50 * rarity(key)
		},
		weight: func(w float64) float64 { return math.Pow(w, 0.3) },
	}
}

// Weigh scores each document's terms by a scheme and by their rarity among the documents (IDF).
// A nil document is left out.
func (a *Analyser) Weigh(documents []*Document, scheme Scheme) Weights {
	type entry struct {
		document int32
		weight   float32
	}
	holders, n := map[term][]entry{}, 0.0
	for i, d := range documents {
		if d == nil {
			continue
		}
		n++
		for _, s := range d.terms {
			holders[s.term] = append(holders[s.term], entry{int32(i), s.weight})
		}
	}
	weights := make(Weights, len(holders))
	rarest := math.Log(1 + (n+unseen)/1.5)
	for t, held := range holders {
		key := a.key(t)
		// A document that only mentions a term in passing makes it less common than one about it.
		spread := 0.0
		for _, h := range held {
			spread += min(1, float64(h.weight))
		}
		worth := math.Log(1+(n+unseen)/(spread+0.5)) / rarest * scheme.term(key, t.phrase())
		var postings []Posting
		for _, h := range held {
			if w := math.Round(worth * scheme.weight(float64(h.weight))); w >= leastWeight {
				postings = append(postings, Posting{int(h.document), int8(min(w, math.MaxInt8))})
			}
		}
		if len(postings) > maxPostings {
			slices.SortStableFunc(postings, func(a, b Posting) int { return cmp.Compare(b.Weight, a.Weight) })
			postings = postings[:maxPostings]
			slices.SortFunc(postings, func(a, b Posting) int { return a.Document - b.Document })
		}
		if postings != nil {
			weights[key] = postings
		}
	}
	return weights
}

// Pack builds the dictionary that the hook reads. Uses says how often people type a term.
func (w Weights) Pack(uses func(key string) int) (table.Dict, error) {
	records := make([]mph.Record, 0, len(w))
	var packed []byte
	for key, postings := range w {
		packed = packed[:0]
		for _, p := range postings {
			packed = index.AppendPosting(packed, p.Document, p.Weight)
		}
		records = append(records, mph.Record{Key: key, Value: string(packed), Uses: uses(key)})
	}
	return mph.Build(records)
}
