package outcome

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"deputy/hook/approval"
	"deputy/hook/event"
	"deputy/hook/ledger"
	"deputy/hook/prose"
	"deputy/hook/table"
	"deputy/hook/topic"
)

// Memory is how long after its launch a worker's failure counts against the task.
const Memory = 12 * time.Hour

// Tell gives the parent what it should know of a worker that has just ended, once. The id is the
// worker's or its launch's.
func Tell(session ledger.Session, id string) event.Reply {
	now := time.Now()
	workers := session.Since(now.Add(-Memory))
	at := slices.IndexFunc(workers, func(w ledger.Worker) bool { return w.AgentID == id || w.ToolUseID == id })
	if id == "" || at < 0 {
		// A shell's or a monitor's task ends in the same way, and has no verdict.
		if at, workers = len(workers), append(workers, session.Untied(id)); workers[at].Verdict == "" {
			return event.Reply{}
		}
	}
	w := &workers[at]
	failure, news := Failure(w), w.Verdict+" "
	if w.State.Ended() && w.State != ledger.Completed { // a report may arrive before its worker stops, and again after
		news += string(w.State)
	}
	redone := w.Verdict == Corrected || w.Verdict == Unchecked && w.Report != ""
	if failure == "" && !redone || w.Told == news {
		return event.Reply{}
	}
	_ = session.Record(now, &ledger.Worker{ToolUseID: w.ToolUseID, AgentID: w.AgentID, Told: news}) // at worst it is said twice
	text, task := "deputy: "+cmp.Or(prose.Clip(w.Type), "a worker")+" ", prose.Show(cmp.Or(w.Description, w.AgentID))
	if failure == "" {
		text += "had its first report on " + task + " sent back. " + w.Critique + "\n" + standing(w)
	} else {
		text += "did not deliver on " + task + ". " + failure + "\n" + advice(w, workers)
	}
	if w.Report != "" {
		text += " Its first report is kept at " + w.Report
	}
	return event.Reply{Context: text}
}

func standing(w *ledger.Worker) string {
	if w.Verdict == Unchecked {
		return "The report that you got could not be checked."
	}
	return "The report that you got has passed."
}

// advice names the best agent that has not failed the task yet.
func advice(w *ledger.Worker, workers []ledger.Worker) string {
	failed := failures(workers, w)
	if len(failed) >= enough {
		return "Two specialists have now failed this task, so another launch needs the user's yes: tell them what went wrong."
	}
	for _, name := range append(slices.Clip(w.Next), table.Generalist) {
		if name != w.Type && !slices.ContainsFunc(failed, func(f *ledger.Worker) bool { return f.Type == name }) {
			next := table.Entry{Name: name, Kind: table.Agent}
			return "If the task is still wanted, the next-best specialist is " + next.Label() + "; put what went wrong in its brief."
		}
	}
	return "No other specialist fits. If the task is still wanted, narrow it and put what went wrong in the brief."
}

// enough is the number of specialists after whose failure a task goes back to the person.
const enough = 2

// Exhausted returns a concern if a launch is on a task that earlier workers keep failing.
func Exhausted(earlier []ledger.Worker, launch *ledger.Worker) []approval.Concern {
	failed := failures(earlier, launch)
	if len(failed) < enough {
		return nil
	}
	why := "two specialists have already failed this task"
	for _, w := range failed[len(failed)-enough:] {
		critique, _, _ := strings.Cut(Failure(w), "\n") // a check's output is too long for a card
		why += "\n- " + cmp.Or(prose.Clip(w.Type), "a worker") + ": " + strings.TrimSuffix(critique, ".")
	}
	return []approval.Concern{{Why: why}}
}

// failures returns the latest failure of each specialist on a task since it was last done, oldest first.
func failures(workers []ledger.Worker, task *ledger.Worker) []*ledger.Worker {
	var failed []*ledger.Worker
	for i := range workers {
		w := &workers[i]
		fails := Failure(w) != ""
		switch done := w.State == ledger.Completed && len(failed) > 0; {
		case !fails && !done || !topic.Same(w.Topic, task.Topic):
		case fails:
			failed = append(slices.DeleteFunc(failed, func(f *ledger.Worker) bool { return f.Type == w.Type }), w)
		default:
			failed = nil
		}
	}
	return failed
}
