package main

import (
	"github.com/spf13/cobra"

	"deputy/hook/event"
)

// hookCommand holds the slow jobs that the client runs. The table in package install registers them.
func hookCommand() *cobra.Command {
	// Settings written by another version may name another job. Help text would reach the model.
	cmd := job("hook", func(*cobra.Command, *event.Event) event.Reply {
		event.Complain("this deputy has no such job; run `deputy install`")
		return event.Reply{}
	})
	cmd.Hidden, cmd.Args = true, cobra.ArbitraryArgs
	cmd.PersistentPreRun = func(*cobra.Command, []string) {} // in place of the root's, which may fail
	cmd.AddCommand(
		hookStartCommand(),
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
