package router

import (
	"slices"

	"deputy/hook/jobs"
	"deputy/hook/table"
)

const maxSteps = 5

// Step is one job of a plan.
type Step struct {
	Job   string
	Entry *table.Entry
	Needs []int // the earlier steps whose output belongs in its brief
	more  int   // on the last step: the number of further jobs, which get no step
}

// plan returns the steps of a prompt that holds several jobs, or nil.
func (r *Router) plan(prompt string, refused []Candidate) []Step {
	clauses := jobs.Split(prompt, (*ear)(r))
	staged := jobs.Staged(clauses)
	var found []job
	for _, clause := range clauses {
		switch j, n := r.job(clause, staged, refused), len(found); {
		case j.Loose && j.standing < plain && j.Link < jobs.Apart && (n == 0 || !found[n-1].Loose): // context
		case n > 0 && j.continues(&found[n-1]):
			found[n-1].absorb(j)
		default:
			found = append(found, j)
		}
	}
	if !several(found, len(clauses), staged) {
		return nil
	}
	return r.steps(found)
}

// steps gives the first jobs their workers and their order.
func (r *Router) steps(found []job) []Step {
	clauses := make([]jobs.Clause, min(len(found), maxSteps))
	for i := range clauses {
		clauses[i] = found[i].Clause
	}
	steps := make([]Step, len(clauses))
	for i, needs := range jobs.Needs(clauses) {
		steps[i] = Step{Job: found[i].Text, Entry: found[i].worker(), Needs: needs}
	}
	steps[len(steps)-1].more = len(found) - len(steps)
	if len(prefix+planText(steps, len(steps), curt, true)) > MaxHint {
		for i := range steps {
			steps[i].Entry = r.shortestCopy(steps[i].Entry)
		}
	}
	return steps
}

// shortestCopy returns, of the plugins' copies of one specialist, that with the shortest name.
func (r *Router) shortestCopy(original *table.Entry) *table.Entry {
	entries, shortest := r.catalog.Entries, original
	for i := range entries {
		if e := &entries[i]; e.Copy && &entries[e.Original] == original && len(e.Name) < len(shortest.Name) {
			shortest = e
		}
	}
	return shortest
}

// several reports whether what was found in a number of clauses is more than one job. The parts of
// a specification give themselves away: many say little alone, or one specialist fits them all.
func several(found []job, clauses int, staged bool) bool {
	distinct := 0
	for _, j := range found {
		if j.standing >= plain {
			distinct++
		}
	}
	if distinct == 0 {
		return false
	}
	switch orders := len(found) == clauses && every(found, func(j job) bool { return !j.Loose && len(j.Text) <= maxJob }); {
	case orders && clauses == 2 && found[1].Link.Staged(): // the other may be the generalist's
		return true
	case orders && vouched(found) && !oneFitsAll(found):
		return true
	}
	return distinct >= 2 && 2*distinct > clauses && (staged || unlike(found) || !oneFitsAll(found))
}

// vouched reports whether one unmistakable job speaks for fainter orders beside it. It does where
// they are set apart as jobs are: by a comma and an "and", or as a study and what is done about it.
func vouched(found []job) bool {
	last := found[len(found)-1]
	return (last.Link == jobs.Added || found[0].Phase == jobs.Study && last.Phase > jobs.Study) &&
		every(found, func(j job) bool { return j.standing >= faint }) &&
		slices.ContainsFunc(found, func(j job) bool { return j.standing == unmistakable })
}

// unlike reports whether two neighbouring jobs are surely of different shapes.
func unlike(found []job) bool {
	for i, j := range found[1:] {
		if j.sure && found[i].sure && j.shape != found[i].shape && j.worker() != found[i].worker() {
			return true
		}
	}
	return false
}

// oneFitsAll reports whether one specialist is among the picks for every job.
func oneFitsAll(found []job) bool {
	return slices.ContainsFunc(found[0].picks, func(c Candidate) bool {
		return every(found, func(j job) bool { return slices.ContainsFunc(j.picks, c.same) })
	})
}

func every(found []job, holds func(job) bool) bool {
	return !slices.ContainsFunc(found, func(j job) bool { return !holds(j) })
}
