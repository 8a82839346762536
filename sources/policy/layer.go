package policy

import (
	"fmt"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"deputy/hook/event"
	"deputy/hook/table"
	"deputy/sources/diag"
)

// layer lays one file over a policy. Every change that needs trust asks permits first.
type layer struct {
	*Policy
	Options
	path    string
	line    int    // of the setting being applied
	project string // the checkout that the file came with; "" for the user's own
	trusted bool
	wants   []Want

	// What held before this file.
	hadModels   bool
	hadTier     map[string]string // by glob of agents
	hadApproval table.Approval
}

func (l *layer) apply(file *File) {
	l.path, l.hadApproval, l.hadTier = file.Path, l.Table.Approval, map[string]string{}
	for _, tier := range l.Table.Tiers {
		l.hadModels = l.hadModels || tier.Model != ""
		for _, glob := range tier.Agents {
			l.hadTier[glob] = tier.Name
		}
	}
	for _, setting := range file.settings {
		l.line = setting.line
		setting.apply(l)
	}
	l.addRows(file.Rows)
	l.addShapes(file.Shapes)
	l.Examples = append(l.Examples, file.Examples...)
	l.addHouseRules(file.HouseRules)
}

// addHouseRules refuses those that the client would cut, and keeps the earlier ones.
func (l *layer) addHouseRules(text string) {
	all := strings.TrimSpace(l.Table.HouseRules + "\n\n" + text)
	if over := event.Length(table.HouseRulesLead+all) - event.MaxContext; over > 0 {
		l.Faults = append(l.Faults, diag.Problem{
			Path: l.path, Cause: fmt.Sprintf("its house rules are refused: they go %d past Claude Code's limit of 10,000 characters", over),
			Fix: "shorten them, or move them to CLAUDE.md",
		})
		return
	}
	l.Table.HouseRules = all
}

// permits reports whether the file may do what only a trusted one may.
func (l *layer) permits(action string) bool {
	if l.project == "" {
		return true
	}
	l.wants = append(l.wants, Want{Line: l.line, Action: action})
	if !l.trusted {
		l.notice("not trusted to "+action, TrustFix)
	}
	return l.trusted
}

func (l *layer) notice(cause, fix string) {
	l.Notices = append(l.Notices, diag.Problem{Path: l.path, Line: l.line, Cause: cause, Fix: fix})
}

// addRows replaces the rows of earlier files that have the same shape.
func (l *layer) addRows(rows []Row) {
	earlierTier, replaced := map[string]string{}, map[string]bool{}
	for _, row := range l.Rows {
		earlierTier[row.Shape] = row.Tier
	}
	for _, row := range rows {
		replaced[row.Shape] = true
	}
	l.Rows = slices.DeleteFunc(l.Rows, func(row Row) bool { return replaced[row.Shape] })
	for _, row := range rows {
		l.line, row.Untrusted = row.Line, l.project != "" && !l.trusted
		if before := earlierTier[row.Shape]; row.Tier != before && l.hadModels &&
			!l.permits(fmt.Sprintf("change the tier, and so the model, of the shape %q", row.Shape)) {
			row.Tier = before
		}
		l.Rows = append(l.Rows, row)
	}
}

// addShapes joins the rows that describe one shape.
func (l *layer) addShapes(shapes []Shape) {
	position := map[string]int{}
	for i, shape := range l.Shapes {
		position[shape.Name] = i
	}
	for _, shape := range shapes {
		i, ok := position[shape.Name]
		if !ok {
			position[shape.Name] = len(l.Shapes)
			l.Shapes = append(l.Shapes, shape)
			continue
		}
		l.Shapes[i].Says = append(l.Shapes[i].Says, shape.Says...)
		if shape.About != "" {
			l.Shapes[i].About = shape.About
		}
	}
}

func (l *layer) tier(name string) *table.Tier {
	i := slices.IndexFunc(l.Table.Tiers, func(tier table.Tier) bool { return tier.Name == name })
	if i < 0 {
		i = len(l.Table.Tiers)
		l.Table.Tiers = append(l.Table.Tiers, table.Tier{Name: name})
	}
	return &l.Table.Tiers[i]
}

// assignTier moves a glob of agents to a tier.
func (l *layer) assignTier(name, glob string) {
	if l.hadModels && !l.permits(fmt.Sprintf("run the agents %q on the %s tier's model", glob, name)) {
		return
	}
	if before, ok := l.hadTier[glob]; ok {
		l.tier(before).Agents = without(l.tier(before).Agents, glob)
	}
	tier := l.tier(name)
	tier.Agents = append(tier.Agents, glob)
}

func (l *layer) preapprove(action string) {
	approval := &l.Table.Approval
	if !slices.Contains(approval.Preapproved, action) && l.permits(fmt.Sprintf("let workers %s without asking", action)) {
		approval.Preapproved, approval.Always = append(approval.Preapproved, action), without(approval.Always, action)
	}
}

func (l *layer) alwaysAsk(action string) {
	approval := &l.Table.Approval
	approval.Always, approval.Preapproved = append(without(approval.Always, action), action), without(approval.Preapproved, action)
}

func (l *layer) setBudget(budget *int, n int, unit string) {
	if *budget == 0 || n <= *budget || l.permits(fmt.Sprintf("raise the budget from %d to %d %s", *budget, n, unit)) {
		*budget = n
	}
}

// authorise adds a connection. A first list only restricts, so it needs no trust.
func (l *layer) authorise(glob string) {
	covers := func(have string) bool {
		return have == glob || !strings.ContainsAny(glob, `*?[{\`) && doublestar.MatchUnvalidated(have, glob)
	}
	if slices.ContainsFunc(l.hadApproval.Connections, covers) {
		return
	}
	if !l.hadApproval.LimitConnections || l.permits(fmt.Sprintf("authorise the connection %q", glob)) {
		l.Table.Approval.Connections = append(l.Table.Approval.Connections, glob)
	}
}

func without(list []string, item string) []string {
	return slices.DeleteFunc(list, func(have string) bool { return have == item })
}
