package worker

import (
	"cmp"
	"slices"
	"strings"
	"unicode"

	"github.com/bmatcuk/doublestar/v4"

	"deputy/hook/call"
	"deputy/hook/prose"
	"deputy/hook/router"
	"deputy/hook/table"
)

const generalist = "general-purpose"

func isGeneralist(name string) bool { return name == generalist || name == "claude" }

// agentOf returns the agent that a launch names. Like the client, it forgives letter case and
// separators. An agent outside the catalog has nothing but its name.
func agentOf(c *call.Call) *table.Entry {
	typed := cmp.Or(c.Input.Text("subagent_type"), generalist)
	entries := c.Catalog.Entries
	if i := slices.IndexFunc(entries, func(e table.Entry) bool { return e.Kind == table.Agent && e.Name == typed }); i >= 0 {
		return &entries[i]
	}
	key := loose(typed)
	for _, name := range [...]string{generalist, "claude", "Explore", "Plan"} {
		if loose(name) == key {
			return &table.Entry{Name: name}
		}
	}
	if i := slices.IndexFunc(entries, func(e table.Entry) bool { return e.Kind == table.Agent && loose(e.Name) == key }); i >= 0 {
		return &entries[i]
	}
	return &table.Entry{Name: prose.Clip(typed)}
}

func loose(name string) string {
	return strings.Map(func(r rune) rune {
		if r == '-' || r == '_' || r == ' ' {
			return -1
		}
		return unicode.ToLower(r)
	}, name)
}

// nextBest returns the agents to turn to if this one fails.
func nextBest(ranked []router.Candidate, agent *table.Entry) []string {
	const most = 3
	var names []string
	for _, candidate := range ranked {
		if candidate.Kind == table.Agent && candidate.Name != agent.Name && len(names) < most {
			names = append(names, candidate.Name)
		}
	}
	return names
}

// setTier picks the tier and its model, and returns its cap. The brief's own line comes first,
// then the rubric, then the agent's name, and last the tier called "default".
func (r *Review) setTier(c *call.Call, byRubric string) table.Cap {
	tiers := c.Policy.Tiers
	if len(tiers) == 0 {
		return table.Cap{}
	}
	r.Tier = cmp.Or(r.Brief.Tier, byRubric, tierOfAgent(tiers, r.Worker.Type), "default")
	i := slices.IndexFunc(tiers, func(t table.Tier) bool { return t.Name == r.Tier })
	if i < 0 {
		return table.Cap{}
	}
	if c.Input.Text("model") == "" && r.Worker.Type != "fork" { // a fork runs on its parent's model
		r.setModel(tiers[i].Model)
	}
	return tiers[i].Cap
}

// setModel names a model by its family. The Agent tool takes nothing else, and would refuse the launch.
func (r *Review) setModel(model string) {
	for _, family := range [...]string{"haiku", "sonnet", "opus", "fable"} {
		if strings.Contains(strings.ToLower(model), family) {
			r.Model = family
			return
		}
	}
	if model != "" && model != "inherit" {
		r.remark("the " + r.Tier + " tier's model " + prose.Show(model) + " is not one that the Agent tool takes, so the model was left as it is.")
	}
}

// tierOfAgent lets an agent's exact name win over a glob.
func tierOfAgent(tiers []table.Tier, agent string) (name string) {
	for _, tier := range tiers {
		if slices.Contains(tier.Agents, agent) {
			return tier.Name
		}
		if name == "" && slices.ContainsFunc(tier.Agents, func(glob string) bool { return doublestar.MatchUnvalidated(glob, agent) }) {
			name = tier.Name
		}
	}
	return name
}
