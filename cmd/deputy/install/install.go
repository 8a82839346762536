package install

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"runtime"
	"slices"
)

// Options says what to install or uninstall.
type Options struct {
	Dir    string // the current folder
	Scope  Scope  // for uninstalling, "" is every scope
	Hook   string // a prebuilt hook to install instead of compiling one
	DryRun bool
}

// Outcome is what a command did, or with DryRun would do.
type Outcome struct {
	Hook     string   `json:"hook,omitempty"` // the installed hook, if there is one afterwards
	Prebuilt bool     `json:"prebuilt"`
	Rebuilt  bool     `json:"rebuilt"`  // the hook is a new file
	Entries  int      `json:"entries"`  // the specialists that it knows in the current folder
	Projects int      `json:"projects"` // the folders that it has tables for
	Settings []Diff   `json:"settings,omitempty"`
	Notices  []string `json:"notices,omitempty"`
	Gate     []string `json:"gate,omitempty"` // which files are gated here, which are not, and why
	Ignored  bool     `json:"ignored"`        // the client will not read the settings that hold the hooks
	Astray   bool     `json:"astray"`         // a prebuilt hook does not match what is installed
	Failed   bool     `json:"failed"`         // the current project's tables are out of date
}

// Diff is a change to one settings file.
type Diff struct {
	Path string `json:"path"`
	Diff string `json:"diff"`
}

func (o *Outcome) note(changes []change) {
	for _, c := range changes {
		if c.Changes() {
			o.Settings = append(o.Settings, Diff{c.Path, c.Diff()})
		}
	}
}

// Install builds the hook and registers it. If that fails, what was installed before still is.
func (in *Installation) Install(ctx context.Context, o Options) (*Outcome, error) {
	if o.Scope == Project && runtime.GOOS == "windows" {
		return nil, errors.New("--scope project needs /bin/sh; on Windows use --scope local")
	}
	// Planning first refuses broken settings before anything is built.
	out := &Outcome{Hook: in.Hook(), Prebuilt: o.Hook != ""}
	changes, err := in.planInstall(o)
	if err != nil || o.DryRun {
		out.note(changes)
		return out, err
	}
	if err := os.MkdirAll(in.dir, 0o700); err != nil {
		return nil, err
	}
	err = in.locked(func() error { return in.install(ctx, o, out) })
	if err != nil && !exists(in.path("record.json")) {
		err = errors.Join(err, in.remove())
	}
	return out, err
}

func (in *Installation) install(ctx context.Context, o Options, out *Outcome) error {
	if err := in.prepare(o); err != nil {
		return err
	}
	if err := errors.Join(in.adopt(), in.mark(o.Dir)); err != nil {
		return err
	}
	var err error
	if in.Prebuilt != "" {
		out.Rebuilt, err = in.placePrebuilt(ctx)
	} else if state := in.state(); !in.current(state) {
		out.Rebuilt, err = in.refresh(ctx, state)
	}
	if err != nil {
		return err
	}
	// The client may have changed its settings during the build, so they are read again.
	changes, err := in.planRegistration(o)
	if err == nil {
		err = in.apply(changes)
	}
	if err != nil {
		return err
	}
	out.note(changes)
	if err := in.sync(ctx, o.Dir, out); err != nil { // the settings are among the hook's sources
		return err
	}
	in.advise(ctx, o, out)
	return nil
}

// prepare loads the record, if there is a sound one, and notes where the hook is to come from.
func (in *Installation) prepare(o Options) (err error) {
	if in.Load() != nil {
		in.Record = Record{ConfigDir: in.ConfigDir, DataHome: in.DataHome}
	}
	if in.Prebuilt = o.Hook; o.Hook != "" {
		in.Prebuilt, err = filepath.Abs(o.Hook)
	}
	return err
}

func (in *Installation) planInstall(o Options) ([]change, error) {
	if err := in.prepare(o); err != nil {
		return nil, err
	}
	return in.planRegistration(o)
}

func (in *Installation) planRegistration(o Options) ([]change, error) {
	r, err := in.registration(o.Scope, o.Dir)
	if err != nil {
		return nil, err
	}
	if !slices.Contains(in.Registrations, r) {
		r.Inherited = r.Scope == Project && registered(r.Path)
		in.Registrations = append(in.Registrations, r)
	}
	c, err := plan(r, in.wanted(r))
	if err != nil {
		return nil, err
	}
	return append(in.following(r), c), nil
}
