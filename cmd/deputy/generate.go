package main

import (
	"cmp"
	"errors"
	"fmt"
	"os"

	"github.com/spf13/cobra"

	"deputy/compiler"
	"deputy/gen"
	"deputy/sources/diag"
)

// sourceFlags chooses the catalog for source that gets committed. It never defaults to the live
// catalog, which is personal.
type sourceFlags struct {
	catalogFlags
	live     bool
	fallback string
}

func (f *sourceFlags) register(cmd *cobra.Command) {
	f.catalogFlags.register(cmd)
	cmd.Flags().BoolVar(&f.live, "live", false, "read your own catalog and this project's")
	cmd.Flags().StringVar(&f.fallback, "default-catalog", "", "the `DIR` to read when nothing else is chosen")
	cmd.MarkFlagsMutuallyExclusive("catalog", "live")
}

// source runs the whole pipeline in memory.
func (f *sourceFlags) source(cmd *cobra.Command) (gen.Files, []diag.Problem, error) {
	if !f.live && len(f.folders) == 0 {
		switch chosen := cmp.Or(os.Getenv("DEPUTY_CATALOG"), f.fallback); chosen {
		case "":
			return nil, nil, errors.New("say which catalog to compile: --catalog DIR, --live, or DEPUTY_CATALOG (a folder, or live)")
		case "live":
		default:
			f.folders = []string{chosen}
		}
	}
	in, err := f.load(true)
	if err != nil {
		return nil, nil, err
	}
	warn(cmd, in.Notices)
	warnSkipped(cmd, in)
	set, problems, err := compiler.Set(in)
	if err != nil {
		return nil, nil, err
	}
	files, err := gen.Source(set)
	if err != nil {
		return nil, nil, err
	}
	files[gen.ManifestFile], err = gen.Manifest(in.Catalog.Entries)
	return files, problems, err
}

func generateCommand() *cobra.Command {
	var flags sourceFlags
	var dir string
	cmd := &cobra.Command{
		Use:     "generate -o DIR",
		Short:   "Write the compiled tables as Go source",
		Example: "  deputy generate --catalog .claude -o .claude/deputy",
		Args:    cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			files, problems, err := flags.source(cmd)
			if err != nil {
				return err
			}
			warn(cmd, problems)
			if err := gen.Write(dir, files); err != nil {
				return err
			}
			say(cmd, fmt.Sprintf("Wrote %d files to %s.", len(files), dir))
			return nil
		},
	}
	flags.register(cmd)
	cmd.Flags().StringVarP(&dir, "output", "o", "", "the `DIR` to write")
	_ = cmd.MarkFlagRequired("output") // fails only for a flag that does not exist
	return cmd
}
