package settings

import (
	"bytes"
	"crypto/sha256"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"syscall"
	"time"

	"github.com/natefinch/atomic"

	"deputy/cmd/deputy/install/stamp"
	"deputy/sources/diag"
	"deputy/sources/textfile"
)

var errChanged = errors.New("another program keeps changing it")

// Apply saves the old file in the backups folder and replaces it in one step. If another program
// has changed it since it was read, the edit is worked out again from what is there now.
func (e *Edit) Apply(backups string) error {
	const tries, pause = 50, 20 * time.Millisecond
	for try := 1; e.Changes(); try++ {
		saved, err := e.backUp(backups)
		if err != nil {
			return fmt.Errorf("backing up %s: %w", e.Path, err)
		}
		switch err := e.replace(textfile.Destination(e.Path)); {
		case err == nil:
			return nil
		case !errors.Is(err, errChanged):
			return diag.Problem{Path: e.Path, Cause: "cannot be replaced: " + err.Error(), Fix: "make its folder writable, or choose another --scope"}
		case try == tries:
			return diag.Problem{Path: e.Path, Cause: err.Error(), Fix: "try again"}
		}
		_ = os.Remove(saved) // that version was not replaced, and many tries would push out those that were
		time.Sleep(pause)
		if fresh, err := e.again(); err == nil { // else it is half written, and the next try finds it changed
			*e = *fresh
		}
	}
	return nil
}

// replace does all that is slow first, and looks at the file once more just before it goes. Target is
// where a symbolic link leads, so that the link stays one.
func (e *Edit) replace(target string) error {
	untouched := func() bool {
		now, err := os.ReadFile(target)
		return (err == nil) == (e.old != nil) && bytes.Equal(now, e.old)
	}
	if e.new == nil {
		if !untouched() {
			return errChanged
		}
		err := os.Remove(target)
		if e.Before.AbsentFolder {
			_ = os.Remove(filepath.Dir(target)) // it stays if something else is in it by now
		}
		return err
	}
	next, err := prepare(target, e.new)
	defer func() { _ = os.Remove(next) }() // it is gone if all went well
	if err != nil {
		return err
	}
	if !untouched() {
		return errChanged
	}
	if err = atomic.ReplaceFile(next, target); errors.Is(err, syscall.EBUSY) { // the file alone is mounted into a container
		return os.WriteFile(target, e.new, 0o600)
	}
	return err
}

// prepare writes a file beside target that has its mode and its owner, or else its folder's owner.
func prepare(target string, content []byte) (string, error) {
	if err := MakeFolder(filepath.Dir(target), 0o750); err != nil {
		return "", err
	}
	file, err := os.CreateTemp(filepath.Dir(target), filepath.Base(target))
	if err != nil {
		return "", err
	}
	_, err = file.Write(content)
	model := filepath.Dir(target)
	if info, missing := os.Stat(target); missing == nil {
		model, err = target, errors.Join(err, file.Chmod(info.Mode()))
	}
	ownLike(file.Name(), model)
	return file.Name(), errors.Join(err, file.Sync(), file.Close())
}

// MakeFolder is os.MkdirAll, except that each new folder belongs to the owner of the one above it.
func MakeFolder(dir string, mode os.FileMode) error {
	if _, err := os.Stat(dir); err == nil || filepath.Dir(dir) == dir {
		return err
	}
	if err := MakeFolder(filepath.Dir(dir), mode); err != nil {
		return err
	}
	if err := os.Mkdir(dir, mode); err != nil && !os.IsExist(err) {
		return err
	}
	ownLike(dir, filepath.Dir(dir))
	return nil
}

// ownLike keeps root, as in a container, from taking over a user's file. Others cannot give one away.
func ownLike(path, model string) {
	user, group := stamp.Owner(model)
	_ = os.Lchown(path, user, group)
}

// backUp returns the path of the copy, or "" where there is no file.
func (e *Edit) backUp(backups string) (string, error) {
	if e.old == nil {
		return "", nil
	}
	dir := filepath.Join(backups, fmt.Sprintf("%.6x", sha256.Sum256([]byte(e.Path))))
	if err := os.MkdirAll(dir, 0o700); err != nil {
		return "", err
	}
	name := time.Now().UTC().Format("2006-01-02T150405.000000Z-") + filepath.Base(e.Path) + ".bak"
	if err := os.WriteFile(filepath.Join(dir, name), e.old, 0o600); err != nil {
		return "", err
	}
	oldestFirst, err := os.ReadDir(dir)
	for _, old := range oldestFirst[:max(len(oldestFirst)-keptBackups, 0)] {
		err = errors.Join(err, os.Remove(filepath.Join(dir, old.Name())))
	}
	return filepath.Join(dir, name), err
}
