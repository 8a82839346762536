package router

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"deputy/hook/index"
	"deputy/hook/shape"
	"deputy/hook/table"
	"deputy/hook/terms"
)

// Weighted is an entry with a weight, for people to read.
type Weighted struct {
	Name   string  `json:"name"`
	Weight float64 `json:"weight"`
}

// TermUse is what one term of a text contributes.
type TermUse struct {
	Term    string     `json:"term"`
	Quoted  bool       `json:"quoted,omitempty"`
	Work    float64    `json:"work"`    // for or against specialist work being asked for
	Entries []Weighted `json:"entries"` // the entries that it points to, best first
}

// Terms explains a text term by term. Phrases that no table knows are left out.
func (r *Router) Terms(text string) []TermUse {
	uses := []TermUse{}
	for _, t := range r.reader.Read(text) {
		use := TermUse{Term: strings.Clone(t.Key), Quoted: t.Role == terms.Quoted}
		if !use.Quoted {
			use.Work = float64(index.Postings(index.Get(&r.lexicon.Model.Terms, t.Key)).Weight(table.Work)) / shape.Unit
		}
		use.Entries = r.weighted(index.Get(&r.catalog.Index.Terms, t.Key), r.catalog.Index.Noise)
		if !t.Repeat && t.Topic && (!t.Phrase || use.Work != 0 || len(use.Entries) > 0) {
			uses = append(uses, use)
		}
	}
	return uses
}

// ShapeUse is where one task shape leads.
type ShapeUse struct {
	Name   string     `json:"name"`
	Rubric []string   `json:"rubric"` // the vehicles of its rubric row
	Bound  []Weighted `json:"bound"`  // the entries that fit it, best first
}

// Shapes lists the built-in shapes and the user's own.
func (r *Router) Shapes() []ShapeUse {
	names := slices.Clone(r.lexicon.Model.Classes[table.FirstShape:])
	if r.catalog.Personal != nil {
		names = append(names, r.catalog.Personal.Classes[table.FirstShape:]...)
	}
	slices.Sort(names)
	var uses []ShapeUse
	for _, name := range slices.Compact(names) {
		if name == table.SilenceClass || strings.HasPrefix(name, table.EntryClass) {
			continue
		}
		use := ShapeUse{Name: name, Rubric: []string{}, Bound: r.weighted(index.Get(&r.catalog.Bindings, name), math.MaxInt8)}
		if row := r.row(name); row != nil {
			for _, id := range vehicles(row) {
				use.Rubric = append(use.Rubric, r.catalog.Entries[id].Name)
			}
		}
		uses = append(uses, use)
	}
	return uses
}

func (r *Router) weighted(postings string, unit float64) []Weighted {
	all := []Weighted{}
	for i := range index.Postings(postings).Len() {
		id, weight := index.Postings(postings).At(i)
		all = append(all, Weighted{r.catalog.Entries[id].Name, math.Round(100*float64(weight)/unit) / 100})
	}
	slices.SortStableFunc(all, func(a, b Weighted) int { return cmp.Compare(b.Weight, a.Weight) })
	return all
}
