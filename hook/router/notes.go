package router

import (
	"math"
	"slices"

	"deputy/hook/index"
	"deputy/hook/table"
	"deputy/hook/terms"
)

// notes keeps to its own index and scores, so that notes never disturb the ranking of specialists.
func (r *Router) notes(ts []terms.Term) []table.Path {
	notes := r.profile.Notes
	if notes == nil {
		return nil
	}
	scores := NoteScores(&notes.Index.Terms, len(notes.Paths), ts)
	floor := max(notes.Index.Noise, 0.75*slices.Max(scores))
	var paths []table.Path
	for len(paths) < maxNamed {
		id := slices.Index(scores, slices.Max(scores))
		if scores[id] < floor {
			break
		}
		paths, scores[id] = append(paths, notes.Paths[id]), 0
	}
	return paths
}

// sentenceShare is what answering one sentence is worth, against answering the whole text.
const sentenceShare = 0.7

// tally is what one note shares with a text.
type tally struct {
	sum, strongest int16
}

// NoteScores says how much of a text each of n notes answers. A brief buries its subject in
// instructions, so a note may also answer one sentence, if it does so clearly.
func NoteScores(dict *table.Dict, n int, ts []terms.Term) []float64 {
	scores, tallies := make([]float64, n), make([]tally, n)
	score := func(part []terms.Term, share float64) {
		words := 0
		for i := range part {
			if t := &part[i]; t.Topic && (!t.Repeat || len(part) < len(ts)) {
				count(tallies, index.Postings(index.Find(dict, t.Key, t.Hash)))
				if !t.Phrase {
					words++
				}
			}
		}
		// Any one shared word may be chance, so the strongest counts half.
		norm := share * math.Pow(float64(words+4), -0.7)
		for id, t := range tallies {
			if t.sum != 0 {
				scores[id], tallies[id] = max(scores[id], norm*float64(t.sum-t.strongest/2)), tally{}
			}
		}
	}
	score(ts, 1)
	for sentence := range terms.Sentences(ts) {
		if len(sentence) < len(ts) {
			score(sentence, sentenceShare)
		}
	}
	return scores
}

func count(tallies []tally, p index.Postings) {
	for i := range p.Len() {
		id, weight := p.At(i)
		t := &tallies[id]
		t.sum, t.strongest = int16(min(int32(t.sum)+weight, math.MaxInt16)), max(t.strongest, int16(weight))
	}
}
