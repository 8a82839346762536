package router

import (
	"cmp"
	"slices"
	"strings"

	"deputy/hook/index"
	"deputy/hook/table"
	"deputy/hook/terms"
)

// wishes is what a person says about who should do the work.
type wishes struct {
	named   [][]Candidate // for each name, the entries that have it
	refused []Candidate
	none    bool // they want no specialist
	alone   bool // they want no agent, which leaves the work to the main one
	other   bool // they named one of the client's own agents
}

// wishes reads the person's own words for names of entries and for a refusal to delegate.
func (r *Router) wishes(prompt string) wishes {
	var w wishes
	read := func(span string, role terms.Role) {
		if role == terms.Said {
			w.readSpan(r, span)
		} else if name, ok := strings.CutSuffix(span, ` (agent)"`); ok { // as the client completes a mention
			w.note(r.called(strings.TrimPrefix(name, `"`)), false)
		}
	}
	head, tail := terms.Ends(prompt)
	terms.Spans(head, false, read)
	terms.Spans(tail, false, read)
	return w
}

func (w *wishes) readSpan(r *Router, span string) {
	r.speech = r.speech[:0].split(span)
	for i := 0; i < len(r.speech); {
		i = max(i+1, w.read(r, r.speech, i))
	}
}

// read takes the wish that starts at i, if any, and returns where it ends.
func (w *wishes) read(r *Router, s speech, i int) (end int) {
	switch how := s.summons(i); {
	case how != uncalled && !s.reported(i):
		return w.list(r, s, s.object(i), how, s.negated(i))
	case s.negative(i) && !s.is(i-1, "have", "has", "had", "is", "are", "found", "why", "say", "says", "show", "shows"):
		if s.is(i+1, "need") && s.is(i+2, "for") {
			i += 2
		}
		return w.list(r, s, s.object(i), loosely, true)
	case strings.HasPrefix(s[i], "@"):
		return w.list(r, s, i, byTitle, false)
	case i == 0 && strings.Contains(s[i], ":"):
		return w.list(r, s, i, plainly, false)
	case i == 0 && s.is(1, comma) && strings.Contains(s[i], "-") && !strings.Contains(s.at(2), "-"):
		return w.list(r, s, i, toAct, false) // "code-reviewer, take a look"
	}
	w.alone = w.alone || s.declines(i)
	return i
}

// list takes the names from i on, "a, b and c", and returns where they end.
func (w *wishes) list(r *Router, s speech, i int, how summons, refused bool) (end int) {
	if n := s.title(i); n > 0 {
		// Agents may be the subject of the work, which subagents rarely are.
		if refused && (s.ends(i+n) || strings.HasPrefix(s[i], "sub") && !s.is(i+n, "is", "are", "was", "were", "directory", "folder", "file", "files", "found", "running")) {
			w.none = true
			w.alone = w.alone || !s.is(i, "skill", "skills") || s.is(i+n, "or", "and") && s.title(s.object(i+n)) > 0
			return i + n
		}
		if i, how = i+n, byTitle; s.is(i, "called", "named") {
			i++
		}
	}
	if !refused && s.title(i+1) > 0 && s.is(i, "general-purpose", "explore", "plan") && r.called(s[i]) == nil {
		w.other = true
	}
	for {
		found, next := r.name(s, i, how)
		if found == nil {
			return end
		}
		w.note(found, refused)
		for end = next; s.is(next, comma, "and", "or", "nor", "then"); {
			next++
		}
		if next == end {
			return end
		}
		i = s.object(next - 1)
	}
}

// maxNameWords is the most words that a name written with spaces may have.
const maxNameWords = 4

// name returns the entries that the words at i name, and where those words end. Words that could
// mean something else, such as "debugger" or "error handling", need a sign that they are a name.
func (r *Router) name(s speech, i int, how summons) (found []Candidate, end int) {
	if i >= len(s) {
		return nil, i
	}
	for end = i; end < i+maxNameWords && !s.closes(end); {
		end++
	}
	longest := strings.Join(s[i:end], "-")
	for size := len(longest); end > i; end-- {
		name := longest[:size]
		size -= len(s[end-1]) + len("-")
		if found = r.called(name); found == nil {
			continue
		}
		if n := s.title(end); n > 0 || s.is(end, "command") {
			return found, end + max(n, 1)
		}
		marked := end == i+1 && strings.ContainsAny(name, "-_:@/")
		if how != byTitle && (!marked || how == toAct) {
			found = slices.DeleteFunc(found, func(c Candidate) bool { return c.Kind != table.Agent })
		}
		if len(found) > 0 && (how >= inPerson || (marked || end > i+1) && (how != loosely || s.ends(end))) {
			return found, end
		}
	}
	return nil, i
}

func (w *wishes) note(found []Candidate, refused bool) {
	if refused {
		w.refused = append(w.refused, found...)
	} else if found != nil {
		w.named = append(w.named, found)
	}
}

// picks returns an entry for each name that was asked for. Of namesakes it takes the best ranked.
func (w *wishes) picks(ranked []Candidate) []Candidate {
	var picks []Candidate
	for _, namesakes := range w.named {
		namesakes = slices.DeleteFunc(namesakes, func(c Candidate) bool { return c.Muted || slices.ContainsFunc(w.refused, c.same) })
		if len(namesakes) == 0 {
			continue
		}
		rank := func(c Candidate) uint { return uint(slices.IndexFunc(ranked, c.same)) } // the unranked come last
		best := slices.MinFunc(namesakes, func(a, b Candidate) int { return cmp.Compare(rank(a), rank(b)) })
		if len(picks) < maxNamed && !slices.ContainsFunc(picks, best.same) {
			picks = append(picks, best)
		}
	}
	return picks
}

// called returns the entries that a person means by a name, with or without the mark of a mention.
func (r *Router) called(name string) []Candidate {
	if mention, ok := strings.CutPrefix(name, "@"); ok {
		name = strings.TrimPrefix(mention, "agent-")
	}
	var found []Candidate
	for _, id := range r.named(strings.TrimPrefix(name, "/")) {
		found = append(found, Candidate{Entry: &r.catalog.Entries[id], id: id})
	}
	return found
}

// named returns the numbers of the entries that have a name.
func (r *Router) named(name string) []int {
	found := index.Postings(index.Get(&r.catalog.Names, strings.ToLower(name)))
	var ids []int
	for i := range found.Len() {
		id, _ := found.At(i)
		ids = append(ids, id)
	}
	return ids
}
