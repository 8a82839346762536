package main

import (
	"slices"

	"github.com/spf13/cobra"

	"deputy/cmd/deputy/doctor"
)

func doctorCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "doctor",
		Short: "Check that the installation works, and give the fix if it does not",
		Args:  cobra.NoArgs,
	}
	asJSON := jsonFlag(cmd)
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		in, dir, err := installationHere()
		if err != nil {
			return err
		}
		findings := doctor.Examine(cmd.Context(), in, dir)
		if *asJSON {
			err = jsonOutput(cmd).Encode(findings)
		} else {
			err = printTable(cmd, findingRows(findings))
		}
		if err == nil && slices.ContainsFunc(findings, func(f doctor.Finding) bool { return f.Status == doctor.Problem }) {
			return errReported
		}
		return err
	}
	return cmd
}

func findingRows(findings []doctor.Finding) [][]string {
	var rows [][]string
	for _, f := range findings {
		rows = append(rows, []string{string(f.Status), f.Check, f.Detail})
		if f.Fix != "" {
			rows = append(rows, []string{"", "", "fix: " + f.Fix})
		}
	}
	return rows
}
