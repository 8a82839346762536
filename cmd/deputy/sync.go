package main

import (
	"fmt"

	"github.com/spf13/cobra"

	"deputy/cmd/deputy/install"
	"deputy/hook/call"
	"deputy/hook/event"
)

func syncCommand() *cobra.Command {
	var background string
	cmd := &cobra.Command{
		Use:   "sync",
		Short: "Rebuild the installed hook if anything it was compiled from has changed",
		Args:  cobra.NoArgs,
	}
	cmd.Flags().StringVar(&background, "background", "", "sync for the client at work in `DIR`, unless another sync is waiting")
	cmd.Flag("background").Hidden = true
	onInstallation(cmd, func(in *install.Installation, dir string) (*install.Outcome, error) {
		if cmd.Flag("background").Changed {
			return in.SyncInTurn(cmd.Context(), background)
		}
		return in.Sync(cmd.Context(), dir)
	}, func(_ *install.Installation, out *install.Outcome) {
		switch {
		case out.Prebuilt:
			say(cmd, "The hook is prebuilt, so it is left as it is.")
		case out.Rebuilt:
			say(cmd, fmt.Sprintf("Rebuilt the hook, with %s here.", specialists(out.Entries)))
		case !out.Failed:
			say(cmd, "The hook is up to date.")
		}
	})
	return cmd
}

func hookSyncCommand() *cobra.Command {
	return job(install.SyncJob, func(cmd *cobra.Command, e *event.Event) event.Reply {
		if err := install.Wake(cmd.Context(), (&call.Call{Event: e}).StartDir()); err != nil {
			event.Complain(err.Error())
		}
		return event.Reply{}
	})
}

func hookStartCommand() *cobra.Command {
	return job(install.StartJob, func(cmd *cobra.Command, e *event.Event) event.Reply {
		reply, err := install.Start(cmd.Context(), e)
		if err != nil {
			event.Complain(err.Error())
		}
		return reply
	})
}
