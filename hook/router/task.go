package router

import (
	"deputy/hook/table"
	"deputy/hook/terms"
)

// Task is the answer for a text that is known to ask for work: a worker's brief, or a file that
// is about to be written.
type Task struct {
	Shape  string      // the task's shape, or "" if none is clear
	Tier   string      // the tier that the rubric gives it, or ""
	Agents []Candidate // the agents that clearly fit, best first
	Skills []Candidate // the skills and commands that clearly fit, best first
	Ranked []Candidate // the best entries, whether they fit clearly or not
}

// An entry fits clearly with this score, and this share of the best.
const (
	clearFit   = 1.6
	clearShare = 0.7
)

// Task routes a text that is no person's prompt, so it has no wishes to respect and no plan.
func (r *Router) Task(text string) Task { return r.task(r.reader.Read(text)) }

func (r *Router) task(ts []terms.Term) Task {
	k := r.RankTerms(ts)
	t := Task{Ranked: k.Candidates}
	if lead := k.Shapes[0]; lead.P >= 0.5 {
		t.Shape = lead.Name
	}
	if k.Row != nil {
		t.Tier = k.Row.Tier
	}
	if k.Confidence < 0 {
		return t
	}
	for _, c := range k.Candidates {
		switch {
		case c.Score < max(clearFit, clearShare*k.Candidates[0].Score):
		case c.Kind == table.Agent:
			t.Agents = append(t.Agents, c)
		default:
			t.Skills = append(t.Skills, c)
		}
	}
	return t
}
