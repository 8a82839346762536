package main

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"github.com/spf13/cobra"

	"deputy/compiler"
	"deputy/gen"
	"deputy/hook/table"
	"deputy/sources"
	"deputy/sources/diag"
	"deputy/sources/textfile"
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
	cmd.Flags().BoolVar(&f.private, "private", os.Getenv("DEPUTY_PRIVATE") == "1", "also take in your own notes and prose, and what links lead to outside the repository")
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
	files, err := standalone(in, set)
	if err != nil {
		return nil, nil, err
	}
	files[gen.ManifestFile] = []byte(set.Manifest)
	return files, problems, nil
}

// standalone returns the source of a hook that no installation keeps current. It carries its
// manifest, so that doctor can tell when it has gone stale.
func standalone(in *sources.Inputs, set *table.Set) (files gen.Files, err error) {
	if set.Manifest, err = gen.Manifest(in); err != nil {
		return nil, err
	}
	return gen.Source(set)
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
			if len(flags.folders) == 0 && !flags.private && textfile.Committable(cmd.Context(), filepath.Join(dir, gen.ManifestFile)) {
				return fmt.Errorf("git could commit %s, and source from your live catalog holds the words of your own agents and skills: "+
					"choose a folder that git ignores, or pass --private (or set DEPUTY_PRIVATE=1) to write it, your notes and prose included", dir)
			}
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
