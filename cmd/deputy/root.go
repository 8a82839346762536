package main

import (
	"os"
	"runtime/debug"

	"github.com/spf13/cobra"

	"deputy/cmd/deputy/install"
)

// version is set by "make dist"; other builds report what Go recorded.
var version string

func rootCommand() *cobra.Command {
	root := &cobra.Command{
		Use:               "deputy",
		Short:             "Make Claude Code hand work to the specialist best qualified for it",
		Version:           buildVersion(),
		SilenceErrors:     true,
		SilenceUsage:      true,
		PersistentPreRunE: func(*cobra.Command, []string) error { return install.RefuseBorrowedHome() },
		RunE: func(cmd *cobra.Command, _ []string) error {
			if os.Getenv("CLAUDE_PROJECT_DIR") != "" { // a hook whose client has dropped its arguments
				return nil
			}
			return cmd.Help()
		},
	}
	root.AddCommand(
		installCommand(),
		uninstallCommand(),
		syncCommand(),
		doctorCommand(),
		buildCommand(),
		hookCommand(),
		generateCommand(),
		checkCommand(),
		listCommand(),
		explainCommand(),
		evalCommand(),
		vetCommand(),
		workersCommand(),
		reportCommand(),
		learnCommand(),
		trustCommand(),
	)
	return root
}

func buildVersion() string {
	if version != "" {
		return version
	}
	if info, ok := debug.ReadBuildInfo(); ok && info.Main.Version != "" && info.Main.Version != "(devel)" {
		return info.Main.Version
	}
	return "0.1.0-dev"
}
