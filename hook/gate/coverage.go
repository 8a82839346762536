package gate

import (
	"slices"
	"strconv"
	"strings"

	"deputy/hook/call"
	"deputy/hook/event"
	"deputy/hook/gate/source"
	"deputy/hook/table"
)

// gatedKinds names what the gate holds in this session: kinds of file, and the policy's globs.
func gatedKinds(c *call.Call) []string {
	if mode(c) == table.GateOff || exemption(c) != "" || c.IsWorker() {
		return nil
	}
	gated, _ := kinds(c)
	return gated
}

func kinds(c *call.Call) (gated, open []string) {
	anyone := c.CanLaunch(table.Generalist)
	for _, o := range c.Catalog.Owners {
		common := source.File{Class: source.Application, Kind: o.Kind}.Common() || o.Kind == source.Containers || o.Kind == source.Make // these are all build files
		if slices.ContainsFunc(o.Experts, c.CanLaunch) || anyone && c.Policy.Gate.Fallback && common {
			gated = append(gated, o.Kind)
		} else {
			open = append(open, o.Kind)
		}
	}
	if anyone && c.Policy.Gate.Fallback {
		gated = append(gated, "all build files")
	}
	for _, glob := range c.Policy.Gate.Gated {
		if anyone {
			gated = append(gated, table.Inert(glob, 0))
		}
	}
	return gated, open
}

// Banner answers SessionStart.
func Banner(c *call.Call) event.Reply {
	gated := gatedKinds(c)
	if len(gated) == 0 {
		return event.Reply{}
	}
	consequence := [...]string{table.GateDeny: "are denied", table.GateAsk: "need the user's approval", table.GateWarn: "get a warning"}[mode(c)]
	text := "deputy: the user wants edits to application source and build configuration of these kinds delegated to a fitting agent with the Agent tool: " +
		strings.Join(gated, ", ") + ". The main agent's own edits to them, through the shell too, " + consequence
	if n := c.Policy.Gate.SmallEdits; n > 0 {
		text += " after " + strconv.Itoa(n) + " small Edit calls a turn"
	}
	return event.Reply{Context: text + ".\nOther files, reading, building, testing, git and scratch files in the temp folder need no agent."}
}

// Coverage tells the person which files are gated and which are not, and why, a line for each.
func Coverage(c *call.Call) string {
	const why = "no installed agent that can write is made for"
	gated, open := kinds(c)
	switch {
	case c.Policy.Gate.Mode == table.GateOff:
		return "No file is gated: gate.mode is off."
	case mode(c) == table.GateOff:
		return "No file is gated: DEPUTY_GATE is off."
	case len(gated) == 0 && !c.CanLaunch(table.Generalist):
		return "No file is gated: your settings deny the Agent tool."
	case len(gated) == 0:
		return "No file is gated: " + why + " a kind of source file. `gate.fallback: true` in deputy.md sends the commonest to general-purpose."
	}
	reason := "an installed agent that can write is made for each"
	if c.Policy.Gate.Fallback || len(c.Policy.Gate.Gated) > 0 {
		reason = "an installed agent is made for it, or deputy.md asks for it"
	}
	text := "Gated, because " + reason + ": " + strings.Join(gated, ", ") + ". Docs, scripts and build output pass."
	if len(open) > 0 {
		text += "\nNot gated, because " + why + " them: " + strings.Join(open, ", ") + "."
	}
	if len(c.Policy.Gate.Pass) > 0 {
		text += "\nNot gated, because of gate.pass: " + strings.Join(c.Policy.Gate.Pass, ", ") + "."
	}
	return text
}
