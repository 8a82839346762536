package router

import (
	"slices"

	"deputy/hook/jobs"
	"deputy/hook/table"
)

const (
	maxSteps = 5
	maxJob   = 120 // a longer clause is a specification, whose parts belong together
)

// A clause is too short to reach the threshold of a prompt. These say how far below it one may be.
const (
	anySlack    = 7   // to be given a specialist, once there is a plan
	stagedSlack = 5.5 // to count as a job where the person staged the work
	listedSlack = 3.5 // to count as a job in a plain list, where its shape must be clear too
)

const (
	likelyShape = 0.2
	clearShape  = 0.45
	shapeFit    = 0.45 // the score at which an entry fits a clause by its shape
	agentShare  = 0.9  // the share of a skill's score at which an agent is preferred
)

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
	shape string      // "" if none is likely
	picks []Candidate // nil for the generalist
	clear bool        // by itself it sounds like a specialist's job
}

// plan returns the steps of a prompt that holds several jobs, or nil.
func (r *Router) plan(prompt string, refused []Candidate) []Step {
	clauses := jobs.Split(prompt)
	staged := jobs.Staged(clauses)
	var found []job
	for _, clause := range clauses {
		switch j, n := r.job(clause, staged, refused), len(found); {
		case j.Loose && !j.clear && j.Link < jobs.Apart:
		case n > 0 && j.continues(&found[n-1]):
			found[n-1].absorb(j)
		default:
			found = append(found, j)
		}
	}
	if !several(found, len(clauses), staged) {
		return nil
	}
	clauses = clauses[:min(len(found), maxSteps)]
	for i := range clauses {
		clauses[i] = found[i].Clause
	}
	steps := make([]Step, len(clauses))
	for i, needs := range jobs.Needs(clauses) {
		steps[i] = Step{Job: found[i].Text, Entry: found[i].worker(), Needs: needs}
	}
	return steps
}

// several reports whether what was found in a number of clauses is more than one job. The parts of
// a specification give themselves away: many say little alone, or one specialist fits them all.
func several(found []job, clauses int, staged bool) bool {
	distinct, orders := 0, 0
	for _, j := range found {
		if j.clear {
			distinct++
		}
		if !j.Loose && len(j.Text) <= maxJob {
			orders++
		}
	}
	if clauses == 2 && orders == 2 && found[1].Link.Staged() { // the other may be the generalist's
		return distinct > 0
	}
	return distinct >= 2 && 2*distinct > clauses && (staged || !oneFitsAll(found))
}

// oneFitsAll reports whether one specialist is among the picks for every job.
func oneFitsAll(found []job) bool {
	return slices.ContainsFunc(found[0].picks, func(c Candidate) bool {
		return !slices.ContainsFunc(found, func(j job) bool { return !slices.ContainsFunc(j.picks, c.same) })
	})
}

// job routes one clause. Where the person has staged the work with "then" or "meanwhile", a
// clause needs less to count as a job of its own.
func (r *Router) job(clause jobs.Clause, staged bool, refused []Candidate) job {
	j := job{Clause: clause}
	k := r.Rank(clause.Text)
	k.refuse(refused)
	lead := k.Shapes[0]
	if k.Confidence < -anySlack {
		return j
	}
	if j.picks = Picks(k.Candidates); lead.P >= likelyShape {
		j.shape = lead.Name
	}
	if at := slices.IndexFunc(k.Candidates, fitsByShape); j.picks == nil && j.shape != "" && at >= 0 {
		j.picks = k.Candidates[at : at+1]
	}
	j.clear = k.Confidence >= -listedSlack && lead.P >= clearShape
	if staged {
		j.clear = k.Confidence >= -stagedSlack && (lead.P >= clearShape || !clause.Loose)
	}
	j.clear = j.clear && j.picks != nil && len(clause.Text) <= maxJob
	return j
}

// fitsByShape tells an entry that does this kind of work from one that shares a word by chance.
// A clause has too few words for either to score as a prompt would.
func fitsByShape(c Candidate) bool { return c.Score >= shapeFit && c.Words < c.Score/2 }

// continues reports whether a clause only carries on with the job before it.
func (j *job) continues(last *job) bool {
	switch {
	case j.picks == nil:
		return j.Bare || j.Link == jobs.Paired && j.Refers
	case last.picks == nil:
		return last.Bare
	case j.Link == jobs.Paired && j.Phase <= last.Phase:
		return j.shape == last.shape || j.worker() == last.worker()
	}
	return j.worker() == last.worker() && (j.shape == last.shape || !j.Link.Staged() && j.Phase == last.Phase)
}

func (j *job) absorb(next job) {
	if j.picks == nil {
		j.Text, j.shape, j.picks, j.Bare = next.Text, next.shape, next.picks, next.Bare
	}
	j.clear = j.clear || next.clear
}

// worker prefers an agent, which can be briefed and run beside others, to a skill that fits no better.
func (j *job) worker() *table.Entry {
	if j.picks == nil {
		return &generalist
	}
	near := func(c Candidate) bool {
		return c.Kind == table.Agent && c.Score >= agentShare*j.picks[0].Score
	}
	return j.picks[max(0, slices.IndexFunc(j.picks, near))].Entry
}
