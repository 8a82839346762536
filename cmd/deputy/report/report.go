// Package report tells what came of deputy's advice, from the transcripts and the ledger alone.
package report

import (
	"time"

	"deputy/cmd/deputy/history"
	"deputy/hook/table"
	"deputy/sources/diag"
)

// Report is one project, or all, over one period.
type Report struct {
	Project     string               `json:"project,omitempty"`
	Since       time.Time            `json:"since,omitzero"`
	Until       time.Time            `json:"until,omitzero"`
	Sessions    int                  `json:"sessions"`
	Prompts     int                  `json:"prompts"`
	Hints       Hints                `json:"hints"`
	Denials     Denials              `json:"denials"`
	Overrides   int                  `json:"overrides"` // prompts that opened the gate
	Work        Work                 `json:"work"`
	Weeks       []Week               `json:"weeks"`
	Specialists []Use                `json:"specialists"` // most used first
	NeverUsed   []string             `json:"neverUsed"`
	Delegations []history.Delegation `json:"delegations"` // latest first
	Waiting     int                  `json:"gotchasWaiting"`
	Problems    []diag.Problem       `json:"problems,omitempty"`
}

// Hints counts the prompts that got a hint, by what the main agent then did.
type Hints struct {
	Given    int `json:"given"`
	Followed int `json:"followed"`
	Another  int `json:"choseAnother"`
	Unused   int `json:"unused"`
}

// Denials counts the calls that the gate denied, by what came next.
type Denials struct {
	Total      int `json:"total"`
	Delegated  int `json:"delegated"`
	Retried    int `json:"retried"`
	Overridden int `json:"overridden"`
	Dropped    int `json:"dropped"`
}

// Work counts tool calls, which stand for work done, and the notes that came of them.
type Work struct {
	MainCalls   int     `json:"mainCalls"`
	WorkerCalls int     `json:"workerCalls"`
	Delegated   float64 `json:"percentDelegated"`
	Notes       int     `json:"notesGained"`
}

func (w *Work) add(more Work) {
	w.MainCalls, w.WorkerCalls, w.Notes = w.MainCalls+more.MainCalls, w.WorkerCalls+more.WorkerCalls, w.Notes+more.Notes
	w.Delegated = Percent(w.WorkerCalls, w.MainCalls+w.WorkerCalls)
}

// Percent is a share from 0 to 100, and 0 of nothing.
func Percent(part, whole int) float64 { return 100 * float64(part) / float64(max(whole, 1)) }

// Week is the work from one Monday on.
type Week struct {
	Start string `json:"start"` // as 2006-01-02, in local time
	Work
}

// Use is how often one specialist was invoked.
type Use struct {
	Name  string     `json:"name"`
	Kind  table.Kind `json:"kind"`
	Times int        `json:"times"`
}

// Period words the report's bounds.
func (r *Report) Period() string {
	const day = "2 Jan 2006"
	switch last := r.Until.Add(-time.Second).Format(day); {
	case r.Since.IsZero() && r.Until.IsZero():
		return "all time"
	case r.Until.IsZero():
		return "since " + r.Since.Format(day)
	case r.Since.IsZero():
		return "up to " + last
	default:
		return r.Since.Format(day) + " to " + last
	}
}

// Took words the time that a worker ran.
func Took(seconds float64) string {
	return time.Duration(seconds * float64(time.Second)).Round(time.Second).String()
}
