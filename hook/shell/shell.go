// Package shell works out what a shell command would write, without running it.
//
// It walks the command's syntax tree as a shell would, taking every branch, and keeps track of the
// working folder, variables, pipes and the files that the command itself saves. What it cannot
// know stays open in the text (see package partial). It never touches the file system.
// What each program does is in the table in programs.go.
package shell

import (
	"errors"
	"path"
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"deputy/hook/shell/partial"
)

// Op is what happens to a path.
type Op uint8

// The operations.
const (
	Change  Op = iota // the file is edited or appended to
	Replace           // the file gets Text as its whole content
	Touch             // the file is created if it is missing
	Remove            // the file or folder goes away
	Copy              // From is copied to Path, or into it if it is a folder
	Link              // the same, as a link
	Chmod             // only the file's mode or owner changes
)

// Write is one change to the file system. Its fields are partial text.
type Write struct {
	Op   Op
	Path string // absolute, not cleaned
	From string // for Copy and Link
	Text string // what is written, as far as it is known; "" for a copy of a file on disk
}

// Effects is what a command does.
type Effects struct {
	Writes []Write
	Runs   [][]string // the programs that the table does not know, with their arguments
}

// Env is where a command starts.
type Env struct {
	Dir    string                      // the working folder
	Lookup func(string) (string, bool) // the environment
	Root   func() string               // the repository around Dir; called only if the command asks git
}

// The limits of an analysis.
const (
	maxCommand  = 4 << 20  // bytes
	maxNesting  = 64       // substitutions, groups, functions and shells inside each other
	maxFields   = 4096     // words from one brace expansion
	maxCommands = 50_000   // counting every round of a loop
	maxText     = 32 << 20 // bytes of expanded text in all
)

// The errors for a command past a limit.
var (
	ErrSize     = errors.New("the command is over the limit of 4 MiB")
	ErrNesting  = errors.New("the command is nested over the limit of 64 levels")
	ErrBraces   = errors.New("a brace expansion is over the limit of 4,096 words")
	ErrCommands = errors.New("the command unrolls to over the limit of 50,000 steps")
	ErrText     = errors.New("the command expands to over the limit of 32 MiB")
)

// Analyze returns the effects of a command. It fails only for a command past a limit.
func Analyze(command string, env Env) (Effects, error) {
	if len(command) > maxCommand {
		return Effects{}, ErrSize
	}
	m := machine{env: env, dir: env.Dir, previousDir: partial.Unknown}
	m.source(command, partial.Unknown)
	if m.err != nil {
		return Effects{}, m.err
	}
	return m.Effects, nil
}

// machine is the state of the imagined shell.
type machine struct {
	Effects
	variables
	env         Env
	dir         string
	previousDir string
	dirs        []string // pushd's stack
	params      []string // $0, $1, ...
	functions   map[string]*syntax.Stmt
	saved       map[string]string // the content of the files written so far

	depth, steps, text int
	err                error
}

// fail records the first limit that was passed, which ends the walk.
func (m *machine) fail(err error) {
	if m.err == nil {
		m.err = err
	}
}

// step counts one unit of work and reports whether the walk may go on.
func (m *machine) step() bool {
	if m.steps++; m.steps > maxCommands {
		m.fail(ErrCommands)
	}
	return m.err == nil
}

// spend counts expanded text, and gives none back once there is too much.
func (m *machine) spend(text string) string {
	if m.text += len(text) + 1; m.text > maxText {
		m.fail(ErrText)
		return ""
	}
	return text
}

// nested runs one level deeper.
func (m *machine) nested(run func() string) string {
	if m.depth >= maxNesting {
		m.fail(ErrNesting)
		return partial.Unknown
	}
	m.depth++
	out := run()
	m.depth--
	return out
}

// subshell runs one level deeper and then forgets changes to the folder and the variables.
func (m *machine) subshell(run func() string) string {
	dir, previous, dirs, params, mark := m.dir, m.previousDir, m.dirs, m.params, m.mark()
	out := m.nested(run)
	m.dir, m.previousDir, m.dirs, m.params = dir, previous, dirs, params
	m.rewind(mark)
	return out
}

func (m *machine) abs(name string) string { return m.spend(partial.Join(m.dir, name)) }

// write records a change, unless nobody can tell where it lands or it goes to a device.
func (m *machine) write(w Write) {
	if w.Path == "" || w.Path == "-" || !m.step() {
		return
	}
	w.Path = m.abs(w.Path)
	if w.From != "" {
		w.From = m.abs(w.From)
		w.Text = m.saved[path.Clean(w.From)]
	}
	m.remember(w)
	if !strings.HasPrefix(w.Path, partial.Unknown) && !strings.HasPrefix(w.Path, "/dev/") {
		m.Writes = append(m.Writes, w)
	}
}

func (m *machine) writeAll(op Op, names []string) {
	for _, name := range names {
		m.write(Write{Op: op, Path: name, Text: partial.Unknown})
	}
}

// writeIn records files that arrive whole in a folder.
func (m *machine) writeIn(dir string, names []string) {
	for _, name := range names {
		if name != "" && name != "-" {
			m.write(Write{Op: Replace, Path: partial.Join(dir, name), Text: partial.Unknown})
		}
	}
}
