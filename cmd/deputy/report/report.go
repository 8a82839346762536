// Package report tells what came of deputy's advice, from the transcripts and the ledger alone.
package report

import (
	"cmp"
	"maps"
	"slices"
	"strings"
	"time"

	"deputy/cmd/deputy/history"
	"deputy/cmd/deputy/inbox"
	"deputy/hook/table"
	"deputy/sources/catalog"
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
	Overrides   int                  `json:"overrides"` // prompts with #inline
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

type specialist struct {
	name    string // as history.Loose spells it
	isAgent bool
}

type builder struct {
	Report
	weeks map[time.Time]*Week
	uses  map[specialist]*Use
}

// Build reads what the query covers. The entries are the specialists that could have been used.
func Build(q history.Query, entries []catalog.Entry) (*Report, error) {
	b := builder{
		Report: Report{Project: q.Root, Since: q.Since, Until: q.Until, Weeks: []Week{}, Specialists: []Use{}, NeverUsed: []string{}, Delegations: []history.Delegation{}},
		weeks:  map[time.Time]*Week{}, uses: map[specialist]*Use{},
	}
	for _, e := range entries {
		b.uses[specialist{history.Loose(e.Name), e.Kind == table.Agent}] = &Use{Name: e.Name, Kind: e.Kind}
	}
	q.Turn, q.Delegation = b.turn, b.delegation
	scanned, err := q.Scan()
	b.Sessions, b.Problems = scanned.Sessions, scanned.Problems
	b.gotchas(&q)
	b.arrange()
	return &b.Report, err
}

func (b *builder) turn(t *history.Turn) {
	if installed := b.uses[specialist{name: history.Loose(t.Command)}]; installed != nil {
		installed.Times++
	} else if t.Command != "" && !t.Answered {
		return // one of the client's own commands
	}
	b.Prompts++
	b.work(t.Time, Work{MainCalls: t.Calls})
	if t.Inline {
		b.Overrides++
	}
	for _, c := range t.Choices {
		if c.Kind != table.Agent {
			b.use(c.Name, c.Kind)
		}
	}
	b.Hints.add(t)
	for _, next := range t.Denials {
		b.Denials.add(next)
	}
}

func (h *Hints) add(t *history.Turn) {
	if t.Hint == "" {
		return
	}
	h.Given++
	switch {
	case t.ReadNote || slices.ContainsFunc(t.Choices, func(c history.Choice) bool { return c.NamedIn(t.Hint) }):
		h.Followed++
	case len(t.Choices) > 0:
		h.Another++
	default:
		h.Unused++
	}
}

func (d *Denials) add(next history.Sequel) {
	d.Total++
	switch next {
	case history.Delegated:
		d.Delegated++
	case history.Retried:
		d.Retried++
	case history.Overruled:
		d.Overridden++
	case history.Dropped:
		d.Dropped++
	}
}

func (b *builder) delegation(d *history.Delegation) {
	b.Delegations = append(b.Delegations, *d)
	b.work(d.Time, Work{WorkerCalls: d.Calls})
	b.use(d.Specialist, table.Agent)
	for _, skill := range d.Skills {
		b.use(strings.TrimPrefix(skill, "/"), table.Skill)
	}
}

func (b *builder) use(name string, kind table.Kind) {
	key := specialist{history.Loose(name), kind == table.Agent}
	if b.uses[key] == nil {
		b.uses[key] = &Use{Name: name, Kind: kind}
	}
	b.uses[key].Times++
}

func (b *builder) gotchas(q *history.Query) {
	all := inbox.Everywhere
	if q.Root != "" {
		all = inbox.Open(q.Root).All
	}
	made := map[string]bool{} // several gotchas may have become one skill
	for _, g := range all() {
		if g.State == inbox.Waiting {
			b.Waiting++
		} else if g.State == inbox.Accepted && q.Covers(g.Decided) && !made[g.Path] {
			made[g.Path] = true
			b.work(g.Decided, Work{Notes: 1})
		}
	}
}

func (b *builder) work(at time.Time, work Work) {
	if b.Work.add(work); !at.IsZero() {
		at = at.Local()
		b.week(time.Date(at.Year(), at.Month(), at.Day()-int(at.Weekday()+6)%7, 0, 0, 0, 0, time.UTC)).add(work)
	}
}

func (b *builder) week(monday time.Time) *Week {
	if b.weeks[monday] == nil {
		b.weeks[monday] = &Week{Start: monday.Format(time.DateOnly)}
	}
	return b.weeks[monday]
}

// arrange puts everything in an order that does not depend on which file was read first.
func (b *builder) arrange() {
	const longestGap = 26 // idle weeks that are shown in a row
	mondays := slices.SortedFunc(maps.Keys(b.weeks), time.Time.Compare)
	for i, monday := range mondays {
		b.Weeks = append(b.Weeks, *b.week(monday))
		for n := 1; n <= longestGap && i+1 < len(mondays) && monday.AddDate(0, 0, 7*n).Before(mondays[i+1]); n++ {
			b.Weeks = append(b.Weeks, *b.week(monday.AddDate(0, 0, 7*n)))
		}
	}
	for _, use := range b.uses {
		if use.Times == 0 {
			b.NeverUsed = append(b.NeverUsed, use.Name)
		} else {
			b.Specialists = append(b.Specialists, *use)
		}
	}
	slices.Sort(b.NeverUsed)
	slices.SortFunc(b.Specialists, func(x, y Use) int {
		return cmp.Or(y.Times-x.Times, cmp.Compare(x.Name, y.Name), cmp.Compare(x.Kind, y.Kind))
	})
	slices.SortFunc(b.Delegations, func(x, y history.Delegation) int {
		return cmp.Or(y.Time.Compare(x.Time), cmp.Compare(x.Trace, y.Trace))
	})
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
