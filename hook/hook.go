// Package hook is the runtime: it hands each event to the router, the gate or the worker rules.
package hook

import (
	"runtime"

	"deputy/hook/call"
	"deputy/hook/event"
	"deputy/hook/gate"
	"deputy/hook/router"
	"deputy/hook/table"
	"deputy/hook/upkeep"
	"deputy/hook/worker"
)

// Main answers the event on standard input from the given tables. It takes no arguments, so no
// flag can make it fail.
func Main(set *table.Set) {
	growStack(false)
	event.Serve(func(e *event.Event) event.Reply { return Answer(set, e) })
}

// growStack moves to a large stack at once, while there are hardly any frames to move. Growing in
// steps later would read the linker's tables for each function on the stack, a page fault apiece.
// The frame is never used: its size alone makes the runtime grow the stack.
//
//go:noinline
func growStack(use bool) {
	if use {
		var frame [20 << 10]byte
		runtime.KeepAlive(&frame)
	}
}

// Answer decides on one event.
func Answer(set *table.Set, e *event.Event) event.Reply {
	c := call.New(set, e)
	switch e.Name {
	case event.UserPromptSubmit:
		return prompt(&c).And(worker.Notified(&c))
	case event.PreToolUse:
		return toolCall(&c)
	case event.PostToolUse, event.PostToolUseFailure:
		return worker.Returned(&c)
	case event.SubagentStart:
		return worker.Started(&c)
	case event.SubagentStop, event.PermissionRequest:
		worker.Observe(&c)
	case event.SessionStart:
		return gate.Banner(&c).And(worker.HouseRules(&c)).And(upkeep.Start(&c))
	case event.Stop:
		return upkeep.Tell(&c)
	}
	return event.Reply{}
}

// toolCall holds a worker to its terms, then asks the rules for the tool.
func toolCall(c *call.Call) event.Reply {
	held := worker.Hold(c)
	switch {
	case held.Decision == event.Deny:
		return held
	case c.IsLaunch():
		return held.And(worker.Launch(c))
	}
	return held.And(gate.Check(c))
}

// prompt hints, and speaks of the gate in the hint only if the gate will hold in this turn.
func prompt(c *call.Call) event.Reply {
	opened := gate.Prompt(c)
	return router.Prompt(c, gate.Enforced(c)).And(opened)
}
