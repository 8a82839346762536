// Package gate keeps the main agent from authoring application source, and says who should.
//
// A call is read into writes (package shell, for commands), the writes into files (package disk)
// and the files into classes (package source). It routes work by competence, for an agent that
// means well: whatever cannot be known passes.
package gate

import (
	"os"
	"slices"
	"strings"

	"deputy/hook/call"
	"deputy/hook/event"
	"deputy/hook/gate/disk"
	"deputy/hook/gate/guard"
	"deputy/hook/host"
	"deputy/hook/shell"
	"deputy/hook/table"
)

// Outcome is the gate's answer.
type Outcome string

// The outcomes.
const (
	Pass Outcome = "pass"
	Warn Outcome = "warn"
	Ask  Outcome = "ask"
	Deny Outcome = "deny"
)

// Verdict is an outcome with its reasons.
type Verdict struct {
	Outcome Outcome  `json:"verdict"`
	Reason  string   `json:"reason"`          // what the model or the person is told; for a pass, why
	Agent   string   `json:"agent,omitempty"` // who should take the work
	Skill   string   `json:"skill,omitempty"` // what that agent should read
	Targets []Target `json:"targets"`         // the files that were judged, up to the first gated one
}

// Check answers PreToolUse.
func Check(c *call.Call) event.Reply {
	v, err := judge(c, true)
	if err != nil {
		event.Complain(err.Error())
	}
	switch v.Outcome {
	case Deny:
		return event.Reply{Decision: event.Deny, Reason: v.Reason}
	case Ask:
		return event.Reply{Decision: event.Ask, Reason: v.Reason}
	case Warn:
		return event.Reply{Context: v.Reason}
	default:
		return event.Reply{}
	}
}

// Explain returns the verdict on a call, leaving aside what the person allowed for this turn.
// It fails for a call past a limit, which the hook passes.
func Explain(c *call.Call) (Verdict, error) { return judge(c, false) }

func judge(c *call.Call, live bool) (Verdict, error) {
	v := Verdict{Outcome: Pass}
	if mode(c) == table.GateOff {
		v.Reason = "The gate is off."
		return v, nil
	}
	exempt := exemption(c)
	effects, err := effectsOf(c, exempt != "")
	if err != nil {
		return v, err
	}
	if v.Reason = exempt; exempt == "" {
		if err = v.judgeFiles(c, effects.Writes, live); v.Outcome == Deny {
			return v, nil
		}
	}
	if what := guard.Check(c, effects); what != "" {
		v.Outcome, v.Reason = Ask, "deputy: this call "+printable(what)+". Only the user can approve a change to the gate itself."
		return v, nil
	}
	return v, err
}

func (v *Verdict) judgeFiles(c *call.Call, writes []shell.Write, live bool) error {
	if v.Reason = "It writes no gated file."; len(writes) == 0 {
		return nil
	}
	const maxListed = 20
	var gated Target
	p := projectOf(c)
	err := p.search(slices.DeleteFunc(slices.Clone(writes), p.plainlyHarmless), func(file string, w *shell.Write) bool {
		t := p.judge(file)
		if t.Gated || len(v.Targets) < maxListed {
			v.Targets = append(v.Targets, t)
		}
		gated, gated.text = t, w.Text
		return !t.Gated
	})
	switch {
	case !gated.Gated:
	case hasNoProject(c, disk.Real): // a config folder is often a link into a repository of dotfiles
		v.Reason, v.Targets = noProject, nil
	case c.IsWorker(): // a teammate in its own pane, which only a look at the client can tell
		v.Reason, v.Targets = byWorker, nil
	case !live || !allowedThisTurn(c):
		v.Outcome = [...]Outcome{table.GateDeny: Deny, table.GateAsk: Ask, table.GateWarn: Warn}[mode(c)]
		v.Agent, v.Skill = specialist(c, &gated)
		v.Reason = v.message(c, &gated)
	}
	return err
}

// mode is the policy's mode, unless the client's own environment turns the gate off.
func mode(c *call.Call) table.GateMode {
	if strings.EqualFold(strings.TrimSpace(os.Getenv("DEPUTY_GATE")), "off") {
		return table.GateOff
	}
	return c.Policy.Gate.Mode
}

// exemption says why a caller may write any source, or returns "".
func exemption(c *call.Call) string {
	if c.AgentID != "" {
		return byWorker
	}
	if hasNoProject(c, func(dir string) string { return dir }) {
		return noProject
	}
	return ""
}

const (
	byWorker  = "A worker may write source."
	noProject = "A session started in the home, config or temp folder has no project."
)

// hasNoProject compares the folder in which the session started with those that are no project,
// each as resolve gives it.
func hasNoProject(c *call.Call, resolve func(string) string) bool {
	start := strings.TrimRight(c.StartDir(), `/\`)
	folder := func(dir string) string { return resolve(disk.Slashed(dir, c.Cwd)) }
	at := folder(start)
	is := func(dir string) bool {
		below, ok := disk.Below(at, folder(dir))
		return ok && below == ""
	}
	return start == "" || is(host.Home()) || is(os.TempDir()) || disk.Within(at, folder(host.ConfigDir()))
}

// Enforced reports whether the gate stops any of the main agent's source edits.
func Enforced(c *call.Call) bool { return mode(c).Stops() && len(gatedKinds(c)) > 0 }
