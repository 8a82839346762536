package main

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"deputy/cmd/deputy/eval"
	"deputy/cmd/deputy/examples"
	"deputy/cmd/deputy/history"
	"deputy/hook/router"
	"deputy/sources"
)

// replay is what the hook would have said in past sessions.
type replay struct {
	Sessions int        `json:"sessions"`
	Hinted   eval.Rate  `json:"hinted"` // of all prompts
	Hints    []pastHint `json:"hints"`  // the latest, newest first
	eval.Result
}

type pastHint struct {
	Time    time.Time `json:"time"`
	Prompt  string    `json:"prompt"`
	Named   []string  `json:"named"`
	Invoked []string  `json:"invoked"`
}

// maxPastHints bounds what is kept of a long history.
const maxPastHints = 1000

func evalHistory(cmd *cobra.Command, flags *catalogFlags, period *periodFlags, asJSON bool, limit int) (eval.Score, error) {
	in, set, err := flags.compile(cmd)
	if err != nil {
		return eval.Score{}, err
	}
	r, err := replayHistory(cmd, period, in, router.New(set.Lexicon, &set.Profiles[0]))
	switch {
	case err != nil:
		return eval.Score{}, err
	case asJSON:
		return r.Score, jsonOutput(cmd).Encode(r)
	}
	return r.Score, printReplay(cmd, r, limit)
}

// replayHistory routes every past prompt, and scores those whose turns show the right answer.
func replayHistory(cmd *cobra.Command, period *periodFlags, in *sources.Inputs, routes *router.Router) (*replay, error) {
	query, err := period.query(cmd, in)
	if err != nil {
		return nil, err
	}
	r, collector := &replay{Hints: []pastHint{}}, examples.NewCollector(in.Catalog.Entries)
	query.Turn = func(t *history.Turn) {
		if collector.Add(t); t.Command == "" {
			r.add(t, routes)
		}
	}
	scanned, err := query.Scan()
	if warn(cmd, scanned.Problems); err == nil && scanned.Sessions == 0 {
		err = errors.New("no past sessions were found; --all-projects reads those of other projects too")
	}
	r.keepLatest()
	r.Sessions, r.Result = scanned.Sessions, eval.Run(routes, examples.Cases(collector.Examples()))
	return r, err
}

func (r *replay) add(t *history.Turn, routes *router.Router) {
	r.Hinted.Total++
	decision := routes.Route(t.Prompt)
	hint := pastHint{Time: t.Time, Named: decision.Names(), Invoked: []string{}}
	if len(hint.Named) == 0 {
		return
	}
	r.Hinted.Count++
	hint.Prompt = excerpt(t.Prompt, 400)
	for _, c := range t.Choices {
		hint.Invoked = append(hint.Invoked, c.Name)
	}
	if r.Hints = append(r.Hints, hint); len(r.Hints) > 2*maxPastHints {
		r.keepLatest()
	}
}

func (r *replay) keepLatest() {
	slices.SortFunc(r.Hints, func(a, b pastHint) int { return cmp.Or(b.Time.Compare(a.Time), cmp.Compare(a.Prompt, b.Prompt)) })
	r.Hints = r.Hints[:min(len(r.Hints), maxPastHints)]
}

func printReplay(cmd *cobra.Command, r *replay, limit int) error {
	say(cmd, fmt.Sprintf("In %s, the hook would have hinted on %d of %s.", counted(r.Sessions, "session"), r.Hinted.Count, counted(r.Hinted.Total, "prompt")))
	for _, h := range r.Hints[:max(0, min(limit, len(r.Hints)))] {
		say(cmd, "  "+excerpt(h.Prompt, 110))
		say(cmd, "    would name "+strings.Join(h.Named, ", ")+"; the model used "+cmp.Or(excerpt(strings.Join(h.Invoked, ", "), 100), "no specialist"))
	}
	if r.Right.Total+r.FalseHints.Total == 0 {
		return nil
	}
	say(cmd, "")
	say(cmd, "Scored against what was done, in the turns that show a choice or needed none:")
	return printEval(cmd, r.Result, limit)
}
