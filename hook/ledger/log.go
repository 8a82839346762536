package ledger

import (
	"strconv"
	"strings"
	"time"

	"github.com/tidwall/gjson"
)

// The log's lines are a time in milliseconds, a space and the new fields of a Worker.
const logName = "log"

// Record adds what is new about a worker: a launch if the state is Launched or Asked, and else
// news of the worker that one of the ids names.
func (s Session) Record(now time.Time, news *Worker) error {
	f, err := create(s.Path(logName))
	if err != nil {
		return err
	}
	defer release(f)
	_, err = add(f, news.line(now))
	return err
}

func (w *Worker) line(now time.Time) string {
	return string(w.encode(append(strconv.AppendInt(make([]byte, 0, 1024), now.UnixMilli(), 10), ' ')))
}

// Workers returns every launch of the session, oldest first.
func (s Session) Workers() []Worker { return s.Since(time.Time{}) }

// Find returns the worker with the given agent id or tool-use id.
func (s Session) Find(id string) (Worker, bool) {
	for _, w := range s.Workers() {
		if id != "" && (w.AgentID == id || w.ToolUseID == id) {
			return w, true
		}
	}
	return Worker{}, false
}

// Since returns the launches from a given time on, oldest first. It reads no further back.
func (s Session) Since(from time.Time) []Worker {
	text := tail(s.Path(logName), func(text string) bool {
		_, whole, _ := strings.Cut(text, "\n")
		at, _, ok := stamp(whole)
		return ok && at.Before(from)
	})
	h := history{workers: make([]Worker, 0, strings.Count(text, `"topic":`))}
	for line := range strings.SplitSeq(text, "\n") {
		if at, entry, ok := stamp(line); ok && !at.Before(from) && gjson.Valid(entry) {
			h.apply(at, entry)
		}
	}
	return h.workers
}

func stamp(line string) (at time.Time, rest string, ok bool) {
	number, rest, _ := strings.Cut(line, " ")
	ms, err := strconv.ParseInt(number, 10, 64)
	return time.UnixMilli(ms), rest, err == nil
}

// history folds entries into workers.
type history struct {
	workers []Worker
	known   map[string]int     // an id of either kind -> a position in workers
	early   map[string][]dated // an agent id -> what was heard before it was tied to a launch
}

type dated struct {
	at    time.Time
	entry string
}

func (h *history) apply(at time.Time, entry string) {
	if h.known == nil {
		h.known, h.early = map[string]int{}, map[string][]dated{}
	}
	var news Worker
	news.decode(entry)
	if news.ToolUseID != "" && (news.State == Launched || news.State == Asked) {
		news.Launched, news.Started = at, at
		h.known[news.ToolUseID] = len(h.workers)
		h.workers = append(h.workers, news)
		return
	}
	i, found := h.known[news.AgentID]
	if !found {
		i, found = h.known[news.ToolUseID]
	}
	if !found {
		h.early[news.AgentID] = append(h.early[news.AgentID], dated{at, entry})
		return
	}
	w := &h.workers[i]
	if w.AgentID == "" && news.AgentID != "" {
		h.known[news.AgentID], w.State = i, Running
		for _, e := range h.early[news.AgentID] {
			w.update(e.at, e.entry)
		}
	}
	w.update(at, entry)
}

func (w *Worker) update(at time.Time, entry string) {
	was, launch := w.State, w.ToolUseID
	w.decode(entry)
	w.ToolUseID = launch // news of a resumed worker names the call that resumed it
	switch {
	case was.Ended() && !w.State.Ended():
		w.Started, w.Ended = at, time.Time{}
	case w.State.Ended() && gjson.Get(entry, "state").Exists(): // one that was sent back stops twice
		w.Ended = at
	}
}
