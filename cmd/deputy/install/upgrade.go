package install

import (
	"bytes"
	"context"
	"os"
	"os/exec"
	"path/filepath"
	"time"

	"deputy/cmd/deputy/install/stamp"
	"deputy/gen/build"
)

// program is an executable as it was at some moment.
type program struct {
	Path  string      `json:"path"`
	Stamp stamp.Stamp `json:"stamp"`
}

// running returns this deputy, under the name by which it was started where that can be told:
// package managers upgrade by pointing such a link at another file.
func running() (program, error) {
	path, err := os.Executable()
	if err != nil {
		return program{}, err
	}
	self := program{path, stamp.Of(path)}
	if typed, err := exec.LookPath(os.Args[0]); err == nil && stamp.Of(typed) == self.Stamp {
		self.Path, err = filepath.Abs(typed)
		return self, err
	}
	return self, nil
}

// adopt makes the running deputy the one that the client calls. The client is given a copy, which
// goes on working when the original is moved or deleted.
func (in *Installation) adopt() error {
	if in.adopted() {
		return nil
	}
	if !SameContent(in.self.Path, in.Deputy()) {
		if err := build.Place(in.self.Path, in.Deputy()); err != nil {
			return err
		}
	}
	in.Origin = in.self
	return nil
}

// adopted reports whether the running deputy is the copy or its original.
func (in *Installation) adopted() bool {
	return stamp.Of(in.Deputy()) == in.self.Stamp || in.self == in.Origin && exists(in.Deputy())
}

// upgraded reports whether another working deputy has taken the place of the one that was copied.
func (in *Installation) upgraded(ctx context.Context) bool {
	if stamp.Of(in.Origin.Path) == in.Origin.Stamp || !ownedByUserOrSystem(in.Origin.Path) {
		return false
	}
	ctx, cancel := context.WithTimeout(ctx, 10*time.Second)
	defer cancel()
	version, err := exec.CommandContext(ctx, in.Origin.Path, "--version").Output()
	return err == nil && bytes.HasPrefix(version, []byte(deputyName+" "))
}

// SameContent reports whether two files can be read and are equal.
func SameContent(a, b string) bool {
	if stamp.Of(a).Size != stamp.Of(b).Size {
		return false
	}
	first, errFirst := os.ReadFile(a)
	second, errSecond := os.ReadFile(b)
	return errFirst == nil && errSecond == nil && bytes.Equal(first, second)
}
