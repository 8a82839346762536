package router

import (
	"slices"
	"strings"

	"deputy/hook/table"
)

// rowApplies is the least probability of a shape at which its row decides.
const rowApplies = 0.3

// applyRubric puts the vehicles of the row for the leading shape first.
func (r *Router) applyRubric(k *Ranking) {
	lead := k.Shapes[0]
	if name, ok := strings.CutPrefix(lead.Name, table.EntryClass); ok {
		k.promote(r.catalog, slices.DeleteFunc(r.named(name), func(id int) bool { return r.catalog.Entries[id].Name != name }))
		return
	}
	if row := r.row(lead.Name); row != nil && lead.P >= rowApplies {
		k.Row = row
		k.promote(r.catalog, vehicles(row))
	}
}

func (r *Router) row(shape string) *table.Row {
	for i := range r.catalog.Rows {
		if r.catalog.Rows[i].Shape == shape {
			return &r.catalog.Rows[i]
		}
	}
	return nil
}

// vehicles returns a row's entries in the order of a hint: its steps if it is a sequence, else its
// preferences.
func vehicles(row *table.Row) []int {
	if len(row.Steps) == 1 {
		return row.Steps[0]
	}
	var first []int
	for _, step := range row.Steps {
		first = append(first, step[0])
	}
	return first
}

// promote moves entries to the front, in their order, each with the best score so far.
func (k *Ranking) promote(catalog *table.Catalog, ids []int) {
	front := make([]Candidate, 0, len(ids)+len(k.Candidates))
	score := 1.0
	if len(k.Candidates) > 0 {
		score = max(score, k.Candidates[0].Score)
	}
	for _, id := range ids {
		c := Candidate{Entry: &catalog.Entries[id], Score: score, id: id}
		if at := slices.IndexFunc(k.Candidates, c.same); at >= 0 {
			c.Words = k.Candidates[at].Words
			k.Candidates = slices.Delete(k.Candidates, at, at+1)
		}
		front = append(front, c)
	}
	k.Candidates = append(front, k.Candidates...)
}

// same reports whether two candidates are one specialist, if only as copies.
func (c Candidate) same(other Candidate) bool {
	return c.Specialist(c.id) == other.Specialist(other.id)
}
