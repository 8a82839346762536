package sources

import (
	"fmt"
	"slices"

	"deputy/hook/host"
	"deputy/sources/catalog"
	"deputy/sources/diag"
	"deputy/sources/notes"
	"deputy/sources/policy"
	"deputy/sources/textfile"
)

// personal reports whether a file's words are to be kept out of source that gets committed: its
// real place is outside the repositories or folders that the source is made from.
func (in *Inputs) personal(path string) bool {
	if !in.options.Public || in.options.Private {
		return false
	}
	if in.Live() {
		return in.Root == "" || textfile.Escapes(path, in.Root) || !textfile.Escapes(path, in.ConfigDir)
	}
	return !slices.ContainsFunc(in.options.Catalogs, func(dir string) bool { return !textfile.Escapes(path, host.Repository(dir)) })
}

// dropPersonal leaves out personal notes, and the entries that a link has brought into a given
// folder. The live catalog's entries are what was asked for.
func (in *Inputs) dropPersonal() {
	var left []string
	drop := func(path string) bool {
		personal := in.personal(path)
		if personal {
			left = append(left, path)
		}
		return personal
	}
	in.Notes = slices.DeleteFunc(in.Notes, func(n notes.Note) bool { return drop(n.Path) })
	if !in.Live() {
		in.Catalog.Entries = slices.DeleteFunc(in.Catalog.Entries, func(e catalog.Entry) bool { return drop(e.Path) })
	}
	if len(left) > 0 {
		cause := "left out"
		if len(left) > 1 {
			cause += fmt.Sprintf(", with %d more", len(left)-1)
		}
		in.Notices = append(in.Notices, diag.Problem{Path: left[0], Cause: cause + ": files from outside the repository are private", Fix: policy.PrivateFix})
	}
}
