package router

import (
	"math"

	"deputy/hook/index"
	"deputy/hook/table"
	"deputy/hook/terms"
)

// How many times a term counts towards an entry, by its role.
const (
	saidTimes   = 8
	quotedTimes = 3
)

// Overlap is what a text's own words share with an index.
type Overlap struct {
	Best     float64 // the best document's share, before it is measured against the index's noise
	points   int32   // that document's score
	perPoint float64 // what one point of a score is worth; a long text collects points by chance
	words    float64
}

// Share leaves in scores, one for each document, what it shares with the person's own words. The
// compiler finds an index's noise by asking it about ordinary turns.
func Share(dict *table.Dict, ts []terms.Term, scores []int32) Overlap {
	clear(scores)
	best, words, topics := int32(0), 0, 0
	for i := range ts {
		t := &ts[i]
		counts := t.Role == terms.Said && t.Topic && !t.Repeat
		if counts {
			best = max(best, index.Postings(index.Find(dict, t.Key, t.Hash)).AddTo(scores, saidTimes))
		}
		if t.Role == terms.Said && !t.Phrase {
			if words++; counts {
				topics++
			}
		}
	}
	perPoint := 1 / (saidTimes * math.Sqrt(float64(topics+4)))
	return Overlap{float64(best) * perPoint, best, perPoint, float64(words)}
}

// addQuoted lets quotations and pasted text help to rank. It returns the highest score that it changed.
func addQuoted(dict *table.Dict, ts []terms.Term, scores []int32) (best int32) {
	for i := range ts {
		if t := &ts[i]; t.Role == terms.Quoted {
			best = max(best, index.Postings(index.Find(dict, t.Key, t.Hash)).AddTo(scores, quotedTimes))
		}
	}
	return best
}
