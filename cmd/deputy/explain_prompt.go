package main

import (
	"cmp"
	"fmt"
	"math"
	"strings"

	"github.com/spf13/cobra"

	"deputy/hook"
	"deputy/hook/event"
	"deputy/hook/router"
	"deputy/hook/table"
)

type promptReport struct {
	Hint       string            `json:"hint"`
	Silent     router.Silence    `json:"silent,omitempty"`
	Confidence float64           `json:"confidence"`
	Work       float64           `json:"work"`
	Evidence   float64           `json:"evidence"`
	Shapes     []router.Shape    `json:"shapes"`
	Rubric     string            `json:"rubric,omitempty"`
	Plan       []stepReport      `json:"plan,omitempty"`
	Note       string            `json:"note,omitempty"`
	Candidates []candidateReport `json:"candidates"`
	Terms      []router.TermUse  `json:"terms"`
}

type stepReport struct {
	Job   string `json:"job"`
	Name  string `json:"name"`
	Needs []int  `json:"needs"` // counting from 1
}

type candidateReport struct {
	Name  string     `json:"name"`
	Kind  table.Kind `json:"kind"`
	Score float64    `json:"score"`
	Words float64    `json:"words"`
}

func explainPrompt(cmd *cobra.Command, set *table.Set, prompt string, asJSON bool) error {
	c := callHere(set, event.Event{Name: event.UserPromptSubmit, Prompt: prompt})
	r := router.New(set.Lexicon, c.Profile)
	d := r.Route(prompt)
	report := promptReport{
		Hint: hook.Hint(c, &d), Silent: d.Silence, Confidence: rounded(d.Confidence), Work: rounded(d.Work), Evidence: rounded(d.Evidence),
		Shapes: []router.Shape{}, Candidates: []candidateReport{}, Terms: r.Terms(prompt),
	}
	for _, s := range d.Shapes {
		if s.P >= 0.05 {
			report.Shapes = append(report.Shapes, router.Shape{Name: s.Name, P: rounded(s.P)})
		}
	}
	for _, step := range d.Plan {
		needs := []int{}
		for _, n := range step.Needs {
			needs = append(needs, n+1)
		}
		report.Plan = append(report.Plan, stepReport{step.Job, step.Entry.Name, needs})
	}
	if report.Note = c.Expand(d.Note); d.Row != nil {
		report.Rubric = d.Row.Shape
	}
	for _, c := range d.Candidates[:min(len(d.Candidates), 5)] {
		report.Candidates = append(report.Candidates, candidateReport{c.Name, c.Kind, rounded(c.Score), rounded(c.Words)})
	}
	for i := range report.Terms {
		entries := report.Terms[i].Entries
		report.Terms[i].Entries = entries[:min(len(entries), 2)]
	}
	if asJSON {
		return jsonOutput(cmd).Encode(report)
	}
	return report.print(cmd)
}

func (r *promptReport) print(cmd *cobra.Command) error {
	say(cmd, cmp.Or(r.Hint, "Silent: "+string(r.Silent)+"."))
	rows := [][]string{
		{},
		{"Confidence", fmt.Sprintf("%+.2f (it speaks above 0): sounds like work %+.2f, shared words %.2f", r.Confidence, r.Work, r.Evidence)},
	}
	for _, s := range r.Shapes {
		rows = append(rows, []string{"Shape", fmt.Sprintf("%s %.0f%%", s.Name, 100*s.P)})
	}
	if r.Rubric != "" {
		rows = append(rows, []string{"Rubric", "the row for " + r.Rubric + " decides the order"})
	}
	for i, step := range r.Plan {
		text := step.Name + ": " + excerpt(step.Job, 60)
		if len(step.Needs) > 0 {
			text += fmt.Sprint(", after ", step.Needs)
		}
		rows = append(rows, []string{fmt.Sprint("Step ", i+1), text})
	}
	rows = append(rows, []string{}, []string{"CANDIDATE", "SCORE", "FROM WORDS"})
	for _, c := range r.Candidates {
		rows = append(rows, []string{c.Name, fmt.Sprintf("%.2f", c.Score), fmt.Sprintf("%.2f", c.Words)})
	}
	rows = append(rows, []string{}, []string{"TERM", "WORK", "WEIGHTS"})
	for _, t := range r.Terms {
		work := fmt.Sprintf("%+.2f", t.Work)
		if t.Quoted {
			work = "quoted"
		}
		var weights []string
		for _, e := range t.Entries {
			weights = append(weights, fmt.Sprintf("%s %.2f", e.Name, e.Weight))
		}
		rows = append(rows, []string{t.Term, work, cmp.Or(strings.Join(weights, ", "), "-")})
	}
	return printTable(cmd, rows)
}

func rounded(x float64) float64 { return math.Round(x*100) / 100 }
