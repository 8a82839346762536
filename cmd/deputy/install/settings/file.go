package settings

import (
	"bytes"
	"errors"
	"io/fs"
	"maps"
	"os"
	"path/filepath"

	"github.com/aymanbagabas/go-udiff"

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
	again    func() (*Edit, error)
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
	e.again = func() (*Edit, error) { return Plan(path, wanted, ours, before) }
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
