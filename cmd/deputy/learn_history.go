package main

import (
	"fmt"
	"time"

	"github.com/spf13/cobra"

	"deputy/cmd/deputy/eval"
	"deputy/cmd/deputy/examples"
	"deputy/sources"
	"deputy/sources/policy"
)

// historyFlags are those of `deputy learn --history`.
type historyFlags struct {
	enabled, dryRun, force bool
	period                 periodFlags
}

func (f *historyFlags) register(cmd *cobra.Command) {
	cmd.Flags().BoolVar(&f.enabled, "history", false, "propose examples from your past sessions")
	cmd.Flags().BoolVar(&f.dryRun, "dry-run", false, "with --history: show the examples and write nothing")
	cmd.Flags().BoolVar(&f.force, "force", false, "with --history: write them even if routing gets worse")
	f.period.register(cmd)
}

// needsHistory refuses the period's flags, and some more, where --history is not given.
func needsHistory(cmd *cobra.Command, more ...string) error {
	for _, name := range append(more, "since", "until", "all-projects") {
		if cmd.Flags().Changed(name) {
			return fmt.Errorf("--%s needs --history", name)
		}
	}
	return nil
}

// proposal is the outcome of `deputy learn --history`.
type proposal struct {
	Sessions int         `json:"sessions"`
	Examples []eval.Case `json:"examples"`
	*examples.Trial
	Path    string `json:"path"`
	Written bool   `json:"written"`
}

func (f *historyFlags) learn(cmd *cobra.Command, asJSON bool) error {
	in, err := new(catalogFlags).load(false)
	if err != nil {
		return err
	}
	file, err := examples.OpenFile(in.ConfigDir)
	if err != nil {
		return err
	}
	found, sessions, err := f.collect(cmd, in)
	if err != nil {
		return err
	}
	fresh := file.Unseen(found, in.Policy.Examples)
	p := proposal{Sessions: sessions, Examples: examples.Cases(fresh), Path: file.Path}
	if len(fresh) > 0 {
		if p.Trial, err = examples.Try(in, fresh); err != nil {
			return err
		}
		p.Written = !f.dryRun && (f.force || !p.Worse())
	}
	if p.Written {
		if err := file.Append(fresh, time.Now()); err != nil {
			return err
		}
	}
	if asJSON {
		return jsonOutput(cmd).Encode(p)
	}
	return f.print(cmd, &p)
}

func (f *historyFlags) collect(cmd *cobra.Command, in *sources.Inputs) ([]policy.Example, int, error) {
	query, err := f.period.query(cmd, in)
	if err != nil {
		return nil, 0, err
	}
	collector := examples.NewCollector(in.Catalog.Entries)
	query.Turn = collector.Add
	scanned, err := query.Scan()
	warn(cmd, scanned.Problems)
	return collector.Examples(), scanned.Sessions, err
}

func (f *historyFlags) print(cmd *cobra.Command, p *proposal) error {
	ordinary := 0
	for _, e := range p.Examples {
		if ordinary += 1 - len(e.Gold); f.dryRun {
			say(cmd, append(e.Gold, "none")[0]+": "+excerpt(e.Prompt, 100))
		}
	}
	say(cmd, fmt.Sprintf("New in %s: %s that led to a specialist, and %s.",
		counted(p.Sessions, "session"), counted(len(p.Examples)-ordinary, "prompt"), counted(ordinary, "ordinary turn")))
	if p.Trial == nil {
		return nil
	}
	err := printTable(cmd, [][]string{
		{fmt.Sprintf("ON %d HELD OUT", p.HeldOut), "RIGHT HINT", "FIRST PICK", "FALSE HINT"},
		{"before", p.Before.Right.String(), p.Before.First.String(), p.Before.FalseHints.String()},
		{"after", p.After.Right.String(), p.After.First.String(), p.After.FalseHints.String()},
	})
	switch {
	case p.Written:
		say(cmd, "Added them to "+p.Path+", which you can edit. The next sync compiles it.")
	case f.dryRun:
		say(cmd, "Nothing was written.")
	default:
		say(cmd, "Routing got worse, so nothing was written. --dry-run shows the examples, and --force writes them.")
	}
	return err
}
