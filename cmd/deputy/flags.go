package main

import (
	"os"

	"github.com/spf13/cobra"

	"deputy/compiler"
	"deputy/hook/call"
	"deputy/hook/event"
	"deputy/hook/table"
	"deputy/sources"
)

// catalogFlags chooses between the live catalog and given folders.
type catalogFlags struct {
	folders []string
	private bool // see [sources.Options]
}

func (f *catalogFlags) register(cmd *cobra.Command) {
	cmd.Flags().StringArrayVar(&f.folders, "catalog", nil,
		"read only this `DIR`: a .claude-shaped folder, a plugin or a marketplace (repeatable)")
	_ = cmd.MarkFlagDirname("catalog") // fails only for a flag that does not exist
}

// load reads the catalog, policy and notes that apply in the current folder.
func (f *catalogFlags) load(public bool) (*sources.Inputs, error) {
	dir, err := os.Getwd()
	if err != nil {
		return nil, err
	}
	return sources.Load(sources.Options{Dir: dir, Catalogs: f.folders, Public: public, Private: f.private})
}

// compile loads and compiles for use on this machine, and tells the user what was skipped.
func (f *catalogFlags) compile(cmd *cobra.Command) (*sources.Inputs, *table.Set, error) {
	in, err := f.load(false)
	if err != nil {
		return nil, nil, err
	}
	set, problems, err := compiler.Set(in)
	warn(cmd, in.Notices)
	warn(cmd, problems)
	return in, set, err
}

// callHere is an event as if the client had sent it from the current folder.
func callHere(set *table.Set, e event.Event) *call.Call {
	e.Cwd, _ = os.Getwd() // load has already failed if there is none
	c := call.New(set, &e)
	c.Args = []string{} // no session's options, even if this runs inside one
	return &c
}
