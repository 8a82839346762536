package worker

import (
	"cmp"
	"strings"
	"time"

	"deputy/hook/call"
	"deputy/hook/event"
	"deputy/hook/ledger"
	"deputy/hook/outcome"
)

// Observe takes note of SubagentStop and PermissionRequest. It answers nothing.
func Observe(c *call.Call) {
	if c.AgentID == "" {
		return
	}
	tally := ledger.Open(c.SessionID).Tally(c.AgentID)
	switch c.Name {
	case event.SubagentStop:
		if !tally.Run().Tied {
			tieByMeta(c)
		}
		// The evaluator runs beside this hook, and may already have sent the worker back.
		if w, _ := ledger.Open(c.SessionID).Find(c.AgentID); w.Verdict != outcome.SentBack || c.All.Get("stop_hook_active").Bool() {
			record(c, ledger.Worker{AgentID: c.AgentID, State: ledger.Completed})
		}
	case event.PermissionRequest:
		_, _ = tally.Wait() // the watchdog also asks the client
	}
}

// Returned answers PostToolUse and PostToolUseFailure, for a launch or for TaskStop.
func Returned(c *call.Call) event.Reply {
	news := ledger.Worker{ToolUseID: c.ToolUseID, AgentID: c.Response.Text("agentId")}
	switch status := c.Response.Text("status"); {
	case c.Tool == "TaskStop" && c.Name == event.PostToolUse:
		news = ledger.Worker{AgentID: cmp.Or(c.Response.Text("task_id"), c.Input.Text("task_id")), State: ledger.Killed}
	case !c.IsLaunch():
		return event.Reply{}
	case c.Name == event.PostToolUseFailure:
		news.State = failure(c)
	case c.Response.Get("turnLimit").Exists():
		news.State = ledger.CutOff
	case status == "completed":
		news.State = ledger.Completed
	default:
		tie(c, c.ToolUseID, news.AgentID)
		return event.Reply{}
	}
	record(c, news)
	if c.IsLaunch() && news.AgentID != "" && !ledger.Open(c.SessionID).Tally(news.AgentID).Run().Tied {
		tie(c, c.ToolUseID, news.AgentID) // it may yet be resumed
	}
	return outcome.Tell(ledger.Open(c.SessionID), cmp.Or(news.AgentID, news.ToolUseID))
}

// failure tells a launch that never began from a worker that broke off.
func failure(c *call.Call) ledger.State {
	switch w, _ := ledger.Open(c.SessionID).Find(c.ToolUseID); {
	case c.All.Get("is_interrupt").Bool():
		return ledger.Killed
	case w.AgentID != "":
		return ledger.Failed
	}
	return ledger.Rejected
}

// Notified answers UserPromptSubmit. A notification is the only sign of a worker that was stopped,
// cut off or aborted in the background. In auto mode a report comes as a message instead.
func Notified(c *call.Call) event.Reply {
	if opening := event.Relayed(c.Prompt); !strings.HasPrefix(opening, "task-notification") {
		_, from, found := strings.Cut(opening, ` from="`)
		if from, _, _ = strings.Cut(from, `"`); found {
			return outcome.Tell(ledger.Open(c.SessionID), from)
		}
		return event.Reply{}
	}
	var reply event.Reply
	for rest := c.Prompt; rest != ""; {
		var notification string
		notification, rest, _ = strings.Cut(rest, "</task-notification>")
		head, _, _ := strings.Cut(notification, "<result>") // the worker wrote what follows
		switch state := ledger.State(tag(head, "status")); state {
		case ledger.Completed, ledger.Killed, ledger.Failed:
			if _, how, _ := strings.Cut(tag(head, "summary"), `" stopped at its `); strings.Contains(how, "-turn limit") {
				state = ledger.CutOff // its status says "completed" all the same
			}
			record(c, ledger.Worker{ToolUseID: tag(head, "tool-use-id"), AgentID: tag(head, "task-id"), State: state})
			reply = reply.And(outcome.Tell(ledger.Open(c.SessionID), tag(head, "task-id")))
		}
	}
	return reply
}

func tag(text, name string) string {
	_, rest, _ := strings.Cut(text, "<"+name+">")
	inner, _, _ := strings.Cut(rest, "<")
	return inner
}

func record(c *call.Call, news ledger.Worker) {
	_ = ledger.Open(c.SessionID).Record(time.Now(), &news) // without a ledger nothing is followed
}
