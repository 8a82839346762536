package worker

import (
	"cmp"
	"slices"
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
	contract = "If you cannot finish, report what you have and what is left. A partial report is fine."
	gotchas  = "If you met pitfalls that the next worker should know of, end your report with them under the heading `## Gotchas`."
	waiting  = "While it runs: do not block on what the result does not need; if it goes silent, measure with `deputy workers` " +
		"rather than guess; never hedge with a second worker."
)

// setCap takes the brief's own cap, or else the tier's, the policy's and the built-in one.
func (r *Review) setCap(policy *table.Policy, tier table.Cap) {
	if r.Brief.Capped {
		r.Worker.Cap = r.Brief.Cap
		r.Worker.Cap.By = ledger.ByBrief
		return
	}
	limit := ledger.Cap{Calls: cmp.Or(tier.Calls, policy.Workers.Cap.Calls), By: ledger.ByPolicy}
	budget := policy.Approval.Budget // what deputy adds by itself must not need a yes
	if limit.Calls == 0 {
		limit.Calls, limit.By = min(defaultCalls, cmp.Or(budget.Calls, defaultCalls)), ledger.ByDefault
	}
	limit.Minutes = cmp.Or(tier.Minutes, policy.Workers.Cap.Minutes, min(defaultMinutes, cmp.Or(budget.Minutes, defaultMinutes)))
	r.Worker.Cap = limit
}

// extend adds what the brief lacks and tells the parent, or under warnOnly only tells.
func (r *Review) extend(c *call.Call, whole string, readings []string) {
	var lines, lacks []string
	add := func(line, name string) {
		if !strings.Contains(whole, line) {
			lines, lacks = append(lines, line), append(lacks, name)
		}
	}
	if !r.Brief.Capped {
		limit := Describe(r.Worker.Cap)
		add("Hard cap: "+limit+", whichever comes first. Then stop and report.", "a hard cap ("+limit+")")
	}
	if !r.Brief.Contract {
		add(contract, "a partial-report contract")
	}
	repairs := len(lines)
	for _, reading := range readings {
		add("Read "+reading, reading)
	}
	switch {
	case len(lines) == 0:
		return
	case c.Policy.Workers.WarnOnly:
		r.remark("this brief lacks " + strings.Join(lacks, ", ") + ". It was left as it is.")
	default:
		r.remark("added to this brief: " + strings.Join(lacks, ", ") + ".")
		add(gotchas, "")
		r.Added = slices.Clip(lines)
	}
	if repairs > 0 {
		r.Remarks = append(r.Remarks, waiting)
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
