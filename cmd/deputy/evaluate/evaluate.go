// Package evaluate answers a worker that is about to deliver its report: it lets the report
// through or sends it back once, and leaves the verdict in the ledger for the parent.
package evaluate

import (
	"cmp"
	"context"
	"os"
	"strings"

	"deputy/cmd/deputy/inbox"
	"deputy/cmd/deputy/judge"
	"deputy/hook/call"
	"deputy/hook/event"
	"deputy/hook/ledger"
	"deputy/hook/outcome"
	"deputy/sources/transcript"
)

// Handback is the tool through which a worker reports in auto mode. Once it has run, the report is
// with the parent and the worker gets no further turn, so the call itself is what is judged.
const Handback = "SubagentHandback"

// critiqueLead opens what a worker is told, and marks that message in its transcript.
const critiqueLead = "deputy: your report was not accepted."

// evaluation is one stop of one worker.
type evaluation struct {
	*call.Call
	session ledger.Session
	worker  ledger.Worker // as the ledger had it; zero if it does not know the launch
	path    string        // the worker's transcript
	launch  string        // the id of the call that launched it
}

// Answer judges a SubagentStop, or the PreToolUse of a [Handback].
func Answer(ctx context.Context, e *event.Event) event.Reply {
	if e.AgentID == "" || e.Name != event.SubagentStop && (e.Name != event.PreToolUse || e.Tool != Handback) {
		return event.Reply{}
	}
	v := evaluation{Call: &call.Call{Event: e}, session: ledger.Open(e.SessionID)}
	v.path = cmp.Or(e.All.Text("agent_transcript_path"), transcript.WorkerPath(e.TranscriptPath, e.AgentID))
	meta, _ := transcript.ReadMeta(v.path) // without it, the ledger ties the worker to its launch later
	v.launch = meta.ToolUseID
	if w, known := v.session.Find(e.AgentID); known {
		v.worker = w
	} else {
		v.worker, _ = v.session.Find(v.launch)
	}
	r, err := v.await(ctx)
	switch {
	case os.IsNotExist(err) && !v.redoing(): // the client's own side tasks stop too, and keep no transcript
		return event.Reply{}
	case err != nil:
		event.Complain(err.Error())
		v.conclude(outcome.Unchecked, "")
		return event.Reply{}
	case v.paused(r) || r.handbackID != "" && v.kept(r.handbackID, judgedMark):
		return event.Reply{}
	}
	return v.decide(ctx, r)
}

func (v *evaluation) decide(ctx context.Context, r *record) event.Reply {
	var reply event.Reply
	critique := judge.Report(r.report, &r.trace).Critique
	if critique == "" && !judge.Partial(r.report) {
		critique, reply.Notice = v.check(ctx)
	}
	if r.handbackID != "" {
		v.keep(r.handbackID, judgedMark, "")
	}
	switch {
	case critique == "" && v.redoing():
		v.conclude(outcome.Corrected, "")
	case critique == "":
		v.conclude(outcome.Accepted, "")
	case r.refused || v.redoing() || v.All.Get("stop_hook_active").Bool():
		v.conclude(outcome.Rejected, critique)
		return reply
	default:
		return reply.And(v.sendBack(r.report, critique))
	}
	if err := inbox.Open(v.Root()).Capture(r.report, v.agent(), v.worker.Description); err != nil {
		event.Complain("the gotchas were not kept: " + err.Error())
	}
	return reply
}

func (v *evaluation) agent() string { return cmp.Or(v.worker.Type, v.AgentType) }

// redoing reports whether this is the worker's second report. If the ledger has not tied the worker
// to a launch, the kept first report is the sign.
func (v *evaluation) redoing() bool {
	return v.worker.Verdict == outcome.SentBack || v.worker.ToolUseID == "" && v.kept(v.AgentID, firstReport)
}

func (v *evaluation) sendBack(report, critique string) event.Reply {
	kept := v.keep(v.AgentID, firstReport, report)
	v.record(ledger.Worker{State: ledger.Running, Verdict: outcome.SentBack, Critique: critique, Report: kept})
	text := critiqueLead + " " + critique + "\nFinish the work or correct the report; an honest account of what is not done is accepted. " +
		"Then give the whole report again, because only your last one reaches the parent."
	if v.Name == event.PreToolUse {
		return event.Reply{Decision: event.Deny, Reason: text}
	}
	return event.Reply{Block: text}
}

// paused reports whether the worker has only stopped to wait for background work of its own.
func (v *evaluation) paused(r *record) bool {
	for _, task := range v.All.Get("background_tasks.#.id").Array() {
		if task.Str != v.AgentID && task.Str != "" && strings.Contains(r.started, task.Str) {
			return judge.Report(r.report, &r.trace).Fault == judge.Intention
		}
	}
	return false
}

// IsCritique reports whether an entry of a worker's transcript records that its report was sent back.
func IsCritique(e *transcript.Entry) bool {
	sentBack := e.Kind == transcript.Feedback || e.Kind == transcript.Result && e.Failed && e.Text.HasPrefix("PreToolUse:"+Handback)
	return sentBack && strings.Contains(e.Text.String(), critiqueLead)
}
