package main

import (
	"fmt"
	"slices"

	"github.com/spf13/cobra"

	"deputy/cmd/deputy/vet"
	"deputy/compiler"
)

func vetCommand() *cobra.Command {
	var flags catalogFlags
	cmd := &cobra.Command{
		Use:   "vet",
		Short: "Report what compiles but will route badly",
		Long: `Report names in deputy.md that match nothing, faulty frontmatter, entries that no prompt can reach,
twins that need a rubric row, and descriptions that the client will drop from its listing.
The first kind makes it exit 1; with --strict, every kind does.`,
		Args: cobra.NoArgs,
	}
	flags.register(cmd)
	asJSON := jsonFlag(cmd)
	strict := cmd.Flags().Bool("strict", false, "exit 1 on any finding")
	budget := cmd.Flags().Int("budget", vet.DefaultBudget, "the client's listing budget in `CHARACTERS` (8000 with a 200K context)")
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		in, err := flags.load(false)
		if err != nil {
			return err
		}
		set, problems, err := compiler.Set(in)
		if err != nil {
			return err
		}
		warn(cmd, in.Notices)
		findings := slices.Concat(vet.Tag(vet.Policy, problems), vet.Tag(vet.Frontmatter, in.Catalog.Recovered),
			vet.Routing(in.Catalog.Entries, set.Lexicon, &set.Profiles[0]), vet.ClientListing(in.Catalog.Entries, *budget))
		if *asJSON {
			err = jsonOutput(cmd).Encode(append([]vet.Finding{}, findings...))
		} else {
			printFindings(cmd, findings)
		}
		if err == nil && (len(problems) > 0 || *strict && len(findings) > 0) {
			return errReported
		}
		return err
	}
	return cmd
}

func printFindings(cmd *cobra.Command, findings []vet.Finding) {
	for _, f := range findings {
		say(cmd, string(f.Kind)+": "+f.Error())
	}
	say(cmd, fmt.Sprintf("Findings: %d.", len(findings)))
}
