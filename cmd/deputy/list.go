package main

import (
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"deputy/hook/router"
	"deputy/sources"
	"deputy/sources/catalog"
	"deputy/sources/diag"
)

func listCommand() *cobra.Command {
	var flags catalogFlags
	cmd := &cobra.Command{
		Use:   "list",
		Short: "Show what is indexed",
		Args:  cobra.NoArgs,
	}
	flags.register(cmd)
	asJSON := jsonFlag(cmd)
	skipped := cmd.Flags().Bool("skipped", false, "show what is not indexed, and why")
	shapes := cmd.Flags().Bool("shapes", false, "show the task shapes, and the entries that each leads to")
	cmd.MarkFlagsMutuallyExclusive("skipped", "shapes")
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		if *shapes {
			return listShapes(cmd, &flags, *asJSON)
		}
		in, err := flags.load(false)
		switch {
		case err != nil:
			return err
		case *skipped:
			return listProblems(cmd, in.Catalog.Skipped, "Nothing was skipped.", *asJSON)
		case *asJSON:
			return jsonOutput(cmd).Encode(append([]catalog.Entry{}, in.Catalog.Entries...))
		}
		return listEntries(cmd, in)
	}
	return cmd
}

func listEntries(cmd *cobra.Command, in *sources.Inputs) error {
	defer warnSkipped(cmd, in)
	if len(in.Catalog.Entries) == 0 {
		say(cmd, "No agents, skills or commands were found.")
		return nil
	}
	rows := [][]string{{"NAME", "KIND", "SCOPE", "DESCRIPTION"}}
	for _, e := range in.Catalog.Entries {
		rows = append(rows, []string{e.Name, e.Kind.String(), e.Scope, excerpt(e.Description, 70)})
	}
	return printTable(cmd, rows)
}

func warnSkipped(cmd *cobra.Command, in *sources.Inputs) {
	if n := len(in.Catalog.Skipped); n > 0 {
		cmd.PrintErrln(fmt.Sprintf("deputy: %d skipped; `deputy list --skipped` says why", n))
	}
}

func listProblems(cmd *cobra.Command, problems []diag.Problem, none string, asJSON bool) error {
	if asJSON {
		return jsonOutput(cmd).Encode(append([]diag.Problem{}, problems...))
	}
	if len(problems) == 0 {
		say(cmd, none)
	}
	for _, p := range problems {
		say(cmd, p.Error())
	}
	return nil
}

func listShapes(cmd *cobra.Command, flags *catalogFlags, asJSON bool) error {
	_, set, err := flags.compile(cmd)
	if err != nil {
		return err
	}
	shapes := router.New(set.Lexicon, &set.Profiles[0]).Shapes()
	if asJSON {
		return jsonOutput(cmd).Encode(shapes)
	}
	rows := [][]string{{"SHAPE", "LEADS TO"}}
	for _, s := range shapes {
		names := strings.Join(s.Rubric, ", ")
		if names != "" {
			names += " (rubric)"
		}
		for _, fit := range s.Bound[:min(len(s.Bound), 3)] {
			names = strings.TrimPrefix(fmt.Sprintf("%s, %s %.2f", names, fit.Name, fit.Weight), ", ")
		}
		rows = append(rows, []string{s.Name, names})
	}
	return printTable(cmd, rows)
}
