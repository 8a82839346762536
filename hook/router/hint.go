package router

import (
	"deputy/hook/call"
	"deputy/hook/event"
	"deputy/hook/table"
)

// MaxHint is the length of the longest hint, in bytes.
const MaxHint = 500

// Prompt answers UserPromptSubmit.
func Prompt(c *call.Call) event.Reply {
	d := New(c.Set.Lexicon, c.Profile).Route(c.Prompt)
	return event.Reply{Context: d.Hint(c)}
}

// Hint words a decision as one line, or returns "". Where long names would make the line too long,
// the last candidates give way.
func (d *Decision) Hint(c *call.Call) string {
	note := ""
	if d.Note != "" {
		note = " The note " + c.Expand(d.Note) + " already covers this."
	}
	for n := len(d.Picks); n >= 0; n-- {
		if line := note + d.advice(d.Picks[:n], c.Policy.Gate.Mode); line != "" && len(prefix+line) <= MaxHint {
			return prefix + line
		}
	}
	return ""
}

const prefix = "deputy:"

func (d *Decision) advice(picks []Candidate, gate table.GateMode) string {
	if len(picks) == 0 {
		return ""
	}
	line, steps := " The best fit for this prompt is ", 1
	if d.Requested {
		line, steps = " The prompt asks for ", len(picks)
	} else if d.Row != nil {
		steps = len(d.Row.Steps)
	}
	skill := false
	for i, c := range picks {
		switch {
		case i == 0:
		case i < steps && d.Requested:
			line += " and "
		case i < steps:
			line += ", then "
		case i == steps:
			line += "; also fitting: "
		default:
			line += ", "
		}
		line += c.Label()
		if i == min(steps, len(picks))-1 && d.Row != nil && d.Row.Reason != "" && !d.Requested {
			line += " (" + d.Row.Reason + ")"
		}
		skill = skill || c.Kind != table.Agent
	}
	line += "."
	if skill && (gate == table.GateDeny || gate == table.GateAsk) {
		line += " Source edits are delegated here, so if a skill leads to any, have an agent load it."
	}
	return line
}
