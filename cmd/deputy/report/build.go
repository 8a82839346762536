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
)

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
