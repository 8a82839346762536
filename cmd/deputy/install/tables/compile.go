package tables

import (
	"errors"
	"os"
	"path/filepath"
	"slices"

	"deputy/cmd/deputy/install/stamp"
	"deputy/compiler"
	"deputy/hook/host"
	"deputy/hook/table"
	"deputy/sources"
	"deputy/sources/diag"
	"deputy/sources/languages"
	"deputy/sources/policy"
)

// Compile brings the state up to date for these projects and returns a hook's tables. It fails
// only if the user's own sources do not compile.
func (s *State) Compile(projects []string) (*table.Set, error) {
	r := run{sheet: stamp.NewSheet(), compiler: compiler.New(), last: map[string]Unit{}}
	if last := (State{path: s.path}); last.read(&r.old) == nil && last.Compiler == s.Compiler {
		for _, u := range last.Units {
			r.last[u.Dir] = u
		}
	}
	// Every source is stamped before any is read again, so no change can fall between the two.
	stale := map[string]bool{}
	for dir, u := range r.last {
		stale[dir] = u.changed(r.sheet) || u.Retry
	}
	r.sheet.Settle()
	var units []Unit
	for _, dir := range append([]string{""}, projects...) {
		u, known := r.last[dir]
		if known && !stale[dir] && !stale[""] {
			u.Profile = r.new.add(r.old.get(u.Profile))
		} else if fresh, err := r.compile(dir); err == nil {
			u = fresh
		} else if dir == "" {
			return nil, err
		} else {
			u = r.lastGood(dir, err)
		}
		if units = append(units, u); dir == "" {
			r.user, r.userProfile = u, r.new.get(u.Profile)
		}
	}
	s.Units, s.store = units, r.new
	return s.set(), nil
}

// run is one call of Compile.
type run struct {
	sheet       *stamp.Sheet
	loader      sources.Loader
	compiler    *compiler.Compiler
	last        map[string]Unit
	user        Unit
	userProfile table.Profile
	old, new    store
}

func (r *run) compile(dir string) (Unit, error) {
	in, err := r.loader.Load(r.options(dir))
	if err != nil {
		return Unit{}, err
	}
	compiled, problems, err := r.compiler.Profile(in)
	if err != nil {
		return Unit{}, err
	}
	u := Unit{Project: locate(dir), Entries: len(in.Catalog.Entries), Languages: in.Languages, Sources: beyond(r.user.Sources, in.Consulted)}
	u.Profile, u.Watch = r.new.add(compiled), beyond(r.user.Watch, in.Watch)
	u.Policy, u.LastGood = digest(compiled.Policy), in.Policy.ProjectText
	if faults := errors.Join(slices.DeleteFunc(in.Policy.Faults, func(err error) bool { return err.Error() == r.user.Failure })...); faults != nil {
		u.Failure = faults.Error()
	}
	for _, p := range slices.Concat(in.Notices, problems) {
		// The client itself reports faults in its own files.
		if !slices.Contains(in.Catalog.Notices, p) && !slices.Contains(r.user.Notices, p.Error()) {
			u.Notices = append(u.Notices, p.Error())
		}
	}
	u.stamp(r.sheet)
	return u, nil
}

func (r *run) options(dir string) sources.Options {
	return sources.Options{Dir: dir, Lenient: true, LastGood: r.last[dir].LastGood}
}

// lastGood is the unit of a project whose catalog or notes do not compile: those as they were, or
// else the user's, with the present policy.
func (r *run) lastGood(dir string, failure error) Unit {
	u, known := r.last[dir]
	profile := r.userProfile
	if known && u.Profile != r.last[""].Profile {
		profile = r.old.get(u.Profile)
	} else {
		u = Unit{Project: locate(dir), Entries: r.user.Entries}
	}
	if p, err := sources.Policy(r.options(dir)); err == nil {
		profile.Policy, u.Policy, u.LastGood, u.Sources = p.Table, digest(p.Table), p.ProjectText, union(u.Sources, p.Consulted)
	}
	u.Profile = r.new.add(profile)
	u.Failure, u.Languages = failure.Error(), languages.Detect(u.Root)
	// A fault in a named file can wait until that changes. Any other is tried again each time.
	p, named := errors.AsType[diag.Problem](failure)
	if u.Retry = !named; named {
		files := []string{p.Path, policy.ProjectFile(u.Root)}
		u.Sources, u.Watch = union(u.Sources, files), union(u.Watch, files)
	}
	u.stamp(r.sheet)
	return u
}

// locate places a start folder. One that merely holds other projects, as ~/code does, must not
// stand in for them.
func locate(dir string) table.Project {
	if dir == "" {
		return table.Project{}
	}
	has := func(name string) bool {
		_, err := os.Lstat(filepath.Join(dir, name))
		return err == nil
	}
	root := host.Repository(dir)
	return table.Project{Dir: dir, Root: root, Covers: dir == root && (has(".git") || has(".claude"))}
}

// beyond returns the paths that are not in the sorted list base.
func beyond(base, paths []string) []string {
	return slices.DeleteFunc(paths, func(path string) bool {
		_, found := slices.BinarySearch(base, path)
		return found
	})
}

func union(a, b []string) []string {
	return slices.Compact(slices.Sorted(slices.Values(slices.Concat(a, b))))
}

func (s *State) set() *table.Set {
	set := &table.Set{Lexicon: compiler.Lexicon(), Install: table.Install{Watch: slices.Clone(s.Units[0].Watch)}}
	for i := range s.store.Profiles.Values {
		set.Profiles = append(set.Profiles, s.store.get(i))
	}
	for _, u := range s.Units[1:] {
		set.Projects = append(set.Projects, u.Project)
	}
	return set
}
