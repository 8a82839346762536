package ledger

import (
	"cmp"
	"strings"
	"time"

	"github.com/tidwall/gjson"
)

// history folds the lines of a log into workers.
type history struct {
	workers []Worker
	known   map[string]int      // an id of either kind -> a position in workers
	early   map[string][]string // an agent id -> what was heard before it was tied to a launch
	untied  int                 // how many of the workers have no agent id yet
}

// follow returns the workers that were launched at the given offsets, with all later news of them.
func (v view) follow(launches []int64) []Worker {
	if len(launches) == 0 {
		return nil
	}
	h := history{make([]Worker, 0, len(launches)), map[string]int{}, map[string][]string{}, 0}
	for offset, line := range v.forward(launches[0]) {
		if len(launches) > 0 && offset == launches[0] {
			launches = launches[1:]
			h.launch(strings.Clone(line))
		} else if !isLaunch(line) {
			h.hear(line)
		}
	}
	return h.workers
}

func (h *history) launch(line string) {
	var w Worker
	if w.update(line) && w.ToolUseID != "" {
		h.known[peek(line, useKey)] = len(h.workers)
		h.workers = append(h.workers, w)
		h.untied++
	}
}

// hear copies the line if it is of use, since its memory is the reader's.
func (h *history) hear(line string) {
	agent := peek(line, agentKey)
	i, found := h.known[agent]
	if !found {
		i, found = h.known[peek(line, useKey)]
	}
	if !found && h.untied == 0 {
		return
	}
	line = strings.Clone(line)
	if agent = peek(line, agentKey); !found {
		h.early[agent] = append(h.early[agent], line)
		return
	}
	w := &h.workers[i]
	if w.AgentID == "" && agent != "" && strings.HasSuffix(line, "}") {
		h.known[agent], w.State = i, Running
		h.untied--
		for _, early := range h.early[agent] {
			w.update(early)
		}
	}
	w.update(line)
}

// update lays a line over w, and reports whether it could be read.
func (w *Worker) update(line string) bool {
	at, entry, ok := stamp(line)
	if !ok || !gjson.Valid(entry) {
		return false
	}
	was, launch, readers := w.State, w.ToolUseID, w.Readers
	w.Readers = nil
	w.decode(entry)
	w.Readers = append(readers, w.Readers...)
	w.ToolUseID = cmp.Or(launch, w.ToolUseID) // news of a resumed worker names the call that resumed it
	switch {
	case was == "":
		w.Launched, w.Started = at, at
	case was.Ended() && !w.State.Ended():
		w.Started, w.Ended = at, time.Time{}
	case w.State.Ended() && peek(entry, stateKey) != "": // one that was sent back stops twice
		w.Ended = at
	}
	return true
}
