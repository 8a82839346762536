package compiler

import (
	"fmt"
	"slices"

	"deputy/hook/table"
	"deputy/sources/diag"
	"deputy/sources/lexicon"
	"deputy/sources/policy"
)

// builtinAgents have no files and are never hinted, but a tier or a check may name them.
var builtinAgents = []string{"general-purpose", "claude", "Explore", "Plan", "statusline-setup", "fork"}

// checkMentions reports the agents and shapes in the policy's settings that match nothing.
func (r *roster) checkMentions(mentions []policy.Mention, shapes []lexicon.Shape) {
	agents := slices.Clone(builtinAgents)
	for _, e := range r.entries {
		if e.Kind == table.Agent {
			agents = append(agents, e.Name)
		}
	}
	for _, m := range mentions {
		if m.Use == policy.TaskShape {
			r.knownShape(m.Text, shapes, m.Path, m.Line)
		} else if !slices.ContainsFunc(agents, func(agent string) bool { return table.NamesAgent(m.Text, agent) }) {
			r.problems = append(r.problems, diag.Problem{
				Path: m.Path, Line: m.Line, Cause: fmt.Sprintf("%q names no installed agent", m.Text), Fix: diag.Nearest(m.Text, agents),
			})
		}
	}
}
