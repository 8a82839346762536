package router

import (
	"deputy/hook/table"
	"deputy/hook/tune"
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

// Task routes a text without asking whether it calls for a specialist.
func (r *Router) Task(text string) Task {
	k := r.Rank(text)
	t := Task{Ranked: k.Candidates}
	if lead := k.Shapes[0]; lead.P >= 0.5 {
		t.Shape = lead.Name
	}
	if k.Row != nil {
		t.Tier = k.Row.Tier
	}
	if r.confidence(&k) < 0 {
		return t
	}
	for _, c := range k.Candidates {
		switch {
		case c.Score < max(tune.P("clearFit", 1.8), 0.7*k.Candidates[0].Score):
		case c.Kind == table.Agent:
			t.Agents = append(t.Agents, c)
		default:
			t.Skills = append(t.Skills, c)
		}
	}
	return t
}
