package worker

import (
	"strconv"
	"strings"
	"time"

	"deputy/hook/call"
	"deputy/hook/event"
	"deputy/hook/ledger"
)

// Hold answers PreToolUse inside a worker: it counts the call, and holds the worker to its cap
// and its scope. A call of the main agent costs nothing here.
func Hold(c *call.Call) event.Reply {
	if c.AgentID == "" || handsBack(c) {
		return event.Reply{}
	}
	tally := ledger.Open(c.SessionID).Tally(c.AgentID)
	run, err := tally.Call(kindOf(c.Tool))
	if err != nil {
		return event.Reply{}
	}
	if !run.Tied {
		tied := tieByMeta(c)
		run.Terms, run.Count = tied.Terms, min(tied.Count, run.Calls)
	}
	limit := run.Cap
	if run.Refused > 0 && run.Calls > run.Refused && !c.Policy.Workers.NoHardStop {
		return event.Reply{Decision: event.Deny, Reason: "deputy: you have made twice the " + strconv.Itoa(run.Refused/2) +
			" tool calls that you were given, so further calls are refused. Report now what you have and what is left; a partial report is fine."}
	}
	reply := checkScope(c, run.Scope)
	if limit.By != "" && limit == (ledger.Cap{By: limit.By}) { // its cap is in a unit that only it can count
		limit = ledger.Cap{Calls: defaultCalls, Minutes: defaultMinutes}
	}
	if reply.Decision != event.Pass {
		return reply
	}
	reply = deliver(c, &run)
	if part := reached(&run, limit); run.Told == 0 && part != (ledger.Cap{}) && tally.Tell() {
		text := "deputy: you have reached your cap of " + Describe(part) + ". Finish the edit in hand, if any, then report what you have and what is left. A partial report is fine."
		if limit.By == ledger.ByProse {
			text += " If your brief meant that number for something else, carry on."
		}
		reply = reply.And(event.Reply{Context: text})
	}
	return reply
}

// reached returns the part of a cap that a run has used up, if any.
func reached(run *ledger.Run, limit ledger.Cap) ledger.Cap {
	switch {
	case limit.Calls > 0 && run.Calls >= limit.Calls:
		return ledger.Cap{Calls: limit.Calls}
	case limit.Count > 0 && run.Count >= limit.Count:
		return ledger.Cap{Count: limit.Count, Of: limit.Of}
	case limit.Minutes > 0 && !run.Started.IsZero() && time.Since(run.Started).Minutes() >= float64(limit.Minutes):
		return ledger.Cap{Minutes: limit.Minutes}
	}
	return ledger.Cap{}
}

// handsBack reports whether a call delivers the worker's report, or loads the tool that does.
func handsBack(c *call.Call) bool {
	switch c.Tool {
	case "SubagentHandback", "SendMessage", "StructuredOutput":
		return true
	case "ToolSearch":
		query := c.Input.Text("query")
		return strings.Contains(query, "SubagentHandback") || strings.Contains(query, "SendMessage")
	}
	return false
}

func kindOf(tool string) ledger.Kind {
	switch tool {
	case "WebSearch", "Grep", "Glob":
		return ledger.Search
	case "WebFetch":
		return ledger.Fetch
	case "Read":
		return ledger.Read
	case "Bash", "PowerShell", "Monitor":
		return ledger.Command
	}
	if strings.HasPrefix(tool, "mcp__") && strings.Contains(tool[strings.LastIndex(tool, "__"):], "search") {
		return ledger.Search
	}
	return ledger.Other
}
