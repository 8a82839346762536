package router

import (
	"slices"

	"deputy/hook/jobs"
	"deputy/hook/table"
)

const maxJob = 120 // a longer clause is a specification, whose parts belong together

// A clause is too short to reach the threshold of a prompt. These say how far below it one may be.
const (
	anySlack    = 7    // to be given a specialist, once there is a plan
	stagedSlack = 4.5  // to count as a job where the person staged the work
	listedSlack = 2.75 // to count as a job in a plain list, where its shape must be clear too
	vagueSlack  = 1    // the same, with a vaguer shape
	ampleMargin = 5    // how far above it a clause is a job beyond doubt
)

// The probabilities from which a shape counts.
const (
	likelyShape = 0.2
	vagueShape  = 0.3
	stagedShape = 0.45
	clearShape  = 0.55
	sureShape   = 0.7
)

const (
	shapeFit   = 0.45 // the score at which an entry fits a clause by its shape
	agentShare = 0.9  // the share of a skill's score at which an agent is preferred
)

// generalist takes the steps that no specialist clearly fits.
var generalist = table.Entry{Name: "general-purpose", Kind: table.Agent, CanWrite: true}

// standing is how much a clause, by itself, sounds like a job.
type standing uint8

const (
	unheard standing = iota
	faint
	plain
	unmistakable
)

// job is a clause with what the tables say about it.
type job struct {
	jobs.Clause
	shape    string      // "" if none is likely
	sure     bool        // there is no doubt of its shape
	picks    []Candidate // nil for the generalist
	standing standing
}

// ear lets the splitter ask the classifier, which costs less than a ranking.
type ear Router

func (e *ear) Shape(text string) string {
	var k Ranking
	if (*Router)(e).hear(&k, e.reader.Read(text)); k.Shapes[0].P < clearShape {
		return ""
	}
	return k.Shapes[0].Name
}

// job routes one clause.
func (r *Router) job(clause jobs.Clause, staged bool, refused []Candidate) job {
	j := job{Clause: clause}
	k := r.Rank(clause.Text)
	k.refuse(refused)
	lead := k.Shapes[0]
	if k.Confidence < -anySlack {
		return j
	}
	if j.picks = Picks(k.Candidates); lead.P >= likelyShape {
		j.shape, j.sure, j.Business = lead.Name, lead.P >= sureShape, business(lead.Name)
	}
	if at := slices.IndexFunc(k.Candidates, fitsByShape); j.picks == nil && j.shape != "" && at >= 0 {
		j.picks = k.Candidates[at : at+1]
	}
	j.standing = j.weigh(k.Confidence, lead.P, staged)
	return j
}

// weigh returns a job's standing, given the confidence in it and the probability of its shape.
// Where the person has staged the work with "then" or "meanwhile", it needs less.
func (j *job) weigh(confidence, p float64, staged bool) standing {
	heard := confidence >= -listedSlack && p >= clearShape || confidence >= -vagueSlack && p >= vagueShape ||
		staged && confidence >= -stagedSlack && (p >= stagedShape || !j.Loose)
	switch taken := heard && j.picks != nil && len(j.Text) <= maxJob; {
	case taken && j.sure && confidence >= ampleMargin:
		return unmistakable
	case taken:
		return plain
	case j.shape != "" && confidence >= -stagedSlack:
		return faint
	}
	return unheard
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
	case j.Phase > last.Phase && j.Link.Staged():
		return false
	case j.Link == jobs.Paired && j.Phase <= last.Phase:
		return j.shape == last.shape || j.worker() == last.worker()
	}
	return j.worker() == last.worker() && (j.shape == last.shape || !j.Link.Staged() && j.Phase == last.Phase)
}

func (j *job) absorb(next job) {
	if j.picks == nil {
		j.Text, j.shape, j.picks, j.Bare = next.Text, next.shape, next.picks, next.Bare
	}
	j.standing = max(j.standing, next.standing)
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

// business reports whether a shape's work is done on a company's affairs, and not on its software.
// Such a job seldom needs the output of a coding job that happens to be listed before it.
func business(shape string) bool {
	switch shape {
	case "business-startup-analysis", "content-marketing", "customer-support", "email-marketing", "financial-modeling",
		"hr-people", "image-generation", "launch-marketing", "legal-privacy", "market-competitor-research", "marketing-copy",
		"paid-ads", "pricing-packaging", "sales-outreach", "seo", "social-media":
		return true
	}
	return false
}
