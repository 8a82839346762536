package gate

import (
	"os"
	"strconv"
	"strings"

	"deputy/hook/call"
	"deputy/hook/event"
	"deputy/hook/table"
)

func (v *Verdict) message(t *Target) string {
	agent := table.Entry{Name: v.Agent, Kind: table.Agent}
	text := "deputy: " + printable(t.Path+" "+t.Rule) + ", and the user wants such edits delegated. "
	switch v.Outcome {
	case Deny:
		text += "Nothing in this call was run. Hand the change to " + agent.Label()
	case Ask:
		text += "Approve to let the main agent make it; otherwise it is work for " + agent.Label()
	default:
		text += "Hand further changes to " + agent.Label()
	}
	if v.Skill != "" {
		skill := table.Entry{Name: v.Skill, Kind: table.Skill}
		text += ", and have that agent load " + skill.Label()
	}
	return text + ". Scratch files belong in the temp folder (" + printable(os.TempDir()) + ")."
}

// printable keeps a path on one line and within bounds.
func printable(text string) string {
	const longest = 400
	if len(text) > longest {
		text = "…" + strings.ToValidUTF8(text[len(text)-longest:], "")
	}
	if strings.ContainsFunc(text, func(r rune) bool { return !strconv.IsPrint(r) }) {
		return strings.Trim(strconv.Quote(text), `"`)
	}
	return text
}

// Banner answers SessionStart.
func Banner(c *call.Call) event.Reply {
	if mode(c) == table.GateOff || exemption(c) != "" {
		return event.Reply{}
	}
	consequence := [...]string{table.GateDeny: "are denied", table.GateAsk: "need the user's approval", table.GateWarn: "get a warning"}[mode(c)]
	text := "deputy: the user wants edits to application source and build configuration delegated to a fitting agent with the Agent tool. " +
		"The main agent's own edits to them, through the shell too, " + consequence
	if n := c.Policy.Gate.SmallEdits; n > 0 {
		text += " after " + strconv.Itoa(n) + " small Edit calls a turn"
	}
	return event.Reply{Context: text + ".\nReading, building, testing, git, docs and scratch files in the temp folder need no agent."}
}
