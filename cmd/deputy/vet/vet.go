// Package vet finds what compiles but will route badly.
package vet

import (
	"fmt"
	"slices"
	"strings"

	"deputy/compiler/fields"
	"deputy/hook/router"
	"deputy/hook/table"
	"deputy/sources/catalog"
	"deputy/sources/diag"
)

// Kind sorts findings.
type Kind string

// The kinds of finding.
const (
	Policy      Kind = "policy"      // a name in deputy.md that matches nothing
	Frontmatter Kind = "frontmatter" // a file that loads only in part
	Unreachable Kind = "unreachable"
	Twins       Kind = "twins"
	Listing     Kind = "listing"
)

// Finding is one problem of one kind.
type Finding struct {
	Kind  Kind     `json:"kind"`
	Names []string `json:"names,omitempty"`
	diag.Problem
}

// Tag turns problems into findings.
func Tag(kind Kind, problems []diag.Problem) []Finding {
	findings := make([]Finding, len(problems))
	for i, p := range problems {
		findings[i] = Finding{Kind: kind, Problem: p}
	}
	return findings
}

// twinShare is the share of an entry's score that another must reach, on the entry's own description.
const twinShare = 0.4

// Routing asks the router about each entry in the entry's own words. An entry that does not come
// up even then is out of reach, and two that each come up for the other's words are twins.
// Found and the profile's entries are in the same order.
func Routing(found []catalog.Entry, lexicon *table.Lexicon, profile *table.Profile) []Finding {
	r := router.New(lexicon, profile)
	entries := profile.Catalog.Entries
	rivals := map[*table.Entry][]*table.Entry{}
	var findings []Finding
	for id := range entries {
		e := &entries[id]
		if e.Copy || e.Muted {
			continue
		}
		words, _ := fields.Positive(found[id].Description + " " + found[id].WhenToUse)
		if strings.TrimSpace(words) == "" {
			words = found[id].Body
		}
		k := r.Rank(words)
		rivals[e] = near(k.Candidates, e)
		if !reached(r, e, k, words) {
			findings = append(findings, Finding{Unreachable, []string{e.Name}, diag.Problem{
				Path:  found[id].Path,
				Cause: e.Name + " is not hinted even for a prompt in its own words",
				Fix:   "describe it in words that set it apart, or give it example prompts in deputy.md",
			}})
		}
	}
	ordered := inRubric(profile.Catalog)
	for id := range entries {
		e := &entries[id]
		for _, twin := range rivals[e] {
			if e.Name < twin.Name && slices.Contains(rivals[twin], e) && !ordered[e] && !ordered[twin] {
				findings = append(findings, Finding{Twins, []string{e.Name, twin.Name}, diag.Problem{
					Path:  found[id].Path,
					Cause: fmt.Sprintf("%s and %s answer to the same words", e.Name, twin.Name),
					Fix:   "add a rubric row to deputy.md that orders them, or mute one",
				}})
			}
		}
	}
	return findings
}

// reached tries the entry's description, then its name with the start of that.
func reached(r *router.Router, e *table.Entry, k router.Ranking, words string) bool {
	named := func(c router.Candidate) bool { return c.Entry == e }
	if slices.ContainsFunc(router.Picks(k.Candidates), named) {
		return true
	}
	return slices.ContainsFunc(router.Picks(r.Rank(e.Name+" "+words[:min(len(words), 120)]).Candidates), named)
}

// near returns the entries of e's kind that share a good part of the words that e does.
func near(candidates []router.Candidate, e *table.Entry) []*table.Entry {
	own := slices.IndexFunc(candidates, func(c router.Candidate) bool { return c.Entry == e })
	var rivals []*table.Entry
	for i, c := range candidates {
		if own >= 0 && i != own && (c.Kind == table.Agent) == (e.Kind == table.Agent) && c.Words >= twinShare*candidates[own].Words {
			rivals = append(rivals, c.Entry)
		}
	}
	return rivals
}

func inRubric(c *table.Catalog) map[*table.Entry]bool {
	named := map[*table.Entry]bool{}
	for _, row := range c.Rows {
		for _, id := range slices.Concat(row.Steps...) {
			named[&c.Entries[id]] = true
		}
	}
	return named
}
