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

// critiqueLead opens what a worker is told, and marks that message in its transcript.
const critiqueLead = "deputy: your report was not accepted."

// evaluation is one stop of one worker.
type evaluation struct {
	*call.Call
	session ledger.Session
	worker  ledger.Worker // as the ledger had it
	path    string        // the worker's transcript
	meta    transcript.Meta
	tied    bool // the ledger knows its launch
}

// Answer judges a SubagentStop, or the PreToolUse of a [transcript.Handback]. Once that tool has run,
// the report is with the parent and the worker gets no further turn, so the call itself is judged.
func Answer(ctx context.Context, e *event.Event) event.Reply {
	if e.AgentID == "" || e.Name != event.SubagentStop && (e.Name != event.PreToolUse || e.Tool != transcript.Handback) {
		return event.Reply{}
	}
	v := evaluation{Call: &call.Call{Event: e}, session: ledger.Open(e.SessionID)}
	v.path = cmp.Or(e.All.Text("agent_transcript_path"), transcript.WorkerPath(e.TranscriptPath, e.AgentID))
	v.meta, _ = transcript.ReadMeta(v.path) // without it, the ledger ties the worker to its launch later
	if v.worker, v.tied = v.session.Find(e.AgentID); !v.tied {
		v.worker, v.tied = v.session.Find(v.meta.ToolUseID)
	}
	if !v.tied {
		v.worker = v.session.Untied(e.AgentID)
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
	result := checked{critique: judge.Report(r.report, &r.trace).Critique}
	if result.critique == "" && !judge.Partial(r.report) {
		result = v.check(ctx, r)
	}
	critique, reply := result.critique, event.Reply{Notice: result.notice}
	if r.handbackID != "" {
		v.keep(r.handbackID, judgedMark, "")
	}
	switch {
	case critique == "" && result.skipped:
		v.conclude(outcome.Unchecked, "")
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

// redoing reports whether this is the worker's second report.
func (v *evaluation) redoing() bool { return v.worker.Verdict == outcome.SentBack }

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
	sentBack := e.Kind == transcript.Feedback || e.Kind == transcript.Result && e.Failed && e.Text.HasPrefix("PreToolUse:"+transcript.Handback)
	return sentBack && strings.Contains(e.Text.String(), critiqueLead)
}
