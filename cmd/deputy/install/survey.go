package install

import (
	"slices"

	"deputy/cmd/deputy/install/settings"
	"deputy/sources/catalog"
	"deputy/sources/diag"
)

// File is how one of the client's settings files stands.
type File struct {
	Scope   Scope
	Path    string
	Runs    bool           // the client runs the hook because of it
	Differs bool           // installing again would change it
	Harmful bool           // see [Harm]
	Ignored []diag.Problem // why the client would not read it
	Err     error          // it cannot be read
}

// Survey describes the settings files that apply in dir, weakest first.
func (in *Installation) Survey(dir string) []File {
	var files []File
	for _, scope := range []Scope{User, Project, Local} {
		r, err := in.registration(scope, dir)
		if err != nil {
			continue // dir is no project
		}
		file := File{Scope: scope, Path: r.Path}
		var hooks []settings.Hook
		if hooks, file.Err = settings.Read(r.Path); file.Err == nil {
			file.Harmful, file.Ignored = harmful(hooks), catalog.CheckSettings(r.Path)
		}
		file.Runs = anyOurs(hooks) && in.reaches(scope)
		if slices.Contains(in.Registrations, r) {
			c, err := plan(r, in.wanted(r))
			file.Differs, file.Err = err == nil && (c.Changes() || in.serves(scope) && !in.reaches(scope)), err
		}
		files = append(files, file)
	}
	return files
}

// Knows reports whether the hook has tables for a client started in dir.
func (in *Installation) Knows(dir string) bool {
	dir, err := catalog.Project(in.ConfigDir, dir)
	return err == nil && in.state().For(dir).Dir == dir
}

// Outdated reports whether the client calls another deputy than the one that is running.
func (in *Installation) Outdated() bool {
	return !in.adopted() && !SameContent(in.self.Path, in.Deputy())
}
