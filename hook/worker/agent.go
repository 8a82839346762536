package worker

import (
	"cmp"
	"slices"
	"strings"
	"unicode"

	"deputy/hook/call"
	"deputy/hook/prose"
	"deputy/hook/router"
	"deputy/hook/table"
)

func isGeneralist(name string) bool { return name == table.Generalist || name == "claude" }

// agentOf returns the agent that a launch names. Like the client, it forgives letter case and
// separators. An agent outside the catalog has nothing but its name.
func agentOf(c *call.Call) *table.Entry {
	typed := cmp.Or(c.Input.Text("subagent_type"), table.Generalist)
	entries := c.Catalog.Entries
	if i := slices.IndexFunc(entries, func(e table.Entry) bool { return e.Kind == table.Agent && e.Name == typed }); i >= 0 {
		return &entries[i]
	}
	key := loose(typed)
	for _, name := range [...]string{table.Generalist, "claude", "Explore", "Plan"} {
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
