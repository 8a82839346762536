package fields

import (
	"cmp"
	"math"
	"slices"

	"deputy/compiler/mph"
	"deputy/hook/index"
	"deputy/hook/table"
	"deputy/hook/tune"
)

// Posting is one document's weight for one term.
type Posting struct {
	Document int
	Weight   int8
}

// Weights holds the postings of each term, in the order of the documents.
type Weights map[string][]Posting

// Weigh scores each document's terms by their rarity among the documents and in conversation.
// Common says in what share of ordinary turns a term occurs. A nil document is left out.
func (a *Analyser) Weigh(documents []*Document, common map[string]float64) Weights {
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
	P := tune.P
	weights := make(Weights, len(holders))
	phraseW, talk, talkPow, least, maxPostings, prior, unit, idfPow := P("phraseW", 0.7), P("talk", 100), P("talkPow", 0.5), P("leastP", 4), int(P("maxPost", 96)), P("prior", 10), P("unit", 28), P("idfPow", 1)
	soft := P("soft", 1)
	for t, held := range holders {
		key := a.key(t)
		// A document that only mentions a term in passing makes it less common than one about it.
		spread := 0.0
		for _, h := range held {
			spread += min(1, float64(h.weight)*soft)
		}
		rarity := math.Pow(math.Log(1+(n+prior)/(spread+0.5))/math.Log(1+(n+prior)/1.5), idfPow) * math.Pow(1+talk*common[key], -talkPow)
		if t.phrase() {
			rarity *= phraseW
		}
		var postings []Posting
		for _, h := range held {
			if w := math.Round(unit * rarity * float64(h.weight)); w >= least {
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

// Pack builds the dictionary that the hook reads.
func (w Weights) Pack() (table.Dict, error) {
	records := make([]mph.Record, 0, len(w))
	var packed []byte
	for key, postings := range w {
		packed = packed[:0]
		for _, p := range postings {
			packed = index.AppendPosting(packed, p.Document, p.Weight)
		}
		records = append(records, mph.Record{Key: key, Value: string(packed)})
	}
	return mph.Build(records)
}
