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
		return prompt(&c)
	case event.PreToolUse:
		return toolCall(&c)
	case event.PostToolUse, event.PostToolUseFailure:
		return worker.Returned(&c)
	case event.SubagentStart:
		return worker.Started(&c)
	case event.SubagentStop, event.PermissionRequest:
		worker.Observe(&c)
	case event.SessionStart:
		return start(&c)
	case event.Stop:
		return upkeep.Tell(&c)
	case event.Describe:
		return event.Reply{Context: gate.Coverage(&c), Notice: set.Manifest}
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

// prompt answers the person, or passes on the news of a worker.
func prompt(c *call.Call) event.Reply {
	if event.Relayed(c.Prompt) != "" {
		return worker.Notified(c)
	}
	d := router.New(c.Set.Lexicon, c.Profile).Route(c.Prompt)
	opened := gate.Prompt(c, &d)
	return event.Reply{Context: Hint(c, &d)}.And(opened)
}

// Hint words a decision for one session. It asks only for what can be done there, and speaks of
// the gate only if that will hold in this turn.
func Hint(c *call.Call, d *router.Decision) string {
	if !d.Speaks() || c.IsWorker() {
		return ""
	}
	d.Narrow(c)
	return d.Hint(c, d.Alone == router.NotAsked && gate.Enforced(c))
}

// start answers SessionStart. The banner gives way where the house rules need all the room.
func start(c *call.Call) event.Reply {
	reply := worker.HouseRules(c)
	if whole := gate.Banner(c).And(worker.Joined(c)).And(reply); event.Length(whole.Context) <= event.MaxContext {
		reply = whole
	}
	return reply.And(upkeep.Start(c))
}
