package router

import (
	"slices"
	"strconv"
	"strings"
	"unicode"

	"deputy/hook/call"
	"deputy/hook/event"
	"deputy/hook/table"
)

// MaxHint is the length of the longest hint, in bytes.
const MaxHint = 500

const prefix = "deputy:"

// loadSkill keeps a hinted skill from being a dead end: it runs in the main agent, whose source
// edits the gate will refuse.
const loadSkill = " Source edits are delegated here, so if a skill leads to any, have an agent load it."

// Prompt answers UserPromptSubmit.
func Prompt(c *call.Call) event.Reply {
	d := New(c.Set.Lexicon, c.Profile).Route(c.Prompt)
	return event.Reply{Context: d.Hint(c)}
}

// Hint words a decision as one line, or returns "". Where long names would make the line too long,
// a plan gets terser, and then the last candidates give way.
func (d *Decision) Hint(c *call.Call) string {
	start := prefix
	if note := c.Expand(d.Note); note != "" && len(note) < MaxHint/2 {
		start += " The note " + note + " already covers this."
	}
	gated := c.Policy.Gate.Mode == table.GateDeny || c.Policy.Gate.Mode == table.GateAsk
	if d.Plan != nil {
		for _, words := range [...]int{4, 2, 0} {
			if line := start + planText(d.Plan, words, gated); len(line) <= MaxHint {
				return line
			}
		}
	}
	for n := len(d.Picks); n > 0; n-- {
		if line := start + d.picksText(d.Picks[:n], gated); len(line) <= MaxHint {
			return line
		}
	}
	if start == prefix {
		return ""
	}
	return start
}

func (d *Decision) picksText(picks []Candidate, gated bool) string {
	text, joint, first := " The best fit for this prompt is ", ", then ", 1
	if d.Requested {
		text, joint, first = " The prompt asks for ", " and ", len(picks)
	} else if d.Row != nil {
		first = min(len(d.Row.Steps), len(picks))
	}
	text += labels(picks[:first], joint)
	if d.Row != nil && d.Row.Reason != "" && !d.Requested {
		text += " (" + d.Row.Reason + ")"
	}
	if first < len(picks) {
		text += "; also fitting: " + labels(picks[first:], ", ")
	}
	if gated && slices.ContainsFunc(picks, func(c Candidate) bool { return c.Kind != table.Agent }) {
		return text + "." + loadSkill
	}
	return text + "."
}

func labels(picks []Candidate, joint string) string {
	text := picks[0].Label()
	for _, c := range picks[1:] {
		text += joint + c.Label()
	}
	return text
}

// planText gives each step with the first words of its job, or tersely without any.
func planText(plan []Step, words int, gated bool) string {
	text, skill := " This is "+strconv.Itoa(len(plan))+" jobs:", false
	for i, step := range plan {
		text += " " + strconv.Itoa(i+1) + ". "
		if words > 0 {
			text += firstWords(step.Job, words) + ": "
		}
		text += step.Entry.Label()
		if len(step.Needs) > 0 {
			text += " after " + numbers(step.Needs, "+")
		}
		text += ";"
		skill = skill || step.Entry.Kind != table.Agent
	}
	text = strings.TrimSuffix(text, ";") + "."
	if slices.ContainsFunc(plan, func(s Step) bool { return len(s.Needs) > 0 }) {
		text += ` "After" means its brief needs that output.`
	}
	text += parallelText(plan)
	if skill && gated && words > 0 {
		return text + loadSkill
	} else if skill && gated {
		return text + " To edit source, have an agent load the skill."
	}
	return text
}

// parallelText names the steps that wait for the same things, and so can run side by side.
func parallelText(plan []Step) string {
	var groups []string
	writers := false
	for i, step := range plan {
		var group []int
		writing := 0
		for j, other := range plan {
			if slices.Equal(step.Needs, other.Needs) {
				group = append(group, j)
				if other.Entry.CanWrite || other.Entry.Kind != table.Agent {
					writing++
				}
			}
		}
		if len(group) > 1 && group[0] == i {
			groups, writers = append(groups, numbers(group, "+")), writers || writing > 1
		}
	}
	switch {
	case groups == nil:
		return ""
	case writers:
		return " " + strings.Join(groups, " and ") + " can run in parallel, writers each in their own worktree."
	}
	return " " + strings.Join(groups, " and ") + " can run in parallel."
}

func numbers(steps []int, joint string) string {
	text := strconv.Itoa(steps[0] + 1)
	for _, step := range steps[1:] {
		text += joint + strconv.Itoa(step+1)
	}
	return text
}

// firstWords keeps letters and digits only, so that the person's text cannot pose as part of a hint.
func firstWords(text string, n int) string {
	words := strings.FieldsFunc(text, func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) })
	return strings.Join(words[:min(n, len(words))], " ")
}
