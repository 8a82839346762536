// Package tables keeps an installation's compiled tables current: the user's profile and one for
// each project. It compiles only those whose sources have changed, and a project that no longer
// compiles keeps what last worked, on top of the user's present policy.
package tables

import (
	"bufio"
	"bytes"
	"crypto/sha256"
	"encoding/gob"
	"errors"
	"fmt"
	"os"
	"slices"

	"github.com/natefinch/atomic"

	"deputy/cmd/deputy/install/stamp"
	"deputy/hook/host"
	"deputy/hook/table"
	"deputy/sources"
	"deputy/sources/languages"
)

// State describes the tables in the installed hook. Its file holds the state and then the tables,
// so that finding nothing to do does not involve reading those.
type State struct {
	Compiler stamp.Stamp // of the deputy that compiled them
	Hook     stamp.Stamp // of the hook built from them
	Source   string      // a digest of their generated source
	Units    []Unit      // the user's first, then the projects'

	path  string
	store store
}

// Unit is what applies in one folder in which the client starts.
type Unit struct {
	table.Project          // Dir is "" for the user's own
	Entries       int      // how many specialists it has
	Notices       []string // what was skipped or withheld
	Failure       string   // why it is out of date, if it is
	Policy        string   // a digest of its compiled policy
	LastGood      string   // the text of the project's deputy.md when it last had no fault

	Sources   []string // for a project, only those that the user's unit does not have
	Sum       string   // their stamps when they were read; "" forces another reading
	Languages []string // compared by value: the folders that hold manifests change all the time
	Retry     bool     // it failed for a cause that its sources need not show
}

// Open reads the state in a file. One that is missing, damaged or from another deputy is empty.
func Open(path string, compiler stamp.Stamp) *State {
	s := &State{path: path}
	if err := s.read(nil); err != nil || s.Compiler != compiler {
		return &State{Compiler: compiler, path: path}
	}
	return s
}

// read decodes the state and, if asked, the tables after it.
func (s *State) read(tables *store) error {
	file, err := os.Open(s.path)
	if err != nil {
		return err
	}
	decoder := gob.NewDecoder(bufio.NewReader(file))
	if err = decoder.Decode(s); err == nil && tables != nil {
		err = decoder.Decode(tables)
	}
	return errors.Join(err, file.Close())
}

// Save writes the state, after [State.Compile].
func (s *State) Save() error {
	var out bytes.Buffer
	encoder := gob.NewEncoder(&out)
	if err := errors.Join(encoder.Encode(s), encoder.Encode(s.store)); err != nil {
		return err
	}
	return atomic.WriteFile(s.path, &out)
}

// Current reports whether compiling again could give nothing new.
func (s *State) Current(projects []string) bool {
	return !slices.ContainsFunc(s.Units, func(u Unit) bool { return u.Retry }) && s.Unchanged(projects)
}

// Unchanged reports whether the tables cover just these projects, and nothing that they were
// compiled from has changed.
func (s *State) Unchanged(projects []string) bool {
	sheet := stamp.NewSheet()
	return len(s.Units) > 0 &&
		slices.EqualFunc(s.Units[1:], projects, func(u Unit, dir string) bool { return u.Dir == dir }) &&
		!slices.ContainsFunc(s.Units, func(u Unit) bool { return u.changed(sheet) })
}

// Ready reports whether the tables for a client started in dir are current. "" is no project.
func (s *State) Ready(dir string) bool {
	sheet, user, own := stamp.NewSheet(), s.For(""), s.For(dir)
	return len(s.Units) > 0 && own.Dir == dir && !user.changed(sheet) && !own.changed(sheet)
}

// HasPolicy reports whether the tables already hold the policy of a client started in dir.
func (s *State) HasPolicy(dir string) bool {
	u := s.For(dir)
	if u.Dir != dir && dir != "" {
		u = s.For(host.Repository(dir))
	}
	p, err := sources.Policy(sources.Options{Dir: dir, Lenient: true, LastGood: u.LastGood})
	return err != nil || u.Policy == digest(p.Table) // with a fault in the user's own, no sync will help
}

func digest(p table.Policy) string {
	return fmt.Sprintf("%x", sha256.Sum256(fmt.Appendf(nil, "%#v", p)))
}

// For returns the unit of a folder, or the user's if it has none.
func (s *State) For(dir string) Unit {
	if len(s.Units) == 0 {
		return Unit{}
	}
	return s.Units[max(0, slices.IndexFunc(s.Units, func(u Unit) bool { return u.Dir == dir }))]
}

func (u *Unit) changed(sheet *stamp.Sheet) bool {
	sum, _ := sheet.Sum(u.Sources)
	return sum != u.Sum || u.Root != "" && !slices.Equal(u.Languages, languages.Detect(u.Root))
}

func (u *Unit) stamp(sheet *stamp.Sheet) {
	var settled bool
	if u.Sum, settled = sheet.Sum(u.Sources); !settled {
		u.Sum = ""
	}
}
