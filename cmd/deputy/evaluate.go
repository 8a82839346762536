package main

import (
	"github.com/spf13/cobra"

	"deputy/cmd/deputy/evaluate"
	"deputy/cmd/deputy/install"
	"deputy/hook/event"
)

func hookEvaluateCommand() *cobra.Command {
	return job(install.EvaluateJob, func(cmd *cobra.Command, e *event.Event) event.Reply {
		install.Settle()
		return evaluate.Answer(cmd.Context(), e)
	})
}
