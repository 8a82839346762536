package transcript

import (
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/tidwall/gjson"

	"deputy/hook/ledger"
)

// WorkerPath returns where the transcript of a session's worker is, or "" for an id that is not a
// plain name.
func WorkerPath(session, agentID string) string {
	if session == "" || agentID == "" || strings.ContainsAny(agentID, "/\\\x00") {
		return ""
	}
	return ledger.Transcript(session, agentID) + ".jsonl"
}

// WorkersDir returns the folder of the transcripts of a session's workers.
func WorkersDir(session string) string {
	return filepath.Join(strings.TrimSuffix(session, ".jsonl"), "subagents")
}

// Meta is what the client notes beside a worker's transcript.
type Meta struct {
	AgentType   string
	Description string
	ToolUseID   string // the call that launched it
	Finished    bool   // older clients never set it
}

// ReadMeta reads the note beside the worker's transcript at path.
func ReadMeta(path string) (Meta, error) {
	f, err := Open(strings.TrimSuffix(path, ".jsonl") + ".meta.json")
	if err != nil {
		return Meta{}, err
	}
	defer func() { _ = f.Close() }()
	data, err := io.ReadAll(io.LimitReader(f, MaxRow))
	meta := gjson.ParseBytes(data)
	return Meta{
		AgentType:   meta.Get("agentType").Str,
		Description: meta.Get("description").Str,
		ToolUseID:   meta.Get("toolUseId").Str,
		Finished:    meta.Get("finished").Bool(),
	}, err
}

// Activity is how far a worker has come.
type Activity struct {
	Started time.Time
	Last    time.Time // of the latest entry
	Written time.Time // when the file last grew, which rows of unknown kinds also make it do
	Calls   int
	Pending []Pending // calls without a result, oldest first
}

// Pending is a tool call that has not been answered.
type Pending struct {
	ID    string
	Tool  string
	Input Value
	Since time.Time
}

// ReadActivity reads the worker's transcript at path.
func ReadActivity(path string) (Activity, error) {
	info, err := os.Stat(path)
	if err != nil {
		return Activity{}, err
	}
	a := Activity{Written: info.ModTime()}
	err = ScanFile(path, a.Add)
	return a, err
}

// maxPending is far more calls than a model makes at once.
const maxPending = 64

// Add takes the next entry into account.
func (a *Activity) Add(e *Entry) {
	if a.Started.IsZero() {
		a.Started = e.Time
	}
	if e.Time.After(a.Last) {
		a.Last = e.Time
	}
	switch e.Kind {
	case Call:
		if e.Name != Handback { // the report is no part of the work
			a.Calls++
		}
		if len(a.Pending) < maxPending {
			a.Pending = append(a.Pending, Pending{ID: e.ID, Tool: e.Name, Input: slices.Clone(e.Input), Since: e.Time})
		}
	case Result:
		a.Pending = slices.DeleteFunc(a.Pending, func(p Pending) bool { return p.ID == e.ID })
	case Prompt: // a resumed worker has left behind the calls that it was stopped in
		a.Pending = nil
	}
}
