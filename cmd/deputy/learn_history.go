package main

import (
	"errors"
	"fmt"
	"strconv"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"deputy/cmd/deputy/eval"
	"deputy/cmd/deputy/examples"
	"deputy/sources"
	"deputy/sources/policy"
	"deputy/sources/textfile"
)

// historyFlags are those of `deputy learn --history`.
type historyFlags struct {
	enabled, dryRun, force, yes bool
	period                      periodFlags
}

func (f *historyFlags) register(cmd *cobra.Command) {
	cmd.Flags().BoolVar(&f.enabled, "history", false, "propose examples from your past sessions")
	cmd.Flags().BoolVar(&f.dryRun, "dry-run", false, "with --history: show the examples and write nothing")
	cmd.Flags().BoolVar(&f.force, "force", false, "with --history: offer them even if routing gets worse")
	cmd.Flags().BoolVarP(&f.yes, "yes", "y", false, "with --history: write them without asking, unless git could commit the file")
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
	Path        string `json:"path"`
	RealPath    string `json:"realPath"`
	Committable bool   `json:"committable"`
	SecretLines []int  `json:"secretLines"` // of the file as it was found
	Written     bool   `json:"written"`

	file *examples.File
	rows []policy.Example
}

func (p *proposal) write() error {
	err := p.file.Append(p.rows, time.Now())
	p.Written = err == nil
	return err
}

var errCommittable = errors.New("nothing was written, and --yes is not enough where git could commit the file; answer y when asked, or have git ignore the file and not track it")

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
	p := &proposal{
		Sessions: sessions, Examples: examples.Cases(fresh), Path: file.Path, RealPath: file.Real,
		Committable: textfile.Committable(cmd.Context(), file.Real), SecretLines: file.SecretLines(),
		file: file, rows: fresh,
	}
	if len(fresh) > 0 {
		if p.Trial, err = examples.Try(in, fresh); err != nil {
			return err
		}
	}
	if asJSON {
		return f.report(cmd, p)
	}
	if err := p.print(cmd); err != nil {
		return err
	}
	return f.ask(cmd, p)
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

// offers reports whether there is anything for the person to say yes to.
func (f *historyFlags) offers(p *proposal) bool {
	return len(p.rows) > 0 && !f.dryRun && (f.force || !p.Worse())
}

// report prints JSON, and so cannot ask.
func (f *historyFlags) report(cmd *cobra.Command, p *proposal) (err error) {
	switch {
	case !f.yes || !f.offers(p):
	case p.Committable:
		err = errCommittable
	default:
		err = p.write()
	}
	return errors.Join(err, jsonOutput(cmd).Encode(p))
}

func (f *historyFlags) ask(cmd *cobra.Command, p *proposal) error {
	switch {
	case len(p.rows) == 0:
	case f.dryRun:
		say(cmd, "Nothing was written.")
	case !f.offers(p):
		say(cmd, "Routing got worse, so nothing was written. --force offers the rows all the same.")
	case f.yes && !p.Committable || confirmed(cmd, "Store the "+counted(len(p.rows), "row")+" above?"):
		if err := p.write(); err != nil {
			return err
		}
		say(cmd, "Added them to "+p.Path+", which you can edit. The next sync compiles it.")
	case p.Committable:
		return errCommittable
	default:
		return errors.New("nothing was written; answer y, or pass --yes")
	}
	return nil
}

// print shows the rows as they would be stored, and then what bears on storing them.
func (p *proposal) print(cmd *cobra.Command) (err error) {
	ordinary := 0
	for _, e := range p.rows {
		if say(cmd, examples.Row(e)); e.Specialist == "" {
			ordinary++
		}
	}
	say(cmd, fmt.Sprintf("New in %s: %s that led to a specialist, and %s.",
		counted(p.Sessions, "session"), counted(len(p.rows)-ordinary, "prompt"), counted(ordinary, "ordinary turn")))
	if p.Trial != nil {
		err = printTable(cmd, [][]string{
			{fmt.Sprintf("ON %d HELD OUT", p.HeldOut), "RIGHT HINT", "FIRST PICK", "FALSE HINT"},
			{"before", p.Before.Right.String(), p.Before.First.String(), p.Before.FalseHints.String()},
			{"after", p.After.Right.String(), p.After.First.String(), p.After.FalseHints.String()},
		})
	}
	if len(p.SecretLines) > 0 {
		numbers := make([]string, len(p.SecretLines))
		for i, line := range p.SecretLines {
			numbers[i] = strconv.Itoa(line)
		}
		say(cmd, fmt.Sprintf("%s already has %s that may hold a secret: %s. Delete any that does, and change the secret if the file was shared.",
			p.RealPath, counted(len(numbers), "line"), strings.Join(numbers, ", ")))
	}
	if p.Committable {
		say(cmd, p.RealPath+" is in a git repository that tracks it or does not ignore it, so the prompts in it can be committed and pushed.")
	}
	return err
}
