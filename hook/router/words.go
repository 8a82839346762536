package router

import (
	"math"
	"slices"

	"deputy/hook/index"
	"deputy/hook/table"
	"deputy/hook/terms"
)

// How many times a term counts towards an entry, by its role.
const (
	saidTimes   = 8
	quotedTimes = 3
)

// Evidence is the best document's share in a text's own words, before it is measured against the
// index's noise. The compiler finds that noise by asking about ordinary turns. Scores, one for
// each document, is left with their sums.
func Evidence(dict *table.Dict, ts []terms.Term, scores []int32) float64 {
	clear(scores)
	add(dict, ts, terms.Said, saidTimes, scores)
	return float64(slices.Max(scores)) * perPoint(ts)
}

func add(dict *table.Dict, ts []terms.Term, role terms.Role, times int32, scores []int32) {
	for i := range ts {
		if t := &ts[i]; t.Topic && t.Role == role && !t.Repeat {
			index.Postings(index.Find(dict, t.Key, t.Hash)).AddTo(scores, times)
		}
	}
}

// perPoint is what one point of a sum is worth. A long text collects points by chance.
func perPoint(ts []terms.Term) float64 {
	topics, _ := length(ts)
	return 1 / (saidTimes * math.Sqrt(topics+4))
}

// length counts the person's own words: the distinct topic words, and all.
func length(ts []terms.Term) (topics, all float64) {
	for i := range ts {
		if t := &ts[i]; t.Role == terms.Said && !t.Phrase {
			if all++; t.Topic && !t.Repeat {
				topics++
			}
		}
	}
	return topics, all
}
