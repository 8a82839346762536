// Package ledger remembers the workers of each session.
//
// A session is a folder below the state directory. Its log has one line for each thing learned
// about a worker, and each worker has a tally of its calls. Files are only ever appended to, a
// whole line in one write, so hooks that run side by side need no lock and lose nothing. A line
// that cannot be read is skipped. No prompt or brief is stored.
package ledger

import (
	"errors"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"syscall"
	"time"

	"deputy/hook/host"
	"deputy/hook/index"
)

// Keep is how long a session is remembered after its last entry.
const Keep = 30 * 24 * time.Hour

// ErrNowhere reports that there is no session id or no state directory to keep a ledger under.
var ErrNowhere = errors.New("no session or no state directory")

// Session is the ledger of one session. The zero Session holds nothing and accepts nothing.
type Session struct{ dir string }

// Open returns the ledger of a session without touching the file system.
func Open(session string) Session {
	if root := root(); root != "" && session != "" {
		return Session{filepath.Join(root, FileName(session))}
	}
	return Session{}
}

// Sessions returns every session that has a ledger.
func Sessions() []Session {
	root := root()
	entries, _ := os.ReadDir(root) // no folder, no sessions
	var sessions []Session
	for _, entry := range entries {
		if entry.IsDir() {
			sessions = append(sessions, Session{filepath.Join(root, entry.Name())})
		}
	}
	return sessions
}

// Sweep removes the sessions that have expired. It is too slow for the hook itself.
func Sweep(now time.Time) {
	for _, s := range Sessions() {
		if now.Sub(s.Changed()) > Keep {
			_ = os.RemoveAll(s.dir) // the next sweep tries again
		}
	}
}

// Changed is when the session's log, or else its folder, was last written to.
func (s Session) Changed() time.Time {
	for _, path := range [...]string{s.Path(logName), s.dir} {
		if info, err := os.Stat(path); err == nil {
			return info.ModTime()
		}
	}
	return time.Time{}
}

// Path names a file that expires with the session, or is "" for the zero Session.
func (s Session) Path(name string) string {
	if s.dir == "" {
		return ""
	}
	return s.dir + string(filepath.Separator) + name
}

// Claim makes a file that expires with the session. If several ask for one name, it fails with
// [os.ErrExist] for all but the first.
func (s Session) Claim(name, text string) error {
	f, err := create(s.Path(name), syscall.O_EXCL)
	if err != nil {
		return err
	}
	defer release(f)
	_, err = f.WriteString(text)
	return err
}

// FileName returns an id from an event if it is safe as a file name, and else its hash.
func FileName(id string) string {
	unsafe := func(r rune) bool { return uint32(r|0x20-'a') >= 26 && uint32(r-'0') >= 10 && r != '-' && r != '_' }
	if id == "" || len(id) > 100 || strings.ContainsFunc(id, unsafe) {
		return "+" + strconv.FormatUint(index.Hash(id), 16)
	}
	return id
}

func root() string {
	if dir := host.StateDir(); dir != "" {
		return dir + string(filepath.Separator) + "workers"
	}
	return ""
}
