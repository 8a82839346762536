// Package router names the specialist that fits a text, and is silent otherwise.
//
// Two kinds of evidence rank the entries: the words that a text shares with an entry, and the task
// shapes that the lexicon hears in it, which the compiler has bound to entries. Whether to speak at
// all is decided apart from that ranking. Where a rubric row applies, it decides the order.
package router

import (
	"deputy/hook/shape"
	"deputy/hook/table"
	"deputy/hook/terms"
)

// Router answers for one profile. It reuses its memory, so it serves one goroutine.
type Router struct {
	lexicon *table.Lexicon
	profile *table.Profile
	catalog *table.Catalog

	reader     terms.Reader
	classifier shape.Classifier
	scores     []int32
	speech     speech
}

// New returns a router for a profile.
func New(lexicon *table.Lexicon, profile *table.Profile) *Router {
	r := &Router{lexicon: lexicon, profile: profile, catalog: profile.Catalog}
	r.reader.Forms = [2]*table.Dict{&lexicon.Forms, &profile.Catalog.Forms}
	return r
}

// Candidate is an entry that a text may call for.
type Candidate struct {
	*table.Entry
	Score float64 // in units of the index's noise
	Words float64 // the part of Score that comes from shared words; the rest comes from shapes
	id    int
}

// Shape is a task shape heard in a text.
type Shape struct {
	Name string  `json:"name"`
	P    float64 `json:"probability"`
}

// Ranking is all that the tables say about a text.
type Ranking struct {
	Candidates []Candidate // best first
	Shapes     [3]Shape    // likeliest first
	Work       float64     // the log-odds that specialist work is being asked for
	Evidence   float64     // the best entry's share in the person's own words, in units of noise
	Row        *table.Row  // the rubric row that applies
	Taught     float64     // how like the user's own examples it is: above zero of work, below of ordinary turns
	Confidence float64     // above zero, work is being asked for
	doubt      float64     // how much ordinary turns resemble its shapes
	words      float64     // how many are the person's own
}
