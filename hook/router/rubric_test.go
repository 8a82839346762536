package router_test

import (
	"slices"
	"strings"
	"testing"

	"deputy/cmd/deputy/eval"
	"deputy/sources/catalog"
	"deputy/sources/lexicon"
	"deputy/sources/policy"
)

func TestBuiltinRows(t *testing.T) {
	var entries []catalog.Entry
	for _, name := range strings.Fields(`web-motion-design ui-design:interaction-design frontend-design:frontend-design ui-design:ui-designer
		a:frontend-developer application-performance:application-performance-frontend-developer ui-design:design-system-architect brand-style
		elevated-landing-pages ada-audit accessibility-auditor ada-remediate accessibility-compliance:ui-visual-validator`) {
		entries = append(entries, agent(name, "Works on web interfaces."))
	}
	d := openEntries(t, entries)
	d.expect(t, map[string]string{
		"animate the hero on scroll":                                               "web-motion-design",
		"add a springy hover animation to the cards":                               "web-motion-design",
		"the menu closes when the mouse moves to the submenu, fix the hover logic": "ui-design:interaction-design",
		"this looks generic":                                                       "frontend-design:frontend-design",
		"design a date picker component":                                           "ui-design:ui-designer",
		"implement the settings page in react":                                     "application-performance:application-performance-frontend-developer",
		"set up design tokens and a dark theme":                                    "ui-design:design-system-architect",
		"apply our brand colours and logo to the app":                              "brand-style",
		"build a marketing landing page for the launch":                            "elevated-landing-pages",
		"find the wcag violations on the checkout page":                            "ada-audit accessibility-auditor",
		"fix the accessibility violations from the audit":                          "ada-remediate",
		"check this screenshot against the design":                                 "accessibility-compliance:ui-visual-validator",
	})
	const want = "ada-audit [Agent tool], then accessibility-auditor [Agent tool] (finding violations, not fixing them)"
	if hint := d.hint("find the wcag violations on the checkout page"); !strings.Contains(hint, want) {
		t.Errorf("got %q", hint)
	}
}

func TestBuiltinRowsNameRealShapes(t *testing.T) {
	rubric, err := policy.Parse("rubric.md", lexicon.Rubric)
	if err != nil || len(rubric.Rows) != 20 {
		t.Fatal(err, len(rubric.Rows))
	}
	for _, row := range rubric.Rows {
		if !slices.ContainsFunc(lexicon.Shapes(), func(s lexicon.Shape) bool { return s.Name == row.Shape }) {
			t.Errorf("no shape %s", row.Shape)
		}
	}
}

func TestARowWithoutVehiclesFallsBackToTheBinding(t *testing.T) {
	openEntries(t, []catalog.Entry{agent("animator", "Web animation and motion design."), agent("dba", "Tunes databases.")}).
		expect(t, map[string]string{"cards should fade in as you scroll": "animator"})
}

const ownPolicy = `---
router:
  mute: [code-rev*]
---
| Shape | Vehicles | Reason |
|---|---|---|
| motion-animation | frontend-developer | we animate in code |
| slow-queries | debugger, then database-engineer | measure first |
| month-end | data-analyst | knows the books |

| Shape | Says | About |
|---|---|---|
| month-end | close the books; month end reconciliation | |
| blurbs | spruce up the blurb; the blurb is dull | copywriter who writes marketing copy |

| Prompt | Specialist |
|---|---|
| wake up the pigeon | devops-engineer |
| run the usual security audit | none |
`

func TestTheUsersOwnPolicy(t *testing.T) {
	d := open(t, map[string]string{"deputy.md": ownPolicy}, starter)
	d.expect(t, map[string]string{
		"cards should fade in as you scroll":            "frontend-developer",
		"the orders query takes 40 seconds on postgres": "debugger database-engineer",
		"close the books":                               "data-analyst",
		"time to close the books for march":             "data-analyst",
		"please spruce up the blurb":                    "copywriter",
		"wake up the pigeon":                            "devops-engineer",
		"can you wake the pigeon again":                 "devops-engineer",
		"run the usual security audit":                  "",
		"is the upload form open to sql injection":      "security-auditor",
		"close the ticket":                              "",
		"wake me up when it is done":                    "",
	})
	if hint := d.hint("review the changes in this branch"); strings.Contains(hint, "code-reviewer") {
		t.Errorf("a muted entry was named: %q", hint)
	}
}

func TestTalk(t *testing.T) {
	var hints []int
	for _, talk := range []string{"off", "quiet", "normal", "eager"} {
		d, n := open(t, map[string]string{"deputy.md": "---\nrouter: {talk: " + talk + "}\n---\n"}, starter), 0
		for _, prompt := range lexicon.Requests()[:300] {
			if d.hint(prompt) != "" {
				n++
			}
		}
		hints = append(hints, n)
	}
	if hints[0] != 0 || !slices.IsSorted(hints) || len(slices.Compact(hints)) != 4 {
		t.Errorf("hints by level: %v", hints)
	}
}

func TestManyExamplesDoNotMakeTheRouterNoisy(t *testing.T) {
	rows := "| Prompt | Specialist |\n|---|---|\n"
	for i, s := range lexicon.Shapes() {
		for _, prompt := range s.Says[:3] {
			rows += "| " + strings.ReplaceAll(prompt, "|", " ") + " | " + []string{"debugger", "researcher", "copywriter"}[i%3] + " |\n"
		}
	}
	if rate := eval.Run(open(t, map[string]string{"deputy.md": rows}, starter).Router, tempting(t)).FalseHints; rate.Percent() > 5 {
		t.Errorf("%s hinted", rate)
	}
}
