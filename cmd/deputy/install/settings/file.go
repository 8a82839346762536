package settings

import (
	"bytes"
	"crypto/sha256"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"time"

	"github.com/aymanbagabas/go-udiff"
	"github.com/natefinch/atomic"

	"deputy/sources/diag"
)

// Limits on what is read and kept.
const (
	maxSize     = 16 << 20
	keptBackups = 10
)

// Before is what taking hooks out needs to know in order to leave a file as it was.
type Before struct {
	Absent       bool    `json:"absent,omitempty"`
	AbsentFolder bool    `json:"absentFolder,omitempty"`
	Blank        *string `json:"blank,omitempty"` // the file's text, if that was only white space
	Blanks       Blanks  `json:"blanks,omitempty"`
}

// Edit is a change to a settings file that has not been written yet.
type Edit struct {
	Path     string
	Before   Before // to be passed to the next [Plan] for this file
	old, new []byte // nil for no file
}

// Read returns the hooks in a settings file. A missing file has none.
func Read(path string) ([]Hook, error) {
	_, d, err := open(path)
	if err != nil {
		return nil, err
	}
	return d.hooks(), nil
}

// Plan works out the edit after which wanted are the only hooks in the file that ours accepts.
func Plan(path string, wanted []Hook, ours func(Handler) bool, before Before) (*Edit, error) {
	old, d, err := open(path)
	if err != nil {
		return nil, err
	}
	e := &Edit{Path: path, Before: before, old: old, new: old}
	if len(bytes.TrimSpace(bytes.TrimPrefix(old, []byte(byteOrderMark)))) == 0 {
		_, err := os.Lstat(filepath.Dir(path))
		e.Before = Before{Absent: old == nil, AbsentFolder: err != nil, Blank: new(string(old))}
	}
	blanks := Blanks{}
	maps.Copy(blanks, e.Before.Blanks)
	e.Before.Blanks = blanks
	unchanged := d.pack()
	if err := d.set(wanted, ours, blanks); err != nil {
		return nil, err
	}
	switch emptied := d.top().empty(); {
	case bytes.Equal(d.pack(), unchanged):
	case emptied && e.Before.Absent:
		e.new = nil
	case emptied && e.Before.Blank != nil:
		e.new = append([]byte{}, *e.Before.Blank...)
	default:
		e.new = d.pack()
	}
	return e, nil
}

func open(path string) (data []byte, d *document, err error) {
	switch info, err := os.Stat(path); {
	case errors.Is(err, fs.ErrNotExist):
	case err != nil:
		return nil, nil, err
	case !info.Mode().IsRegular() || info.Size() > maxSize:
		return nil, nil, diag.Problem{Path: path, Cause: "not a regular file of at most 16 MiB"}
	default:
		if data, err = os.ReadFile(path); err != nil {
			return nil, nil, err
		}
	}
	d, err = parse(path, data)
	return data, d, err
}

// Changes reports whether applying the edit would change the file.
func (e *Edit) Changes() bool { return !bytes.Equal(e.old, e.new) }

// Diff shows the edit as a unified diff.
func (e *Edit) Diff() string { return udiff.Unified(e.Path, e.Path, string(e.old), string(e.new)) }

// Apply saves the old file in the backups folder and replaces it in one step. A symbolic link
// stays one: the file that it points to is replaced, and keeps its mode.
func (e *Edit) Apply(backups string) error {
	if !e.Changes() {
		return nil
	}
	if err := e.backUp(backups); err != nil {
		return fmt.Errorf("backing up %s: %w", e.Path, err)
	}
	target := followLinks(e.Path)
	if e.new == nil {
		err := os.Remove(target)
		if e.Before.AbsentFolder {
			_ = os.Remove(filepath.Dir(target)) // it stays if something else is in it by now
		}
		return err
	}
	err := os.MkdirAll(filepath.Dir(target), 0o750)
	if err == nil {
		err = atomic.WriteFile(target, bytes.NewReader(e.new))
	}
	if err != nil {
		return diag.Problem{Path: e.Path, Cause: "cannot be replaced: " + err.Error(), Fix: "make " + filepath.Dir(target) + " writable, or choose another --scope"}
	}
	return nil
}

// followLinks returns the file that path leads to, even one that does not exist yet. A loop cannot
// get this far, since reading the file would have failed.
func followLinks(path string) string {
	for {
		if dir, err := filepath.EvalSymlinks(filepath.Dir(path)); err == nil {
			path = filepath.Join(dir, filepath.Base(path))
		}
		target, err := os.Readlink(path)
		if err != nil {
			return path
		}
		if !filepath.IsAbs(target) {
			target = filepath.Join(filepath.Dir(path), target)
		}
		path = target
	}
}

func (e *Edit) backUp(backups string) error {
	if e.old == nil {
		return nil
	}
	dir := filepath.Join(backups, fmt.Sprintf("%.6x", sha256.Sum256([]byte(e.Path))))
	if err := os.MkdirAll(dir, 0o700); err != nil {
		return err
	}
	name := time.Now().UTC().Format("2006-01-02T150405.000000Z-") + filepath.Base(e.Path) + ".bak"
	if err := os.WriteFile(filepath.Join(dir, name), e.old, 0o600); err != nil {
		return err
	}
	oldestFirst, err := os.ReadDir(dir)
	for _, old := range oldestFirst[:max(len(oldestFirst)-keptBackups, 0)] {
		err = errors.Join(err, os.Remove(filepath.Join(dir, old.Name())))
	}
	return err
}
