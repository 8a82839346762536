package install

import (
	"context"
	"debug/buildinfo"
	"errors"
	"fmt"
	"os"
	"path"

	"deputy/gen/build"
)

// placePrebuilt makes a copy of the given file the hook, and reports whether that changed it.
func (in *Installation) placePrebuilt(ctx context.Context) (placed bool, err error) {
	// The copy is what gets tested: a download often lacks the permission to run.
	candidate := in.path(build.Executable("candidate"))
	defer func() { err = errors.Join(err, os.RemoveAll(candidate)) }()
	if err := build.Place(in.Prebuilt, candidate); err != nil {
		return false, err
	}
	// Any silent program would pass the test event.
	if info, err := buildinfo.ReadFile(candidate); err != nil || path.Base(info.Path) != hookName {
		return false, fmt.Errorf("%s is not a hook; `deputy build -o FILE` makes one", in.Prebuilt)
	}
	if err := build.Smoke(ctx, candidate); err != nil {
		return false, fmt.Errorf("%s: %w; build it for this system with `deputy build`", in.Prebuilt, err)
	}
	if SameContent(candidate, in.Hook()) {
		return false, nil
	}
	return true, build.Place(candidate, in.Hook())
}
