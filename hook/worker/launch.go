// Package worker briefs every worker at its launch, holds it to its terms and follows it to its end.
//
// The ledger serves hedging, the breaker and scopes. Where it cannot be read or written those
// stay silent, and everything else works.
package worker

import (
	"cmp"
	"strconv"
	"time"

	"deputy/hook/approval"
	"deputy/hook/brief"
	"deputy/hook/call"
	"deputy/hook/event"
	"deputy/hook/ledger"
	"deputy/hook/outcome"
	"deputy/hook/prose"
	"deputy/hook/router"
	"deputy/hook/table"
	"deputy/hook/topic"
)

// Review is all that is decided about one launch.
type Review struct {
	Worker    ledger.Worker // as the ledger will keep it
	Brief     brief.Brief
	Tier      string
	Model     string   // the model to set, or ""
	TierModel string   // the same as policy spells it
	Remarks   []string // for the parent
	Concerns  []approval.Concern
}

// Launch answers PreToolUse for the Agent tool. It never denies.
func Launch(c *call.Call) event.Reply {
	r, ok := Examine(c)
	if !ok {
		return event.Reply{}
	}
	now, session := time.Now(), ledger.Open(c.SessionID)
	earlier := session.About(now.Add(-outcome.Memory), func(earlier string) bool { return topic.Same(earlier, r.Worker.Topic) })
	r.checkHedge(c, earlier, now)
	r.Concerns = append(r.Concerns, outcome.Exhausted(earlier, &r.Worker)...)
	reply := r.Reply(c)
	if r.Worker.State = ledger.Launched; reply.Decision == event.Ask {
		r.Worker.State = ledger.Asked
	}
	r.Worker.ToolUseID = cmp.Or(c.ToolUseID, strconv.FormatInt(now.UnixNano(), 36))
	if c.Whole() && session.Record(now, &r.Worker) == nil { // without a ledger the worker is not followed
		awaitTurn(session, &r.Worker)
	}
	return reply
}

// Examine reviews a launch by itself, apart from the session's other workers. It reports false if
// the call has no brief.
func Examine(c *call.Call) (*Review, bool) {
	text, description := c.Input.Text("prompt"), c.Input.Text("description")
	if text == "" {
		return nil, false
	}
	agent := agentOf(c)
	r := &Review{Brief: brief.Read(text)}
	route := router.New(c.Set.Lexicon, c.Profile)
	task, notes := route.Brief(r.Brief.Gist(description))
	r.Worker = ledger.Worker{
		Session: c.SessionID, Turn: c.PromptID, Root: c.Root(), Transcript: c.TranscriptPath, Client: call.ClientID(),
		Type: agent.Name, Description: prose.Clip(description), Topic: topic.Of(description, r.Brief.Task),
		Shape: task.Shape, Next: nextBest(task.Ranked, agent), Silence: c.Policy.Workers.SilentMinutes,
	}
	r.Worker.Scope = scopeOf(c, r.Worker.Root, r.Brief.Scope)
	r.setCap(&c.Policy, r.setTier(c, task.Tier))
	r.extend(c, r.readings(c, text, agent, route.SkillsNamed(text), task.Skills, notes))
	r.advise(agent, task.Agents)

	rules := &c.Policy.Approval
	r.Concerns = append(approval.Actions(rules, description, r.Brief.Sentences), approval.Budget(rules, r.Worker.Cap)...)
	r.Concerns = append(r.Concerns, approval.Connections(rules, text, agent)...)
	return r, true
}

// Reply words a review for the client.
func (r *Review) Reply(c *call.Call) event.Reply {
	reply := event.Reply{Input: withModel(c.Input, r.Model)}
	for _, remark := range r.Remarks {
		reply = reply.And(event.Reply{Context: remark})
	}
	if len(r.Concerns) == 0 {
		return reply
	}
	what := prose.Show(cmp.Or(r.Worker.Description, c.Input.Text("prompt")))
	return reply.And(approval.Ask(c, what, prose.Show(r.Worker.Type), r.Concerns))
}

// advise tells the parent what it could do better next time. It changes nothing.
func (r *Review) advise(agent *table.Entry, fitting []router.Candidate) {
	switch {
	case r.Brief.Tiny:
		r.remark("this look-up is too small to be worth a worker; a Read or a search of your own is quicker.")
	case len(fitting) > 0 && isGeneralist(agent.Name):
		r.remark(fitting[0].Label() + " fits this brief better than a generalist. The launch was left as it is.")
	}
	if r.Brief.Dump {
		r.remark("this brief reads like a dump of the conversation. A worker does better with one task, the few facts it needs and what to hand back.")
	}
}

func (r *Review) remark(text string) { r.Remarks = append(r.Remarks, "deputy: "+text) }
