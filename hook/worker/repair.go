package worker

import (
	"cmp"
	"strconv"
	"strings"

	"deputy/hook/call"
	"deputy/hook/ledger"
	"deputy/hook/table"
)

// The built-in cap is generous: it is for the runaway, not for the long job.
const (
	defaultCalls   = 100
	defaultMinutes = 30
)

const (
	contract    = "If you cannot finish, report what you have and what is left. A partial report is fine."
	gotchas     = "If you met pitfalls that the next worker should know of, end your report with them under the heading `## Gotchas`."
	whileItRuns = "While it runs: do not block on what the result does not need; if it goes silent, measure with `deputy workers` " +
		"rather than guess; never hedge with a second worker."
)

// setCap takes the brief's own cap, or else the tier's, the policy's and the built-in one. Only a
// number that was set in so many words gets a worker refused.
func (r *Review) setCap(policy *table.Policy, tier table.Cap) {
	r.Worker.Cap = standingCap(policy, tier)
	if r.Worker.Cap.By == ledger.ByPolicy && (!r.Brief.Capped || r.Brief.Cap.Calls > 0) {
		r.Worker.Refused = 2 * max(r.Worker.Cap.Calls, r.Brief.Cap.Calls)
	}
	if r.Brief.Capped {
		r.Worker.Cap = r.Brief.Cap
	}
	if r.Worker.Cap.By == ledger.ByBrief && r.Worker.Cap.Calls > 0 {
		r.Worker.Refused = 2 * r.Worker.Cap.Calls
	}
}

// standingCap is the cap for a brief without one.
func standingCap(policy *table.Policy, tier table.Cap) ledger.Cap {
	limit := ledger.Cap{Calls: cmp.Or(tier.Calls, policy.Workers.Cap.Calls), By: ledger.ByPolicy}
	budget := policy.Approval.Budget // what deputy adds by itself must not need a yes
	if limit.Calls == 0 {
		limit.Calls, limit.By = min(defaultCalls, cmp.Or(budget.Calls, defaultCalls)), ledger.ByDefault
	}
	limit.Minutes = cmp.Or(tier.Minutes, policy.Workers.Cap.Minutes, min(defaultMinutes, cmp.Or(budget.Minutes, defaultMinutes)))
	return limit
}

func capLine(limit ledger.Cap) string {
	return "Hard cap: " + Describe(limit) + ", whichever comes first. Then stop and report."
}

// plainTerms are the lines for a worker whose brief is not known.
func plainTerms(policy *table.Policy) []string {
	if policy.Workers.WarnOnly {
		return nil
	}
	return []string{"Unless your brief sets another: " + capLine(standingCap(policy, table.Cap{})), contract}
}

// extend sets aside what the brief lacks and tells the parent, or under warnOnly only tells.
func (r *Review) extend(c *call.Call, readings []string) {
	var lines, lacks []string
	if !r.Brief.Capped {
		lines, lacks = append(lines, capLine(r.Worker.Cap)), append(lacks, "a hard cap ("+Describe(r.Worker.Cap)+")")
	}
	if !r.Brief.Contract {
		lines, lacks = append(lines, contract), append(lacks, "a partial-report contract")
	}
	repairs := len(lines)
	lines, lacks = append(lines, gotchas), append(lacks, readings...)
	for _, reading := range readings { // last, because these differ most between launches
		lines = append(lines, "Read "+reading)
	}
	switch {
	case len(lacks) == 0:
		return
	case c.Policy.Workers.WarnOnly:
		r.remark("this brief lacks " + strings.Join(lacks, ", ") + ". It was left as it is.")
	default:
		r.remark("added to this brief: " + strings.Join(lacks, ", ") + ".")
		r.Worker.Added, r.Worker.Lines = lines, len(lines)
	}
	if repairs > 0 {
		r.Remarks = append(r.Remarks, whileItRuns)
	}
}

// Describe words a cap: "100 tool calls or 30 minutes".
func Describe(limit ledger.Cap) string {
	var parts []string
	add := func(n int, one, many string) {
		if n == 1 {
			parts = append(parts, "1 "+one)
		} else if n > 0 {
			parts = append(parts, strconv.Itoa(n)+" "+many)
		}
	}
	add(limit.Calls, "tool call", "tool calls")
	switch limit.Of {
	case ledger.Any:
		add(limit.Count, "step", "steps")
	case ledger.Search, ledger.Fetch:
		add(limit.Count, string(limit.Of), string(limit.Of)+"es")
	default:
		add(limit.Count, string(limit.Of), string(limit.Of)+"s")
	}
	add(limit.Minutes, "minute", "minutes")
	return strings.Join(parts, " or ")
}
