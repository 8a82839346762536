package main

import (
	"errors"
	"io"
	"strings"

	"github.com/spf13/cobra"

	"deputy/hook/event"
	"deputy/hook/table"
)

// explainer prints why one kind of subject gets its answer.
type explainer func(cmd *cobra.Command, set *table.Set, subject string, asJSON bool) error

// subjects are the things that explain takes besides a prompt, each behind a flag.
func subjects() []subject {
	return []subject{
		{"path", "show the gate's verdict on writing this `FILE`", explainPath},
		{"command", "show the gate's verdict on this shell `COMMAND`, which is not run", explainShell},
		{"brief", "show what a launch with this `BRIEF`, or this JSON input of the Agent tool, would get", explainBrief},
	}
}

type subject struct {
	flag, usage string
	explain     explainer
}

func explainCommand() *cobra.Command {
	var flags catalogFlags
	cmd := &cobra.Command{
		Use:     "explain PROMPT",
		Short:   "Show why a prompt, a path, a command or a brief gets its answer",
		Long:    "Show why a prompt, a path, a command or a brief gets its answer. A subject of - is read from standard input.",
		Example: `  deputy explain "this query takes 40 seconds"`,
	}
	flags.register(cmd)
	asJSON := jsonFlag(cmd)
	for _, s := range subjects() {
		cmd.Flags().String(s.flag, "", s.usage)
	}
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		explain, text, err := chooseSubject(cmd, args)
		if err != nil {
			return err
		}
		_, set, err := flags.compile(cmd)
		if err != nil {
			return err
		}
		return explain(cmd, set, text, *asJSON)
	}
	return cmd
}

func chooseSubject(cmd *cobra.Command, args []string) (explain explainer, text string, err error) {
	explain, text = explainPrompt, strings.Join(args, " ")
	given := min(len(args), 1)
	for _, s := range subjects() {
		if flag := cmd.Flag(s.flag); flag.Changed {
			explain, text = s.explain, flag.Value.String()
			given++
		}
	}
	if given != 1 {
		return nil, "", errors.New("give one thing to explain; see deputy explain --help")
	}
	if text != "-" {
		return explain, text, nil
	}
	input, err := io.ReadAll(io.LimitReader(cmd.InOrStdin(), event.MaxSize+1))
	if len(input) > event.MaxSize {
		err = event.ErrTooLarge
	}
	return explain, string(input), err
}
