package main

import (
	"errors"
	"strings"

	"github.com/spf13/cobra"

	"deputy/gen"
	"deputy/sources/diag"
)

type checkReport struct {
	gen.Drift
	Problems []diag.Problem `json:"problems"`
}

func checkCommand() *cobra.Command {
	var flags sourceFlags
	cmd := &cobra.Command{
		Use:     "check DIR",
		Short:   "Exit 1 if generated source is no longer current",
		Example: "  deputy check --catalog .claude .claude/deputy",
		Args: func(_ *cobra.Command, args []string) error {
			if len(args) != 1 {
				return errors.New("give the one folder that deputy generate wrote")
			}
			return nil
		},
	}
	flags.register(cmd)
	asJSON := jsonFlag(cmd)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		current, problems, err := flags.source(cmd)
		if err != nil {
			return err
		}
		old, err := gen.Read(args[0])
		if err != nil {
			return err
		}
		report := checkReport{gen.Compare(old, current), append([]diag.Problem{}, problems...)}
		if *asJSON {
			err = jsonOutput(cmd).Encode(report)
		} else {
			warn(cmd, problems)
			printDrift(cmd, args[0], report.Drift, len(old) == 0)
		}
		if err == nil && (report.Stale || len(problems) > 0) {
			return errReported
		}
		return err
	}
	return cmd
}

func printDrift(cmd *cobra.Command, dir string, d gen.Drift, empty bool) {
	switch {
	case !d.Stale:
		say(cmd, dir+" is current.")
		return
	case empty:
		say(cmd, dir+" holds no generated source; run deputy generate.")
		return
	}
	say(cmd, dir+" is stale; run deputy generate.")
	for i, entries := range [][]string{d.Added, d.Removed, d.Changed} {
		for _, entry := range entries {
			say(cmd, "  "+[]string{"added", "removed", "changed"}[i]+": "+entry)
		}
	}
	if len(d.Added)+len(d.Removed)+len(d.Changed) == 0 {
		say(cmd, "  The specialists are the same. Policy, notes, deputy's version or an edit changed "+strings.Join(d.Files, ", ")+".")
	}
}
