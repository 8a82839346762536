// Package approval decides which delegations need the person's yes, and words the question.
package approval

import (
	"os"
	"slices"
	"strconv"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"deputy/hook/call"
	"deputy/hook/event"
	"deputy/hook/ledger"
	"deputy/hook/outward"
	"deputy/hook/prose"
	"deputy/hook/table"
)

// Concern is one reason to ask.
type Concern struct {
	Why    string `json:"why"`
	Policy bool   `json:"policy"` // the user wrote the rule, so it holds in every mode
}

// Attended reports whether somebody is there to answer. Where nobody is, a question acts as a denial.
func Attended(c *call.Call) bool {
	if c.PermissionMode == "bypassPermissions" || c.PermissionMode == "dontAsk" {
		return false
	}
	if attended := os.Getenv("CLAUDE_CODE_SESSION_ATTENDED"); attended != "" {
		return attended != "0"
	}
	return !strings.HasPrefix(os.Getenv("CLAUDE_CODE_ENTRYPOINT"), "sdk-") // older clients say no more
}

// Ask puts a delegation to the person with a card. If nobody is there and only built-in rules
// object, it warns the parent instead.
func Ask(c *call.Call, what, who string, concerns []Concern) event.Reply {
	if len(concerns) == 0 {
		return event.Reply{}
	}
	reasons, asks := make([]string, len(concerns)), Attended(c)
	for i, concern := range concerns {
		reasons[i], asks = concern.Why, asks || concern.Policy
	}
	why := strings.Join(reasons, "; ")
	if !asks {
		return event.Reply{Context: "deputy: this launch would need the user's yes, but nobody is asked in this mode: " + why + ". Stop the worker if the user did not want that."}
	}
	return event.Reply{Decision: event.Ask, Reason: "deputy: this delegation needs your yes.\nWhat: " + what + "\nWho: " + who + "\nWhy: " + why + "."}
}

// Actions returns a concern for each outward action that policy has not approved beforehand.
func Actions(policy *table.Approval, description string, task []prose.Sentence) []Concern {
	var concerns []Concern
	for _, action := range outward.Find(description, task) {
		if !slices.Contains(policy.Preapproved, action.Kind) {
			why := "it will " + action.Kind + " something, which is visible outside (" + prose.Show(action.Words.String()) + ")"
			concerns = append(concerns, Concern{why, slices.Contains(policy.Always, action.Kind)})
		}
	}
	return concerns
}

// Budget returns a concern for each part of a cap that is above the budget for one task.
func Budget(policy *table.Approval, limit ledger.Cap) []Concern {
	var concerns []Concern
	check := func(given, budget int, unit string) {
		if budget > 0 && given > budget {
			why := "its cap of " + strconv.Itoa(given) + " " + unit + " is above the budget of " + strconv.Itoa(budget) + " in deputy.md"
			concerns = append(concerns, Concern{why, true})
		}
	}
	check(max(limit.Calls, limit.Count), policy.Budget.Calls, "calls")
	check(limit.Minutes, policy.Budget.Minutes, "minutes")
	return concerns
}

// Connections returns a concern for each server that the brief or the agent names and policy does not.
func Connections(policy *table.Approval, brief string, agent *table.Entry) []Concern {
	if !policy.LimitConnections {
		return nil
	}
	var concerns []Concern
	for _, server := range slices.Concat(agent.Servers, outward.Connections(brief)) {
		concern := Concern{"it needs the connection " + prose.Show(strings.ToLower(server)) + ", which deputy.md does not authorise", true}
		if !slices.ContainsFunc(policy.Connections, func(glob string) bool { return names(glob, server) }) && !slices.Contains(concerns, concern) {
			concerns = append(concerns, concern)
		}
	}
	return concerns
}

// names reports whether a glob names a server. The client turns the marks in a server's name into
// underscores in the names of its tools, so marks and letter case do not count.
func names(glob, server string) bool {
	fold := func(r rune) rune {
		if strings.ContainsRune(" .:-", r) {
			return '_'
		}
		return r
	}
	return doublestar.MatchUnvalidated(strings.Map(fold, strings.ToLower(glob)), strings.Map(fold, strings.ToLower(server)))
}
