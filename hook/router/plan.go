package router

import (
	"slices"

	"deputy/hook/jobs"
	"deputy/hook/table"
	"deputy/hook/tune"
)

// maxSteps is the length of the longest plan.
const maxSteps = 5

// generalist takes the steps that no specialist clearly fits.
var generalist = table.Entry{Name: "general-purpose", Kind: table.Agent, CanWrite: true}

// Step is one job of a plan.
type Step struct {
	Job   string
	Entry *table.Entry
	Needs []int // the earlier steps whose output belongs in its brief
}

// job is a clause with what the tables say about it.
type job struct {
	jobs.Clause
	shape string      // "" if none is clear
	picks []Candidate // nil for the generalist
}

// plan returns the steps of a prompt that holds several jobs, or nil. Clauses are one job until
// they call for different kinds of work.
func (r *Router) plan(prompt string, refused []Candidate) []Step {
	var found []job
	for _, clause := range jobs.Split(prompt) {
		j := r.job(clause, refused)
		if j.Loose && j.shape == "" {
			continue
		}
		if n := len(found); n > 0 && j.continues(&found[n-1]) {
			found[n-1].absorb(j)
		} else {
			found = append(found, j)
		}
	}
	distinct, staffed := 0, false
	for _, j := range found {
		if j.shape != "" || j.picks != nil {
			distinct++
		}
		staffed = staffed || j.picks != nil
	}
	if distinct < 2 || !staffed {
		return nil
	}
	found = found[:min(len(found), maxSteps)]
	clauses := make([]jobs.Clause, len(found))
	for i, j := range found {
		clauses[i] = j.Clause
	}
	steps := make([]Step, len(found))
	for i, needs := range jobs.Needs(clauses) {
		steps[i] = Step{Job: found[i].Text, Entry: found[i].worker(), Needs: needs}
	}
	return steps
}

func (r *Router) job(clause jobs.Clause, refused []Candidate) job {
	k := r.Rank(clause.Text)
	k.refuse(refused)
	j := job{Clause: clause}
	if clause.Bare && clause.Phase <= jobs.Build { // "fix it" says nothing of who should
		return j
	}
	slack := tune.P("jobSlack", 9)
	if clause.Loose {
		slack = tune.P("looseSlack", 5)
	}
	if r.confidence(&k) < -slack {
		return j
	}
	if j.picks = Picks(k.Candidates); k.Shapes[0].P >= tune.P("jobP", 0.3) {
		j.shape = k.Shapes[0].Name
	}
	return j
}

// continues reports whether a clause only carries on with the job before it.
func (j *job) continues(last *job) bool {
	switch {
	case j.shape == "" && j.picks == nil:
		return j.Bare || j.Link == jobs.Listed && j.Refers
	case last.shape == "" && last.picks == nil:
		return last.Bare
	case j.picks != nil && last.picks != nil:
		return j.picks[0].same(last.picks[0]) || j.shape == last.shape && j.shape != "" && j.Link == jobs.Listed
	}
	return j.shape == last.shape
}

func (j *job) absorb(next job) {
	if j.shape == "" && j.picks == nil {
		j.Text, j.shape, j.picks, j.Bare = next.Text, next.shape, next.picks, next.Bare
	}
}

// worker prefers an agent, which can be briefed and run beside others, to a skill that fits no better.
func (j *job) worker() *table.Entry {
	if j.picks == nil {
		return &generalist
	}
	near := func(c Candidate) bool {
		return c.Kind == table.Agent && c.Score >= tune.P("jobAgent", 0.8)*j.picks[0].Score
	}
	return j.picks[max(0, slices.IndexFunc(j.picks, near))].Entry
}
