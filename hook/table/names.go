package table

import (
	"strconv"
	"strings"
	"unicode"

	"github.com/bmatcuk/doublestar/v4"
)

// Inert returns a name or a path for one of deputy's messages. A cloned project chooses these, so
// one that could read as a sentence is quoted. It may have the given number of spaces.
func Inert(text string, spaces int) string {
	odd := func(r rune) bool {
		return !unicode.IsLetter(r) && !unicode.IsDigit(r) && !strings.ContainsRune(` /\._-:@+#*~`, r)
	}
	if strings.Count(text, " ") > spaces || strings.Contains(text, ". ") || strings.Contains(text, ": ") || strings.ContainsFunc(text, odd) {
		return strconv.Quote(text)
	}
	return text
}

// Generalist is the client's own agent, which needs no installing.
const Generalist = "general-purpose"

// ToolRules splits a list of the client's tool rules at the commas and spaces outside parentheses.
func ToolRules(list string) []string {
	var rules []string
	start, depth := 0, 0
	for i, r := range list + "," {
		switch {
		case r == '(':
			depth++
		case r == ')':
			depth--
		case depth <= 0 && r <= unicode.MaxASCII && (r == ',' || unicode.IsSpace(r)):
			if rule := strings.Trim(list[start:i], `[]"'`); rule != "" {
				rules = append(rules, rule)
			}
			start = i + 1
		}
	}
	return rules
}

// Covers reports whether one of the client's tool rules, such as "Agent" or "Task(x, y)", is about
// launching an agent.
func Covers(rule, agent string) bool {
	tool, targets, _ := strings.Cut(strings.TrimSuffix(rule, ")"), "(")
	if !doublestar.MatchUnvalidated(tool, "Agent") && tool != "Task" {
		return false
	}
	for target := range strings.SplitSeq(targets, ",") {
		if target = strings.TrimSpace(target); target == "" || target == "*" || target == agent {
			return true
		}
	}
	return false
}

// NamesAgent reports whether a name or glob in a policy stands for an agent, whatever its letter
// case and with or without its plugin.
func NamesAgent(glob, agent string) bool {
	glob, agent = strings.ToLower(glob), strings.ToLower(agent)
	return doublestar.MatchUnvalidated(glob, agent) || doublestar.MatchUnvalidated(glob, agent[strings.LastIndexByte(agent, ':')+1:])
}
