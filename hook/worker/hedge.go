package worker

import (
	"os"
	"slices"
	"strconv"
	"time"

	"deputy/hook/call"
	"deputy/hook/ledger"
	"deputy/hook/prose"
)

const (
	hedgeWindow = 45 * time.Minute
	// startsWithin is ample for the client to confirm a launch that nothing has refused.
	startsWithin = 3 * time.Second
	// coarse is how far the time of a file can lag behind the clock.
	coarse = 20 * time.Millisecond
)

// checkHedge warns if one of the earlier workers on the same topic has not finished.
func (r *Review) checkHedge(c *call.Call, earlier []ledger.Worker, now time.Time) {
	for _, w := range slices.Backward(earlier) {
		// A hook that is registered twice sees each launch twice, and a worker may hand on its own task.
		own := w.ToolUseID == c.ToolUseID && w.Topic == r.Worker.Topic || c.AgentID != "" && w.AgentID == c.AgentID
		if w.State.Ended() || now.Sub(w.Launched) > hedgeWindow || own || w.Client != r.Worker.Client || Refused(&w, now) {
			continue
		}
		stop := "stop it"
		if w.AgentID != "" {
			stop += " (TaskStop, task_id " + prose.Show(w.AgentID) + ")"
		}
		r.remark("this looks like hedging: " + prose.Show(w.Description) + " was launched on the same topic " +
			strconv.Itoa(int(now.Sub(w.Launched).Minutes())) + " min ago and has not finished. Measure it with `deputy workers`; " +
			"if it hangs, " + stop + ", and otherwise stop this one.")
		return
	}
}

// Refused reports whether a launch came to nothing. A refusal by the person or by another hook
// gives no event, so the sign is that the session has gone on and shown no worker for it.
func Refused(w *ledger.Worker, now time.Time) bool {
	if w.State != ledger.Launched || now.Sub(w.Launched) < startsWithin {
		return w.State == ledger.Asked
	}
	info, err := os.Stat(w.Transcript)
	return err == nil && !info.ModTime().Before(w.Launched.Add(-coarse))
}
