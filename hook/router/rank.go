package router

import (
	"cmp"
	"math"
	"slices"

	"deputy/hook/index"
	"deputy/hook/table"
	"deputy/hook/terms"
	"deputy/hook/tune"
)

// How many times a term counts towards an entry, by its role.
const (
	saidTimes   = 8
	quotedTimes = 3
)

// shortlist is how many entries a ranking holds.
const shortlist = 10

// Rank scores the catalog against a text.
func (r *Router) Rank(text string) Ranking { return r.rank(r.reader.Read(text)) }

func (r *Router) rank(ts []terms.Term) Ranking {
	var k Ranking
	r.hear(&k, ts)
	if len(r.catalog.Entries) == 0 {
		return k
	}
	scores := r.zeroed(len(r.catalog.Entries))
	var norm float64
	for _, t := range ts {
		if t.Role == terms.Said && !t.Phrase {
			k.words++
		}
	}
	k.Evidence, norm = evidence(&r.catalog.Index.Terms, ts, scores)
	k.Evidence /= r.catalog.Index.Noise
	add(&r.catalog.Index.Terms, ts, terms.Quoted, scores)
	unit := norm / r.catalog.Index.Noise

	k.lambda = tune.P("shapeW", 1.5) / math.Pow(max(k.Evidence, 0.7), tune.P("adapt", 1.4))
	var bound [len(k.Shapes)]index.Postings
	var times [len(k.Shapes)]int32
	for i, s := range k.Shapes {
		if s.P >= tune.P("minP", 0.05) {
			bound[i] = index.Postings(index.Get(&r.catalog.Bindings, s.Name))
			times[i] = int32(math.Pow(s.P, tune.P("pPow", 1)) * k.lambda / math.MaxInt8 / unit)
			bound[i].AddTo(scores, times[i])
		}
	}
	k.Candidates = r.best(scores, unit)
	for i := range k.Candidates {
		c := &k.Candidates[i]
		words := scores[c.id]
		for j := range bound {
			words -= times[j] * weightOf(bound[j], c.id)
		}
		c.Words = float64(words) * unit
	}
	r.preferLanguage(k.Candidates)
	r.applyRubric(&k)
	return k
}

// hear fills in the shapes of a text. The user's own shapes and examples outrank the lexicon.
func (r *Router) hear(k *Ranking, ts []terms.Term) {
	reading := r.classifier.Read(&r.lexicon.Model, ts)
	k.Work = reading.Work
	for i, g := range reading.Shapes {
		k.Shapes[i] = Shape{r.lexicon.Model.Classes[g.Class], g.P}
	}
	personal := r.catalog.Personal
	if personal == nil {
		return
	}
	reading = r.classifier.Read(personal, ts)
	if top := reading.Shapes[0]; reading.Work > 0 && top.P > 0.5 {
		if personal.Classes[top.Class] == table.SilenceClass {
			k.Taught = TaughtSilence
			return
		}
		k.Taught = TaughtWork
		k.Shapes = [3]Shape{{personal.Classes[top.Class], 1}, {k.Shapes[0].Name, k.Shapes[0].P / 2}}
	}
}

func (r *Router) zeroed(n int) []int32 {
	r.scores = slices.Grow(r.scores[:0], n)[:n]
	clear(r.scores)
	return r.scores
}

// Evidence is the best of n documents' share in a text's own words, before it is measured against
// the index's noise. The compiler finds that noise by asking about ordinary turns.
func Evidence(dict *table.Dict, ts []terms.Term, scores []int32) float64 {
	clear(scores)
	best, _ := evidence(dict, ts, scores)
	return best
}

// evidence adds the person's own words to scores. It returns the highest score and the factor that
// allows for the length of the text, which it has already applied to that score.
func evidence(dict *table.Dict, ts []terms.Term, scores []int32) (best, norm float64) {
	words := add(dict, ts, terms.Said, scores)
	norm = math.Pow(float64(words)+tune.P("lenC", 4), -tune.P("lenPow", 0.5)) / saidTimes
	return float64(slices.Max(scores)) * norm, norm
}

// add scores the terms of one role and returns how many words there were.
func add(dict *table.Dict, ts []terms.Term, role terms.Role, scores []int32) (words int) {
	times := int32(saidTimes)
	if role == terms.Quoted {
		times = int32(tune.P("quotedTimes", 3))
	}
	for i := range ts {
		if t := &ts[i]; t.Topic && t.Role == role && !t.Repeat {
			index.Postings(index.Find(dict, t.Key, t.Hash)).AddTo(scores, times)
			if !t.Phrase {
				words++
			}
		}
	}
	return words
}

// best returns the highest scorers. Of equals, the earlier entry wins.
func (r *Router) best(scores []int32, unit float64) []Candidate {
	var top [shortlist]int
	n, floor := 0, int32(0)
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
	candidates := make([]Candidate, n)
	for i, id := range top[:n] {
		candidates[i] = Candidate{Entry: &r.catalog.Entries[id], Score: float64(scores[id]) * unit, id: id}
	}
	return candidates
}

func weightOf(p index.Postings, id int) int32 {
	for i := range p.Len() {
		if at, weight := p.At(i); at == id {
			return weight
		}
	}
	return 0
}

// languageLift is the most that being about the project's language adds to a score: enough to
// break a tie, too little to overturn evidence.
const languageLift = 0.25

func (r *Router) preferLanguage(candidates []Candidate) {
	if len(r.profile.Languages) == 0 {
		return
	}
	for rank, language := range r.profile.Languages {
		about := index.Postings(index.Get(&r.catalog.Names, table.LanguageKey+language))
		for i := range candidates {
			if c := &candidates[i]; weightOf(about, c.id) > 0 {
				c.Score *= 1 + languageLift/float64(rank+1)
			}
		}
	}
	slices.SortStableFunc(candidates, func(a, b Candidate) int { return cmp.Compare(b.Score, a.Score) })
}
