package install

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"slices"
	"time"

	"deputy/cmd/deputy/install/stamp"
	"deputy/cmd/deputy/install/tables"
	"deputy/gen"
	"deputy/gen/build"
	"deputy/hook/upkeep"
)

const (
	// maxRounds bounds a sync whose sources never stop changing. The next one carries on.
	maxRounds = 10
	// buildTime bounds how long a stuck toolchain can hold the lock.
	buildTime = 10 * time.Minute
)

// Sync rebuilds the hook if anything that it was compiled from has changed, and compiles in the
// project around dir. If that fails the last good hook stays, and the person is told in the client.
func (in *Installation) Sync(ctx context.Context, dir string) (*Outcome, error) {
	if err := in.Load(); err != nil {
		return nil, err
	}
	marking := in.mark(dir)
	out := &Outcome{Hook: in.Hook()}
	return out, errors.Join(marking, in.locked(func() error { return in.reloadAndSync(ctx, dir, out) }))
}

func (in *Installation) reloadAndSync(ctx context.Context, dir string, out *Outcome) error {
	if stamp.Of(in.self.Path) != in.self.Stamp {
		return errors.New("deputy was replaced while it waited for another sync; run it again")
	}
	if err := in.Load(); err != nil {
		return err
	}
	return in.sync(ctx, dir, out)
}

// sync does the work of Sync, under the lock.
func (in *Installation) sync(ctx context.Context, dir string, out *Outcome) error {
	err := in.adopt()
	if out.Prebuilt = in.Prebuilt != ""; out.Prebuilt {
		upkeep.Post(in.path("notices"), nil)
		return errors.Join(err, in.save())
	}
	// What changes during a round is caught by the next.
	state := in.state()
	for round := 0; err == nil && round < maxRounds && !in.current(state); round++ {
		var rebuilt bool
		rebuilt, err = in.refresh(ctx)
		out.Rebuilt = out.Rebuilt || rebuilt
		if state = in.state(); err == nil {
			changes := in.following(nil)
			out.note(changes)
			err = in.apply(changes)
		}
	}
	if err == nil {
		err = in.save()
	}
	notices := noticesOf(state, err)
	upkeep.Post(in.path("notices"), notices)
	here := state.For(dir)
	out.Entries, out.Projects, out.Failed = here.Entries, max(len(state.Units)-1, 0), here.Failure != ""
	for _, n := range notices {
		if n.Failure || n.Root == "" || n.Root == here.Root {
			out.Notices = append(out.Notices, n.Text)
		}
	}
	return err
}

func (in *Installation) state() *tables.State {
	return tables.Open(in.path("tables"), stamp.Of(in.Deputy()))
}

func (in *Installation) current(state *tables.State) bool {
	return state.Hook == stamp.Of(in.Hook()) && state.Current(in.projects())
}

// refresh compiles what has changed, and builds the hook if that gives other source.
func (in *Installation) refresh(ctx context.Context) (rebuilt bool, err error) {
	state := in.state()
	if in.current(state) {
		return false, nil
	}
	scratch, err := in.beginBuild(state)
	if err != nil {
		return false, err
	}
	defer func() { _ = os.RemoveAll(scratch) }() // the go command of a killed sync may still be writing there

	set, err := state.Compile(in.projects())
	if err != nil {
		return false, err
	}
	set.Install.Deputy, set.Install.Notices = in.Deputy(), in.path("notices")
	set.Install.Watch = append(set.Install.Watch, in.Origin.Path)
	files, err := gen.Source(set)
	if err != nil {
		return false, err
	}
	source := digest(files)
	if rebuilt = source != state.Source || state.Hook != stamp.Of(in.Hook()); rebuilt {
		if err := in.build(ctx, files, scratch); err != nil {
			return false, err
		}
	}
	state.Source, state.Hook = source, stamp.Of(in.Hook())
	return rebuilt, state.Save()
}

// beginBuild makes the build folder. One that is already there was left by a sync that was killed.
// That is posted now, in case this one dies too, and withdrawn if it does not.
func (in *Installation) beginBuild(state *tables.State) (string, error) {
	scratch := in.path("build")
	if exists(scratch) {
		upkeep.Post(in.path("notices"), noticesOf(state, errors.New("a rebuild was killed half-way; run `deputy sync` to see why")))
	}
	partial, _ := fs.Glob(os.DirFS(in.dir), "bin/"+build.Partial)
	for _, name := range append(partial, "build") {
		_ = os.RemoveAll(in.path(name)) // litter does not stop a build
	}
	return scratch, os.MkdirAll(scratch, 0o700)
}

func (in *Installation) build(ctx context.Context, files gen.Files, scratch string) error {
	toolchain, err := build.Find(in.Toolchain)
	if err != nil {
		return err
	}
	ctx, cancel := context.WithTimeout(ctx, buildTime)
	defer cancel()
	if err := toolchain.Hook(ctx, files, scratch, in.Hook()); err != nil {
		return err
	}
	in.Toolchain = toolchain
	return nil
}

func digest(files gen.Files) string {
	hash := sha256.New()
	for _, name := range slices.Sorted(maps.Keys(files)) {
		hash.Write(fmt.Appendf(nil, "%q %d\n", name, len(files[name])))
		hash.Write(files[name])
	}
	return fmt.Sprintf("%x", hash.Sum(nil))
}
