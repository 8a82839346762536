package vet

import (
	"fmt"
	"unicode/utf8"

	"deputy/hook/table"
	"deputy/sources/catalog"
	"deputy/sources/diag"
)

// The client's limits on its listing of skills and commands, in characters. Agents have none.
const (
	// DefaultBudget holds with a context of a million tokens; with 200,000 it is 8,000.
	DefaultBudget = 30000
	maxListed     = 1536 // one entry's text is cut here
)

// ClientListing reports the descriptions that the model will not see in the client's own listing.
// Over budget, the client keeps every name and drops whole descriptions, mostly from the end. Its
// bundled skills and the user's habits shift the line, so the names near it are an estimate.
func ClientListing(found []catalog.Entry, budget int) []Finding {
	var findings []Finding
	add := func(e catalog.Entry, cause, fix string) {
		findings = append(findings, Finding{Listing, []string{e.Name}, diag.Problem{Path: e.Path, Cause: e.Name + cause, Fix: fix}})
	}
	left := budget
	for _, e := range found {
		if e.Kind != table.Agent && e.Listed {
			left -= utf8.RuneCountInString("- " + e.Name + "\n")
		}
	}
	for _, e := range found {
		size := utf8.RuneCountInString(e.Description + e.WhenToUse)
		switch cost := len(": ") + min(size, maxListed); {
		case e.Kind == table.Agent:
		case !e.Listed && e.Description == "":
			add(e, " has no usable description, so the client does not list it", "add one to its frontmatter")
		case !e.Listed:
		case cost > left:
			add(e, fmt.Sprintf(" is likely listed by name alone: the listing is over its budget of %d characters", budget),
				"shorten descriptions, disable plugins, or raise skillListingBudgetFraction")
		default:
			if left -= cost; size > maxListed {
				add(e, fmt.Sprintf(" has a description of %d characters, which the client cuts at %d", size, maxListed), "shorten it")
			}
		}
	}
	return findings
}
