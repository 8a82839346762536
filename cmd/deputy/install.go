package main

import (
	"fmt"
	"os"
	"strings"

	"github.com/spf13/cobra"

	"deputy/cmd/deputy/install"
	"deputy/sources/diag"
)

func installCommand() *cobra.Command {
	var options install.Options
	cmd := &cobra.Command{
		Use:   "install",
		Short: "Compile your catalog, build the hook and register it with Claude Code",
		Args:  cobra.NoArgs,
	}
	scopeFlags(cmd, &options, install.User)
	cmd.Flags().StringVar(&options.Hook, "hook", "", "register this prebuilt hook `FILE` instead; needs no Go")
	onInstallation(cmd, func(in *install.Installation, dir string) (*install.Outcome, error) {
		options.Dir = dir
		return in.Install(cmd.Context(), options)
	}, func(_ *install.Installation, out *install.Outcome) {
		reportSettings(cmd, out, options.DryRun)
		switch {
		case options.DryRun:
		case out.Ignored:
			say(cmd, "Installed, but Claude Code will not run the hook until those settings are corrected.")
		case out.Astray:
			say(cmd, "Installed the prebuilt hook, but it does not match your catalog. Build it again, or install without --hook.")
		case out.Prebuilt:
			say(cmd, "Installed the prebuilt hook at "+out.Hook+". It is never rebuilt; install again to replace it.")
		case out.Entries == 0:
			say(cmd, "Installed. The catalog is empty: there are no hints until you add an agent, a skill or a command.")
		default:
			say(cmd, fmt.Sprintf("Installed with %s. The hook follows your catalog from now on.", specialists(out.Entries)))
		}
		for _, line := range out.Gate {
			say(cmd, line)
		}
	})
	return cmd
}

func scopeFlags(cmd *cobra.Command, options *install.Options, scope install.Scope) {
	cmd.Flags().StringVar((*string)(&options.Scope), "scope", string(scope),
		"which settings: user (every project), project (committed) or local (this project, only you)")
	cmd.Flags().BoolVar(&options.DryRun, "dry-run", false, "show the change to the settings, and make none")
	_ = cmd.RegisterFlagCompletionFunc("scope", // fails only for a flag that does not exist
		cobra.FixedCompletions([]string{"user", "project", "local"}, cobra.ShellCompDirectiveNoFileComp))
}

// onInstallation makes cmd act on the installation from the current folder, and report the outcome.
func onInstallation(cmd *cobra.Command, act func(*install.Installation, string) (*install.Outcome, error), report func(*install.Installation, *install.Outcome)) {
	asJSON := jsonFlag(cmd)
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		in, dir, err := installationHere()
		if err != nil {
			return err
		}
		out, err := act(in, dir)
		if err != nil {
			return err
		}
		for _, notice := range out.Notices {
			cmd.PrintErrln("deputy:", diag.Printable(notice))
		}
		if *asJSON {
			err = jsonOutput(cmd).Encode(out)
		} else {
			report(in, out)
		}
		if err == nil && (out.Failed || out.Ignored) {
			return errReported
		}
		return err
	}
}

func installationHere() (*install.Installation, string, error) {
	dir, err := os.Getwd()
	if err != nil {
		return nil, "", err
	}
	in, err := install.Open()
	return in, dir, err
}

func reportSettings(cmd *cobra.Command, out *install.Outcome, dryRun bool) {
	for _, change := range out.Settings {
		if !dryRun {
			say(cmd, "Updated "+change.Path+".")
			continue
		}
		for line := range strings.Lines(change.Diff) {
			say(cmd, strings.ReplaceAll(strings.TrimRight(line, "\r\n"), "\t", "    "))
		}
	}
	if len(out.Settings) == 0 {
		say(cmd, "The settings need no change.")
	}
}

func specialists(n int) string { return counted(n, "specialist") }
