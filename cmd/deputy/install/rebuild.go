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

// buildTime bounds how long a stuck toolchain can hold the lock.
const buildTime = 10 * time.Minute

// refresh compiles what has changed, and builds the hook if that gives other source.
func (in *Installation) refresh(ctx context.Context, state *tables.State) (rebuilt bool, err error) {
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
