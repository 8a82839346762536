package workers

import (
	"cmp"
	"fmt"
	"os"
	"time"

	"github.com/gofrs/flock"

	"deputy/hook/call"
	"deputy/hook/event"
	"deputy/hook/ledger"
	"deputy/hook/prose"
	"deputy/sources/transcript"
)

const (
	defaultSilence = 15 * time.Minute
	// tick is short because a headless client does not exit before its hooks do.
	tick = 250 * time.Millisecond
	// grace is the time in which a worker that has stopped may yet be sent back or resumed.
	grace = 2 * time.Second
)

// watch follows one background worker.
type watch struct {
	session ledger.Session
	worker  ledger.Worker
	began   time.Time
	logged  time.Time // the ledger's last change that was read
	scanned int64     // the size of the parent's transcript when it was last read
	known   bool      // the ledger has the worker
	excused time.Time // when it was last seen waiting on the person
}

// Watch follows the background worker that a PostToolUse event launched or resumed. It returns a
// message for the parent once the worker has gone silent, or "" when the worker or the client ends.
func Watch(e *event.Event) string {
	id := e.Response.Text("resumedAgentId")
	if e.Response.Text("status") == "async_launched" {
		id = e.Response.Text("agentId")
	}
	if transcript.WorkerPath(e.TranscriptPath, id) == "" {
		return ""
	}
	w := watch{session: ledger.Open(e.SessionID), began: time.Now()}
	w.worker = ledger.Worker{
		ToolUseID: e.ToolUseID, AgentID: id, Description: e.Input.Text("description"),
		Transcript: e.TranscriptPath, Client: call.ClientID(), Started: w.began,
	}
	if path := w.session.Path(ledger.FileName(id) + ".watch"); path != "" {
		lock := flock.New(path)
		defer func() { _ = lock.Close() }()
		if got, err := lock.TryLock(); err == nil && !got {
			return "" // it is being watched already
		}
	}
	return w.run()
}

func (w *watch) run() string {
	parent, due := os.Getppid(), w.began
	for ; os.Getppid() == parent && clientRuns(w.worker.Client, w.began) && !w.ended(); time.Sleep(tick) {
		now := time.Now()
		if now.Before(due) {
			continue
		}
		live := observe(w.session, &w.worker)
		if live.waiting {
			w.excused = now
		}
		// The transcript is read again only when the silence could be long enough.
		if due = latest(live.Active, w.excused).Add(w.silence()); !now.Before(due) && live.readable && !w.worker.State.Ended() {
			return alarm(&live, now)
		}
		if live.waiting || !live.readable {
			due = now.Add(min(w.silence(), 10*time.Second))
		}
	}
	return ""
}

func (w *watch) silence() time.Duration {
	if d, err := time.ParseDuration(os.Getenv("DEPUTY_SILENCE")); err == nil && d > 0 {
		return d
	}
	return cmp.Or(time.Duration(w.worker.Silence)*time.Minute, defaultSilence)
}

func (w *watch) ended() bool {
	w.refresh()
	path := transcript.WorkerPath(w.worker.Transcript, w.worker.AgentID)
	meta, _ := transcript.ReadMeta(path) // without it the other signs decide
	settled := time.Since(latest(w.began, w.worker.Ended)) > grace
	switch state := w.worker.State; {
	case !w.known:
		return settled && meta.Finished || w.notified()
	case !state.Ended():
		return false
	case w.worker.Ended.After(w.began) && (meta.Finished || state != ledger.Completed):
		return true
	case !settled:
		return false
	}
	if activity, _ := transcript.ReadActivity(path); activity.Last.Sub(w.worker.Ended) > grace/2 && !meta.Finished && w.worker.State == ledger.Completed {
		w.worker.State = ledger.Running // a hook has sent it back to work
		return false
	}
	return true
}

// refresh reads the ledger if it has changed.
func (w *watch) refresh() {
	changed := w.session.Changed()
	if changed.Equal(w.logged) && time.Since(changed) > grace { // file times are coarse
		return
	}
	w.logged = changed
	for _, id := range [...]string{w.worker.AgentID, w.worker.ToolUseID} {
		if found, ok := w.session.Find(id); ok {
			found.AgentID, found.Client, found.Transcript = w.worker.AgentID, w.worker.Client, w.worker.Transcript
			w.worker, w.known = found, true
			return
		}
	}
	w.known = false
}

// notified looks in the parent's transcript for the worker's end, which is all that is left to go
// by without a ledger.
func (w *watch) notified() (found bool) {
	info, err := os.Stat(w.worker.Transcript)
	if err != nil || info.Size() == w.scanned {
		return false
	}
	w.scanned = info.Size()
	_ = transcript.ScanFile(w.worker.Transcript, func(e *transcript.Entry) { // a failed read finds nothing
		found = found || e.Kind == transcript.Notification && e.Time.After(w.began) && transcript.Tag(e.Text.String(), "task-id") == w.worker.AgentID
	})
	return found
}

func alarm(l *Live, now time.Time) string {
	doing := "No tool call is pending: it is waiting for the model."
	if l.Pending != nil {
		doing = fmt.Sprintf("Its call %s has been pending for %s.", l.Pending, Age(now, l.Pending.Since))
	}
	return fmt.Sprintf("deputy: the worker %s has been silent for %s. %s\n"+
		"Measure it with `deputy workers --probe`. To stop it, call TaskStop with task_id %q (load TaskStop with ToolSearch); "+
		"what it has so far comes back. Do not launch a second one while it runs.",
		prose.Show(cmp.Or(l.Topic, l.AgentID)), Age(now, l.Active), doing, l.AgentID)
}

// Age words the time since a moment: "40 s", "16 min" or "2 h 5 min".
func Age(now, since time.Time) string {
	switch d := max(now.Sub(since), 0); {
	case d < time.Minute:
		return fmt.Sprintf("%d s", d/time.Second)
	case d < time.Hour:
		return fmt.Sprintf("%d min", d/time.Minute)
	default:
		return fmt.Sprintf("%d h %d min", d/time.Hour, d%time.Hour/time.Minute)
	}
}
