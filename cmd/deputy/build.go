package main

import (
	"fmt"

	"github.com/spf13/cobra"

	"deputy/gen"
	"deputy/gen/build"
)

func buildCommand() *cobra.Command {
	var flags catalogFlags
	var out, from string
	cmd := &cobra.Command{
		Use:     "build -o FILE",
		Short:   "Compile to a hook binary, and register nothing",
		Example: "  deputy build -o ~/bin/my-hook\n  deputy build --from .claude/deputy -o /tmp/team-hook",
		Args:    cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			toolchain, err := build.Find(build.Toolchain{})
			if err != nil {
				return err
			}
			files, err := hookSource(cmd, &flags, from)
			if err != nil {
				return err
			}
			if err := toolchain.Hook(cmd.Context(), files, "", out); err != nil {
				return err
			}
			say(cmd, "Built "+out+".")
			return nil
		},
	}
	flags.register(cmd)
	cmd.Flags().StringVarP(&out, "output", "o", "", "the `FILE` to write")
	cmd.Flags().StringVar(&from, "from", "", "build the source that \"deputy generate\" wrote to `DIR`")
	cmd.MarkFlagsMutuallyExclusive("catalog", "from")
	_ = cmd.MarkFlagRequired("output") // fails only for a flag that does not exist
	return cmd
}

// hookSource reads the source in a folder or, without one, generates it.
func hookSource(cmd *cobra.Command, flags *catalogFlags, from string) (gen.Files, error) {
	if from != "" {
		files, err := gen.Read(from)
		if err == nil && len(files) == 0 {
			err = fmt.Errorf("%s holds no generated source; `deputy generate -o DIR` writes it", from)
		}
		return files, err
	}
	in, set, err := flags.compile(cmd)
	if err != nil {
		return nil, err
	}
	return standalone(in, set)
}
