// Package sources gathers everything that one profile is compiled from: the catalog, the policy,
// the notes and the project's languages.
package sources

import (
	"errors"
	"os"
	"path/filepath"
	"slices"

	"deputy/hook/host"
	"deputy/sources/catalog"
	"deputy/sources/diag"
	"deputy/sources/languages"
	"deputy/sources/notes"
	"deputy/sources/policy"
)

// Options says what to read.
type Options struct {
	Dir      string   // where the client starts; "" for no project
	Catalogs []string // folders to read instead of the live catalog
	Public   bool     // for source that gets committed: no private words and no absolute paths
	Private  bool     // with Public: the person wants their notes and prose in it all the same
	Lenient  bool     // see [policy.Options]
	LastGood string
}

// Inputs is what was read.
type Inputs struct {
	Root      string // the project's root; "" for none
	ConfigDir string
	Catalog   *catalog.Catalog
	Policy    *policy.Policy
	Notes     []notes.Note
	Languages []string       // commonest first
	Notices   []diag.Problem // all that the user should hear of: the catalog's, the policy's and the notes'
	Consulted []string       // every file and folder read or looked for: if none changed, only Languages can have
	Watch     []string       // what the client should watch, recursively; some may not exist yet
	options   Options
}

// Loader loads several projects and reads each entry and note only once, so it does not see later
// changes to them. The zero value is ready, and safe for concurrent use.
type Loader struct {
	catalogs catalog.Finder
	notes    notes.Finder
}

// Load reads the inputs of one profile.
func Load(options Options) (*Inputs, error) { return new(Loader).Load(options) }

// Load reads the inputs of one profile, sharing what it reads with other calls.
func (l *Loader) Load(options Options) (*Inputs, error) {
	in, err := locate(options)
	if err != nil {
		return nil, err
	}
	if in.Live() {
		in.Catalog, err = l.catalogs.Live(in.ConfigDir, in.options.Dir)
	} else {
		in.Catalog, err = l.catalogs.Folders(in.options.Catalogs...)
	}
	if err != nil {
		return nil, err
	}
	if in.Policy, err = policy.Load(in.policyOptions()); err != nil {
		return nil, err
	}
	in.Notices = slices.Concat(in.Catalog.Notices, in.Policy.Notices)
	in.Consulted = slices.Concat(in.Catalog.Consulted, in.Policy.Consulted)
	in.Watch = slices.Concat(in.Catalog.Watch, in.Policy.Consulted)
	if err := in.readNotes(&l.notes); err != nil {
		return nil, err
	}
	in.readProject()
	in.dropPersonal()
	slices.Sort(in.Consulted)
	in.Consulted, in.Watch = slices.Compact(in.Consulted), in.narrow(in.Watch)
	return in, nil
}

// Policy reads the policy alone.
func Policy(options Options) (*policy.Policy, error) {
	in, err := locate(options)
	if err != nil {
		return nil, err
	}
	return policy.Load(in.policyOptions())
}

// ProjectPolicy says where the live policy of the project around dir is read from.
func ProjectPolicy(dir string) (policy.Options, error) {
	in, err := locate(Options{Dir: dir})
	if err != nil {
		return policy.Options{}, err
	}
	if in.Root == "" {
		return policy.Options{}, errors.New("this folder is no project, and your own deputy.md needs no trust")
	}
	return in.policyOptions(), nil
}

// locate makes every folder absolute and finds the project.
func locate(options Options) (in *Inputs, err error) {
	in = &Inputs{ConfigDir: host.ConfigDir(), options: options}
	in.options.Catalogs = nil
	if in.ConfigDir != "" {
		if in.ConfigDir, err = filepath.Abs(in.ConfigDir); err != nil {
			return nil, err
		}
	}
	if in.options.Dir, err = catalog.Project(in.ConfigDir, options.Dir); err != nil {
		return nil, err
	}
	for _, dir := range options.Catalogs {
		if dir, err = filepath.Abs(dir); err != nil {
			return nil, err
		}
		in.options.Catalogs = append(in.options.Catalogs, dir)
	}
	// Committed source must not depend on the folder from which it was generated.
	if in.Root = in.catalogProject(); in.Root == "" && in.options.Dir != "" && (in.Live() || !options.Public) {
		in.Root = host.Repository(in.options.Dir)
	}
	return in, nil
}

// Live reports whether these are the user's own inputs, rather than those of given folders.
func (in *Inputs) Live() bool { return len(in.options.Catalogs) == 0 }

// catalogProject returns the project whose .claude folder was given as a catalog, or "".
func (in *Inputs) catalogProject() string {
	for _, dir := range in.options.Catalogs {
		if filepath.Base(dir) == ".claude" {
			dir = filepath.Dir(dir)
		}
		folder := filepath.Join(dir, ".claude")
		if _, err := os.Stat(folder); err == nil && folder != in.ConfigDir && dir != host.Home() {
			return dir
		}
	}
	return ""
}

// ownProject returns the root if its files are to be read: given catalogs, only theirs are.
func (in *Inputs) ownProject() string {
	if in.Live() {
		return in.Root
	}
	return in.catalogProject()
}

func (in *Inputs) policyOptions() policy.Options {
	o := in.options
	return policy.Options{
		ConfigDir: in.ConfigDir, Root: in.ownProject(), Catalogs: o.Catalogs, Public: o.Public, Lenient: o.Lenient, LastGood: o.LastGood,
		Spell: in.Spell, Personal: in.personal,
	}
}

func (in *Inputs) readProject() {
	if root := in.ownProject(); root != "" {
		in.Languages = languages.Detect(root)
	}
	if start := in.options.Dir; in.Live() && start != in.Root {
		stray := policy.ProjectFile(start)
		in.Consulted = append(in.Consulted, stray)
		if _, err := os.Stat(stray); err == nil {
			in.Notices = append(in.Notices, diag.Problem{Path: stray, Cause: "not read: a repository has one policy", Fix: "move it to " + policy.ProjectFile(in.Root)})
		}
	}
}
