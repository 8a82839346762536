package router

import (
	"slices"
	"strconv"
	"strings"
	"unicode"

	"deputy/hook/call"
	"deputy/hook/table"
)

// MaxHint is the length of the longest hint, in bytes.
const MaxHint = 500

const prefix = "deputy:"

// passSkill keeps a hinted skill from being a dead end: it runs in the main agent, whose source
// edits the gate will refuse. A skill that a brief names reaches the worker as a path.
const passSkill = " Source edits are delegated here, so if a skill leads to any, name it in an agent's brief."

// Speaks reports whether there is anything to hint.
func (d *Decision) Speaks() bool { return d.Picks != nil || d.Plan != nil || d.Note != "" }

// Narrow leaves out what the session cannot invoke, and a plan that needs one.
func (d *Decision) Narrow(c *call.Call) {
	out := func(e *table.Entry) bool {
		return c.Lacks(e.Kind, e.Name) || e.Kind == table.Agent && !c.CanLaunch(e.Name)
	}
	if len(d.Picks) > 0 && out(d.Picks[0].Entry) {
		d.Row = nil // its reason is for that one
	}
	d.Picks = slices.DeleteFunc(slices.Clone(d.Picks), func(p Candidate) bool { return out(p.Entry) })
	if slices.ContainsFunc(d.Plan, func(s Step) bool { return out(s.Entry) }) {
		d.Plan = nil
	}
}

// Hint words a decision as one line, or returns "". Where long names would make the line too long,
// a plan gets terser, and the last steps or candidates give way. Gated says whether the gate will
// hold in this turn.
func (d *Decision) Hint(c *call.Call, gated bool) string {
	start := prefix
	if note := c.Expand(d.Note); note != "" && len(note) < MaxHint/2 {
		start += " The note " + table.Inert(note, 0) + " already covers this."
	}
	if d.Plan != nil {
		if text := planLine(d.Plan, MaxHint-len(start), gated); text != "" {
			return start + text
		}
	}
	for n := len(d.Picks); n > 0; n-- {
		line := start + d.picksText(d.Picks[:n])
		endings := []string{""}
		if at := slices.IndexFunc(d.Picks[:n], func(p Candidate) bool { return p.Kind != table.Agent }); gated && at >= 0 {
			endings = []string{passSkill}
			if skill := d.Picks[at]; skill.Path != "" {
				endings = []string{" Source edits are delegated here, so if the skill leads to any, have an agent read " + table.Inert(c.Expand(skill.Path), 0), passSkill}
			}
		}
		for _, ending := range endings {
			if len(line+ending) <= MaxHint {
				return line + ending
			}
		}
	}
	if start == prefix {
		return ""
	}
	return start
}

func (d *Decision) picksText(picks []Candidate) string {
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
	return text + "."
}

func labels(picks []Candidate, joint string) string {
	text := picks[0].Label()
	for _, c := range picks[1:] {
		text += joint + c.Label()
	}
	return text
}

// wording is one way to put a plan.
type wording struct {
	words                             int // of each job
	after, parallel, worktrees, skill string
}

var (
	full = wording{4, ` "After" means its brief needs that output.`, " can run in parallel", ", writers each in their own worktree", passSkill}
	curt = wording{0, "", " in parallel", ", own worktrees", " Name skills that edit in briefs."}
)

// planLine words a plan in at most room bytes, or returns "". Words give way before steps do.
func planLine(plan []Step, room int, gated bool) string {
	short, bare := full, full
	short.words, bare.words, bare.skill = 2, 0, curt.skill
	for _, w := range [...]wording{full, short, bare} {
		if text := planText(plan, len(plan), w, gated); len(text) <= room {
			return text
		}
	}
	for n := len(plan); n > 1; n-- {
		if text := planText(plan, n, curt, gated); len(text) <= room {
			return text
		}
	}
	return ""
}

// planText gives the first n steps, and says how many jobs there are in all.
func planText(plan []Step, n int, w wording, gated bool) string {
	total := len(plan) + plan[len(plan)-1].more
	text := " This is " + strconv.Itoa(total) + " jobs"
	if plan = plan[:n]; n < total {
		text += "; the first " + strconv.Itoa(n)
	}
	joint := ": "
	for i, step := range plan {
		text, joint = text+joint+strconv.Itoa(i+1)+". ", "; "
		if w.words > 0 {
			text += firstWords(step.Job, w.words) + ": "
		}
		text += step.Entry.Label()
		if len(step.Needs) > 0 {
			text += " after " + numbers(step.Needs, "+")
		}
	}
	text += "."
	if slices.ContainsFunc(plan, func(s Step) bool { return len(s.Needs) > 0 }) {
		text += w.after
	}
	text += parallelText(plan, w)
	if gated && slices.ContainsFunc(plan, func(s Step) bool { return s.Entry.Kind != table.Agent }) {
		text += w.skill
	}
	return text
}

// parallelText names the steps that wait for the same things, and so can run side by side.
func parallelText(plan []Step, w wording) string {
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
		return " " + strings.Join(groups, " and ") + w.parallel + w.worktrees + "."
	}
	return " " + strings.Join(groups, " and ") + w.parallel + "."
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
