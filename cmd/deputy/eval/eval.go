// Package eval scores the router on labelled prompts.
package eval

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"deputy/hook/router"
)

// Rate is a count out of a total.
type Rate struct {
	Count, Total int
}

func (r *Rate) add(hit bool) {
	r.Total++
	if hit {
		r.Count++
	}
}

// Percent is the rate from 0 to 100, and 0 for an empty total.
func (r Rate) Percent() float64 { return 100 * float64(r.Count) / float64(max(r.Total, 1)) }

// String returns "75.0% (3/4)", or "-" for an empty total.
func (r Rate) String() string {
	if r.Total == 0 {
		return "-"
	}
	return fmt.Sprintf("%.1f%% (%d/%d)", r.Percent(), r.Count, r.Total)
}

// MarshalJSON adds the percentage to the counts.
func (r Rate) MarshalJSON() ([]byte, error) {
	return json.Marshal(struct {
		Count   int     `json:"count"`
		Total   int     `json:"total"`
		Percent float64 `json:"percent"`
	}{r.Count, r.Total, r.Percent()})
}

// Score holds the rates for one group of cases.
type Score struct {
	Right          Rate `json:"right"`          // of prompts with a specialist: the hint names one
	First          Rate `json:"first"`          // of those prompts: its first name is one
	Precision      Rate `json:"precision"`      // of the hints on those prompts: it names one
	FirstPrecision Rate `json:"firstPrecision"` // of those hints: its first name is one
	FalseHints     Rate `json:"falseHints"`     // of prompts that ask for silence: there is a hint
	Forbidden      Rate `json:"forbidden"`      // of prompts with wrong answers listed: one comes first
}

// Band is the score for prompts of one length.
type Band struct {
	Words string `json:"words"`
	Score
}

// Miss is a case that went wrong.
type Miss struct {
	Case
	Named  []string       `json:"named"`
	Silent router.Silence `json:"silent,omitempty"`
}

// Result is the outcome of a run.
type Result struct {
	Score
	ByLength []Band `json:"byLength"`
	Misses   []Miss `json:"misses"`
}

// Run routes each case.
func Run(r *router.Router, cases []Case) Result {
	upTo := []int{8, 20, 50}
	result := Result{ByLength: []Band{{Words: "1-8"}, {Words: "9-20"}, {Words: "21-50"}, {Words: "51+"}}, Misses: []Miss{}}
	for _, c := range cases {
		d := r.Route(c.Prompt)
		named := d.Names()
		band, _ := slices.BinarySearch(upTo, len(strings.Fields(c.Prompt)))
		result.ByLength[band].add(c, named)
		if !result.add(c, named) {
			result.Misses = append(result.Misses, Miss{c, named, d.Silence})
		}
	}
	return result
}

// add counts one answer and reports whether it was right.
func (s *Score) add(c Case, named []string) bool {
	hinted, ok := len(named) > 0, true
	if len(c.Not) > 0 {
		ok = !hinted || !slices.Contains(c.Not, named[0])
		s.Forbidden.add(!ok)
	}
	switch {
	case len(c.Gold) > 0:
		at := slices.IndexFunc(named, func(name string) bool { return slices.Contains(c.Gold, name) })
		s.Right.add(at >= 0)
		s.First.add(at == 0)
		if hinted {
			s.Precision.add(at >= 0)
			s.FirstPrecision.add(at == 0)
		}
		return ok && at >= 0
	case c.Gold != nil:
		s.FalseHints.add(hinted)
		return !hinted
	}
	return ok
}
