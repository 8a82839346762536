package main

import (
	"github.com/spf13/cobra"

	"deputy/hook/event"
)

// hookCommand holds the slow jobs that the client runs. The table in package install registers them.
func hookCommand() *cobra.Command {
	cmd := &cobra.Command{Use: "hook", Short: "Answer an event from Claude Code", Hidden: true}
	cmd.AddCommand(
		hookSyncCommand(),
		hookWatchCommand(),
		hookEvaluateCommand(),
	)
	return cmd
}

// job is a command that answers the event on standard input, and fails open.
func job(name string, answer func(*cobra.Command, *event.Event) event.Reply) *cobra.Command {
	return &cobra.Command{
		Use:                name,
		DisableFlagParsing: true,
		Run: func(cmd *cobra.Command, _ []string) {
			event.Serve(func(e *event.Event) event.Reply { return answer(cmd, e) })
		},
	}
}
