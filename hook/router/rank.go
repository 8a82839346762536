package router

import (
	"cmp"
	"math"
	"slices"

	"deputy/hook/index"
	"deputy/hook/table"
	"deputy/hook/terms"
)

const (
	shortlist = 10   // the entries that a ranking holds
	hopeless  = 8    // an entry whose score is this many times below the best is not ranked
	faintest  = 0.05 // the least probability of a shape that counts
)

// Rank scores the catalog against a text.
func (r *Router) Rank(text string) Ranking { return r.RankTerms(r.reader.Read(text)) }

// RankTerms is [Router.Rank] for a text that has been read already.
func (r *Router) RankTerms(ts []terms.Term) Ranking {
	var k Ranking
	r.hear(&k, ts)
	if len(r.catalog.Entries) > 0 {
		r.score(&k, ts)
		r.preferLanguage(k.Candidates)
		r.applyRubric(&k)
	}
	r.judge(&k, ts)
	return k
}

// score adds up, for each entry, the words that it shares with the text and its fit to the shapes.
func (r *Router) score(k *Ranking, ts []terms.Term) {
	words := &r.catalog.Index
	r.scores = slices.Grow(r.scores[:0], len(r.catalog.Entries))[:len(r.catalog.Entries)]
	overlap := Share(&words.Terms, ts, r.scores)
	k.Evidence, k.words = overlap.Best/words.Noise, overlap.words
	best := max(overlap.points, addQuoted(&words.Terms, ts, r.scores))

	unit := overlap.perPoint / words.Noise
	var bound [len(k.Shapes)]index.Postings
	var times [len(k.Shapes)]int32
	for i, s := range k.Shapes {
		if s.P >= faintest {
			bound[i] = index.Postings(index.Get(&r.catalog.Bindings, s.Name))
			times[i] = int32(s.P * shapeWorth(k.Evidence) / math.MaxInt8 / unit)
			best = max(best, bound[i].AddTo(r.scores, times[i]))
		}
	}
	top, n := highest(r.scores, best/hopeless)
	k.Candidates = make([]Candidate, n)
	for i, id := range top[:n] {
		shared := r.scores[id]
		for j := range bound {
			shared -= times[j] * bound[j].Weight(id)
		}
		k.Candidates[i] = Candidate{&r.catalog.Entries[id], float64(r.scores[id]) * unit, float64(shared) * unit, id}
	}
}

// shapeWorth is the score of a perfect fit to a certain shape. Shapes decide where shared words
// say little, and give way where a text speaks one entry's own language.
func shapeWorth(evidence float64) float64 {
	evidence = max(evidence, 0.7)
	return 1.5 / (evidence * math.Sqrt(evidence))
}

// highest returns the n entries with the best scores above a floor. Of equals, the earlier one wins.
func highest(scores []int32, floor int32) (top [shortlist]int, n int) {
	for id, score := range scores {
		if score <= floor {
			continue
		}
		at := min(n, shortlist-1)
		for ; at > 0 && scores[top[at-1]] < score; at-- {
			top[at] = top[at-1]
		}
		top[at] = id
		if n = min(n+1, shortlist); n == shortlist {
			floor = scores[top[n-1]]
		}
	}
	return top, n
}

// languageLift is the most by which being named after the project's language lifts an entry in
// the order: enough to break a tie, too little to overturn evidence. It leaves scores alone, so
// it never makes the router speak.
const languageLift = 0.25

func (r *Router) preferLanguage(candidates []Candidate) {
	var about [3]index.Postings
	languages := r.profile.Languages[:min(len(about), len(r.profile.Languages))]
	for i, language := range languages {
		about[i] = index.Postings(index.Get(&r.catalog.Names, table.LanguageKey+language))
	}
	lifted := func(c Candidate) float64 {
		for rank := range languages {
			if about[rank].Weight(c.id) > 0 {
				return c.Score * (1 + languageLift/float64(rank+1))
			}
		}
		return c.Score
	}
	slices.SortStableFunc(candidates, func(a, b Candidate) int { return cmp.Compare(lifted(b), lifted(a)) })
}
