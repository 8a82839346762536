package catalog

import (
	"slices"
	"strings"
	"unicode"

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
		start, depth := 0, 0
		for i, r := range item + "," {
			switch {
			case r == '(':
				depth++
			case r == ')':
				depth--
			case depth <= 0 && r <= unicode.MaxASCII && (r == ',' || unicode.IsSpace(r)):
				if word := strings.Trim(item[start:i], `[]"'`); word != "" {
					found = append(found, word)
				}
				start = i + 1
			}
		}
	}
	return found
}
