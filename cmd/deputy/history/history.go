// Package history reads the user's past sessions as turns and delegations. It keeps none of them,
// so memory does not grow with the size of the transcripts.
package history

import (
	"errors"
	"hash/maphash"
	"io"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"time"
	"unicode/utf16"

	"deputy/hook/host"
	"deputy/sources/diag"
	"deputy/sources/textfile"
	"deputy/sources/transcript"
)

// Query says what to read, and receives it. Its functions are called one at a time, in no fixed order.
type Query struct {
	Root         string    // the project; "" for all
	Since, Until time.Time // zero for no bound; Until itself is left out

	Turn       func(*Turn)
	Delegation func(*Delegation)       // if nil, workers' transcripts are not read
	Progress   func(done, total int64) // bytes; may be nil
}

// Scanned is the extent of a scan.
type Scanned struct {
	Sessions int            // those with something in the period
	Problems []diag.Problem // files that could not be read
}

// Covers reports whether a time lies in the period.
func (q *Query) Covers(t time.Time) bool {
	return !t.Before(q.Since) && (q.Until.IsZero() || t.Before(q.Until))
}

// scan is the state that the readers of all sessions share.
type scan struct {
	*Query
	sync.Mutex
	Scanned
	seed        maphash.Seed
	seen        map[uint64]struct{} // a forked session repeats the rows of its original
	done, total int64
}

// Scan reads the transcripts in the client's configuration folder.
func (q *Query) Scan() (Scanned, error) {
	if host.ConfigDir() == "" {
		return Scanned{}, errors.New("there is no configuration folder: set HOME or CLAUDE_CONFIG_DIR")
	}
	s := scan{Query: q, seed: maphash.MakeSeed(), seen: map[uint64]struct{}{}}
	var sessions []*session
	projects := filepath.Join(host.ConfigDir(), "projects")
	for _, folder := range s.list(projects) {
		if q.Root == "" || mayHold(folder.Name(), q.Root) {
			sessions = append(sessions, s.sessions(filepath.Join(projects, folder.Name()))...)
		}
	}
	textfile.Parallel(len(sessions), func(i int) { sessions[i].read(); sessions[i] = nil })
	return s.Scanned, nil
}

func (s *scan) list(dir string) []os.DirEntry {
	entries, err := os.ReadDir(dir)
	if err != nil && !textfile.Missing(err) {
		s.Problems = append(s.Problems, textfile.Problem(dir, err))
	}
	return entries
}

// mayHold reports whether the client could have named a folder after the root or a folder below
// it. Such names are ambiguous, so each session's own working directory has the last word.
func mayHold(folder, root string) bool {
	const longest = 200
	var name []byte
	for _, unit := range utf16.Encode([]rune(root)) {
		if unit|0x20-'a' >= 26 && unit-'0' >= 10 {
			unit = '-'
		}
		name = append(name, byte(unit))
	}
	return strings.HasPrefix(folder, string(name[:min(len(name), longest)]))
}

type file struct {
	path    string
	size    int64
	changed time.Time
}

func (s *scan) files(dir string) []file {
	var files []file
	for _, entry := range s.list(dir) {
		if info, err := entry.Info(); err == nil && !entry.IsDir() && strings.HasSuffix(entry.Name(), ".jsonl") {
			files = append(files, file{filepath.Join(dir, entry.Name()), info.Size(), info.ModTime()})
		}
	}
	return files
}

func (s *scan) sessions(dir string) []*session {
	var sessions []*session
	for _, f := range s.files(dir) {
		if f.changed.Before(s.Since) {
			continue
		}
		one := &session{scan: s, file: f}
		if s.Delegation != nil {
			one.workers = s.files(transcript.WorkersDir(f.path))
		}
		for _, part := range append(one.workers, f) {
			s.total += part.size
		}
		sessions = append(sessions, one)
	}
	return sessions
}

func (s *scan) readFile(f file, visit func(*transcript.Entry)) {
	m := meter{scan: s, left: f.size}
	opened, err := transcript.Open(f.path)
	if err == nil {
		m.in = opened
		err = errors.Join(transcript.Scan(&m, visit), opened.Close())
	}
	m.count(m.left)
	if err != nil {
		s.Lock()
		defer s.Unlock()
		s.Problems = append(s.Problems, textfile.Problem(f.path, err))
	}
}

// meter reports progress as a file is read, since one file may be most of the work.
type meter struct {
	scan *scan
	in   io.Reader
	left int64 // of the size that the file was listed with
}

func (m *meter) Read(p []byte) (int, error) {
	n, err := m.in.Read(p)
	m.count(min(int64(n), m.left))
	return n, err
}

func (m *meter) count(size int64) {
	s := m.scan
	if m.left -= size; size == 0 || s.Progress == nil {
		return
	}
	s.Lock()
	defer s.Unlock()
	s.done += size
	s.Progress(s.done, s.total)
}

// deliver calls a function of the query, unless the thing with this id has been delivered before.
func (s *scan) deliver(id string, at time.Time, receive func()) bool {
	if !s.Covers(at) {
		return false
	}
	key := maphash.String(s.seed, id) ^ uint64(at.UnixMilli())
	s.Lock()
	defer s.Unlock()
	if _, again := s.seen[key]; again && id != "" {
		return false
	}
	s.seen[key] = struct{}{}
	receive()
	return true
}
