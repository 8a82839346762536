package catalog

import (
	"slices"
	"strings"

	"deputy/hook/table"
	"deputy/sources/front"
)

// canWrite reports whether an agent has Write or Edit. A shell alone does not count: reviewers
// get one to run tests.
func canWrite(agent front.Fields) bool {
	allowed, refused := words(agent, "tools"), words(agent, "disallowedTools")
	everything := agent["tools"] == nil || slices.Contains(allowed, "*")
	return agent.Text("permissionMode") != "plan" && slices.ContainsFunc([]string{"Write", "Edit"}, func(tool string) bool {
		granted := slices.ContainsFunc(allowed, func(rule string) bool { return rule == tool || strings.HasPrefix(rule, tool+"(") })
		return (everything || granted) && !slices.Contains(refused, tool)
	})
}

// launches returns the rule by which an agent may launch others: "" for all, and "none" for none.
func launches(agent front.Fields) string {
	allowed := words(agent, "tools")
	isLaunch := func(rule string) bool {
		tool, _, _ := strings.Cut(rule, "(")
		return tool == "Agent" || tool == "Task"
	}
	at := slices.IndexFunc(allowed, isLaunch)
	switch refused := words(agent, "disallowedTools"); {
	case slices.Contains(refused, "Agent"), slices.Contains(refused, "Task"):
	case agent["tools"] == nil, slices.Contains(allowed, "*"):
		return ""
	case at >= 0:
		return allowed[at]
	}
	return "none"
}

// servers returns the MCP servers that an agent names, sorted.
func servers(agent front.Fields) []string {
	names := words(agent, "mcpServers")
	for _, tool := range words(agent, "tools") {
		if rest, ok := strings.CutPrefix(tool, "mcp__"); ok {
			server, _, _ := strings.Cut(rest, "__")
			names = append(names, server)
		}
	}
	slices.Sort(names)
	return slices.Compact(names)
}

// words splits a value, or each item of a list, at the commas and spaces outside parentheses.
func words(fields front.Fields, key string) []string {
	var found []string
	for _, item := range fields.Items(key) {
		found = append(found, table.ToolRules(item)...)
	}
	return found
}
