// Package workers looks at running workers from outside: it lists them, measures the quiet ones,
// and wakes the parent of one that has gone silent.
package workers

import (
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/shirou/gopsutil/v4/process"
	"github.com/tidwall/gjson"

	"deputy/hook/gate/disk"
	"deputy/hook/host"
	"deputy/hook/ledger"
	"deputy/hook/prose"
	"deputy/hook/worker"
	"deputy/sources/transcript"
)

// Live is a worker that has not ended, as it is at one moment.
type Live struct {
	AgentID  string     `json:"id"`
	Session  string     `json:"session"`
	Project  string     `json:"project"`
	Agent    string     `json:"agent"`
	Topic    string     `json:"topic"`
	Started  time.Time  `json:"started"`
	Active   time.Time  `json:"lastActive"`
	Calls    int        `json:"calls"`
	Cap      ledger.Cap `json:"cap"`
	Pending  *Pending   `json:"pending"` // the oldest call without an answer
	Finding  Finding    `json:"finding"`
	client   int
	readable bool // its transcript could be read
	waiting  bool // on the person's permission
}

// Pending is a tool call that has not been answered.
type Pending struct {
	Tool    string    `json:"tool"`
	Subject string    `json:"subject"` // its command, address, path or query
	Since   time.Time `json:"since"`
}

// String words the call on one line.
func (p *Pending) String() string {
	if p.Subject == "" {
		return p.Tool
	}
	return p.Tool + " " + prose.Show(p.Subject)
}

// stale is the age at which a worker is given up for lost when its client is not known.
const stale = 24 * time.Hour

// List returns the live workers of every session, oldest first.
func List(now time.Time) []Live {
	live := []Live{}
	for _, session := range ledger.Sessions() {
		for _, w := range session.Workers() {
			if w.State.Ended() || !clientRuns(w.Client, w.Launched) || w.Client == 0 && now.Sub(w.Started) > stale {
				continue
			}
			if w.AgentID == "" {
				w.AgentID = untied(&w)
			}
			if w.AgentID != "" || !worker.Refused(&w, now) {
				live = append(live, observe(session, &w))
			}
		}
	}
	slices.SortStableFunc(live, func(a, b Live) int { return a.Started.Compare(b.Started) })
	return live
}

// untied finds a foreground worker that has made no call yet, and so is not in the ledger.
func untied(w *ledger.Worker) string {
	dir := transcript.WorkersDir(w.Transcript)
	entries, _ := os.ReadDir(dir) // no folder, no workers
	for _, entry := range entries {
		if name, ok := strings.CutSuffix(entry.Name(), ".meta.json"); ok {
			if meta, _ := transcript.ReadMeta(filepath.Join(dir, name)); meta.ToolUseID == w.ToolUseID && !meta.Finished {
				return strings.TrimPrefix(name, "agent-")
			}
		}
	}
	return ""
}

// observe reads what the worker's tally and transcript say of it.
func observe(session ledger.Session, w *ledger.Worker) Live {
	run := session.Tally(w.AgentID).Run()
	l := Live{
		AgentID: w.AgentID, Session: w.Session, Project: w.Root, Agent: w.Type, Topic: w.Description,
		Started: w.Started, Active: w.Started, Calls: run.Calls, Cap: w.Cap, client: w.Client,
	}
	activity, err := transcript.ReadActivity(transcript.WorkerPath(w.Transcript, w.AgentID))
	if l.readable = err == nil && !activity.Last.IsZero(); !l.readable {
		return l
	}
	if l.Active = activity.Last; run.Calls == 0 && !run.Tied {
		l.Calls = activity.Calls
	}
	for _, p := range slices.Backward(activity.Pending) {
		l.Pending = &Pending{Tool: p.Tool, Subject: subject(p.Input), Since: p.Since}
		// A worker that waits for a worker of its own is as active as that one.
		if child, ok := session.Find(p.ID); ok && child.Launched.After(w.Launched) {
			below := observe(session, &child)
			l.Active, l.waiting = latest(l.Active, below.Active), l.waiting || below.waiting
		}
	}
	if l.Pending != nil {
		l.waiting = l.waiting || awaitsPerson(w.Client, run.Waiting)
	}
	return l
}

func subject(input transcript.Value) string {
	for _, key := range [...]string{"command", "url", "file_path", "query", "pattern", "description"} {
		if text := input.Get(key).Str; text != "" {
			return text
		}
	}
	return ""
}

func latest(a, b time.Time) time.Time {
	if b.After(a) {
		return b
	}
	return a
}

// awaitsPerson reports whether a pending call is held up by a question. No event says that one
// was answered, so where the client keeps a status file, that decides.
func awaitsPerson(client int, asked bool) bool {
	text, _ := disk.Read(filepath.Join(host.ConfigDir(), "sessions", strconv.Itoa(client)+".json"))
	status := gjson.Get(text, "status").Str
	if status == "" || gjson.Get(text, "kind").Str != "interactive" {
		return asked
	}
	return status == "waiting"
}

// clientRuns reports whether the process that was the client at a given time is still there. One
// that is not known, or cannot be asked about, is taken to be.
func clientRuns(id int, at time.Time) bool {
	if id <= 0 {
		return true
	}
	p, err := process.NewProcess(int32(id))
	if err != nil {
		return !errors.Is(err, process.ErrorProcessNotRunning)
	}
	const clockSlack = time.Minute // a process's start is worked out from the time of boot
	created, err := p.CreateTime()
	return err != nil || time.UnixMilli(created).Before(at.Add(clockSlack))
}
