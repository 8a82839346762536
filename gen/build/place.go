package build

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"runtime"

	"github.com/natefinch/atomic"
)

// Partial is the pattern of the files that [Place] leaves beside its target if it is killed.
const Partial = ".deputy-partial-*"

// Place copies a program to out, for its owner only. Whoever starts out meanwhile gets the old
// program or the new one, whole.
func Place(program, out string) error {
	for _, path := range []string{program, out} {
		if info, err := os.Stat(path); err == nil && !info.Mode().IsRegular() {
			return fmt.Errorf("%s is not a regular file", path)
		}
	}
	if err := os.MkdirAll(filepath.Dir(out), 0o700); err != nil {
		return err
	}
	partial, err := os.CreateTemp(filepath.Dir(out), Partial)
	if err != nil {
		return err
	}
	err = errors.Join(fill(partial, program), partial.Close())
	if err == nil {
		err = replace(partial.Name(), out)
	}
	if err != nil {
		_ = os.Remove(partial.Name()) // the first error is the one to act on
	}
	return err
}

// fill copies in one write. Linux then caches the program in large pieces, which are quicker to
// map: it starts about 6% sooner for as long as it stays cached.
func fill(file *os.File, program string) error {
	content, err := os.ReadFile(program)
	if err != nil {
		return err
	}
	_, err = file.Write(content)
	return errors.Join(err, file.Chmod(0o700), file.Sync())
}

func replace(partial, out string) error {
	err := atomic.ReplaceFile(partial, out)
	if err == nil || runtime.GOOS != "windows" {
		return err
	}
	// Windows cannot replace a running program, but it can move one aside.
	aside := partial + ".old"
	if os.Rename(out, aside) != nil {
		return err
	}
	if err := atomic.ReplaceFile(partial, out); err != nil {
		return errors.Join(err, os.Rename(aside, out))
	}
	return nil
}
