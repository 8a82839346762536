package compiler

import (
	"cmp"
	"slices"
	"strings"

	"deputy/compiler/fields"
	"deputy/compiler/owners"
	"deputy/hook/table"
	"deputy/hook/token"
	"deputy/sources"
	"deputy/sources/catalog"
	"deputy/sources/diag"
)

// roster is a catalog's entries as they will be numbered in the tables.
type roster struct {
	entries   []table.Entry
	cores     []string           // each name without its plugin
	called    map[string][]int   // see directory
	documents []*fields.Document // nil for a copy or a muted entry
	problems  []diag.Problem
}

func (c *Compiler) roster(in *sources.Inputs) *roster {
	found := in.Catalog.Entries
	r := &roster{documents: make([]*fields.Document, len(found))}
	for _, e := range found {
		r.cores = append(r.cores, coreName(e))
		r.entries = append(r.entries, table.Entry{
			Name: e.Name, Kind: e.Kind, Path: in.Spell(e.Path), CanWrite: e.CanWrite, Skills: e.Skills, Servers: e.Servers, Launches: e.Launches,
			Muted: diag.Printable(e.Name) != e.Name, // such a name cannot stand in a one-line hint
		})
	}
	r.called = r.directory()
	for _, muted := range in.Policy.Mute {
		for _, id := range r.match(muted.Name, muted.Path, muted.Line) {
			r.entries[id].Muted = true
		}
	}
	r.markCopies(found)

	var texts []fields.Text
	var ids []int
	for id, e := range found {
		if !r.entries[id].Muted && !r.entries[id].Copy {
			ids = append(ids, id)
			texts = append(texts, fields.Text{Name: r.cores[id], Group: e.Plugin, Description: e.Description, WhenToUse: e.WhenToUse, Body: e.Body})
		}
	}
	for i, d := range c.analyser.Analyse(texts) {
		r.documents[ids[i]] = d
	}
	return r
}

func (r *roster) eachIndexed(visit func(id int, d *fields.Document)) {
	for id, d := range r.documents {
		if d != nil {
			visit(id, d)
		}
	}
}

// candidates returns the entries that the gate may name.
func (r *roster) candidates(found []catalog.Entry) []owners.Candidate {
	var all []owners.Candidate
	for id, e := range found {
		all = append(all, owners.Candidate{Entry: &r.entries[id], Core: r.cores[id], Description: e.Description})
	}
	return all
}

// coreName drops a plugin's namespace, also where an agent's own name repeats it to stay unique.
func coreName(e catalog.Entry) string {
	if e.Plugin == "" {
		return e.Name
	}
	name := strings.TrimPrefix(e.Name, e.Plugin+":")
	if core, ok := strings.CutPrefix(name, e.Plugin+"-"); ok && e.Kind == table.Agent && core != "" {
		return core
	}
	return name
}

// maxNamesakes bounds how many different specialists of one name a further entry is compared with.
const maxNamesakes = 32

// markCopies finds entries that are one specialist shipped in several plugins: the same kind and
// name, and much the same description. The user's own stands for them, else the fullest.
func (r *roster) markCopies(found []catalog.Entry) {
	order := make([]int, len(found))
	for i := range order {
		order[i] = i
	}
	slices.SortStableFunc(order, func(a, b int) int {
		return cmp.Or(min(1, len(found[a].Plugin))-min(1, len(found[b].Plugin)), len(found[b].Body)-len(found[a].Body))
	})
	originals := map[string][]int{}
	for _, id := range order {
		if r.entries[id].Muted {
			continue
		}
		key := found[id].Kind.Key(r.cores[id])
		at := slices.IndexFunc(originals[key], func(other int) bool { return alike(&found[id], &found[other]) })
		if at >= 0 {
			r.entries[id].Copy, r.entries[id].Original = true, originals[key][at]
		} else if len(originals[key]) < maxNamesakes {
			originals[key] = append(originals[key], id)
		}
	}
}

// alike reports whether a third or more of the shorter description's words are in the other.
// Namesakes need no more than that: their authors reword them from plugin to plugin.
func alike(a, b *catalog.Entry) bool {
	x, y := topicWords(a), topicWords(b)
	shared := 0
	for word := range x {
		if y[word] {
			shared++
		}
	}
	return 3*shared >= min(len(x), len(y))
}

func topicWords(e *catalog.Entry) map[string]bool {
	words := map[string]bool{}
	for s := token.Scan(cmp.Or(e.Description, e.Body[:min(len(e.Body), 400)])); s.Next(); {
		if !token.Stop(s.Word()) {
			words[strings.Clone(s.Word())] = true
		}
	}
	return words
}
