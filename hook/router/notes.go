package router

import (
	"slices"

	"deputy/hook/table"
	"deputy/hook/terms"
	"deputy/hook/tune"
)

// Notes returns the notes that apply to a text, best first, three at most.
func (r *Router) Notes(text string) []table.Path { return r.notes(r.reader.Read(text)) }

// notes keeps to its own index and scores, so that notes never disturb the ranking of specialists.
func (r *Router) notes(ts []terms.Term) []table.Path {
	notes := r.profile.Notes
	if notes == nil {
		return nil
	}
	scores := r.zeroed(len(notes.Paths))
	best, norm := evidence(&notes.Index.Terms, ts, scores)
	floor := max(notes.Index.Noise*tune.P("noteFit", 1.5), 0.75*best)
	var paths []table.Path
	for len(paths) < maxNamed {
		id := slices.Index(scores, slices.Max(scores))
		if float64(scores[id])*norm < floor {
			break
		}
		paths, scores[id] = append(paths, notes.Paths[id]), 0
	}
	return paths
}
