package main

import (
	"github.com/spf13/cobra"

	"deputy/cmd/deputy/install"
)

func uninstallCommand() *cobra.Command {
	var options install.Options
	cmd := &cobra.Command{
		Use:   "uninstall",
		Short: "Take out what install added, from every scope unless one is named",
		Args:  cobra.NoArgs,
	}
	scopeFlags(cmd, &options, "")
	onInstallation(cmd, func(in *install.Installation, dir string) (*install.Outcome, error) {
		options.Dir = dir
		return in.Uninstall(options)
	}, func(in *install.Installation, out *install.Outcome) {
		reportSettings(cmd, out, options.DryRun)
		switch {
		case options.DryRun:
		case out.Hook != "":
			say(cmd, "The hook stays, because another scope uses it.")
		case len(out.Settings) > 0:
			say(cmd, "Uninstalled. Your policy and notes are untouched, and earlier settings are in "+in.Backups()+".")
		}
	})
	return cmd
}
