package router_test

import (
	"fmt"
	"strings"
	"testing"

	"deputy/hook/router"
	"deputy/sources/catalog"
)

// steps returns a prompt's plan as each specialist with the steps that it waits for.
func (d desk) steps(prompt string) string {
	var steps []string
	for _, step := range d.Route(prompt).Plan {
		steps = append(steps, fmt.Sprint(step.Entry.Name, step.Needs))
	}
	return strings.Join(steps, " ")
}

func TestPlans(t *testing.T) {
	d := open(t, nil, starter)
	for prompt, want := range map[string]string{
		"research competitors, draft the landing page copy, build the react page, then deploy it":            "researcher[] copywriter[0] frontend-developer[1] devops-engineer[2]",
		"tune the slow postgres query, and meanwhile fix the css of the navbar":                              "database-engineer[] frontend-developer[]",
		"before you deploy to kubernetes, do a security audit of the login code":                             "security-auditor[] devops-engineer[0]",
		"1. build the rest api for orders\n2. write unit tests for it\n3. write the documentation":           "backend-developer[] test-engineer[0] technical-writer[0]",
		"design the postgres schema and the android screen in parallel, then review the code":                "database-engineer[] mobile-developer[] code-reviewer[0 1]",
		"tune the slow postgres query, plus playwright end to end tests for the login page":                  "database-engineer[] browser-testing[]",
		"design the postgres schema, then build the rest api on it, and write marketing copy for the launch": "database-engineer[] backend-developer[0] copywriter[]",
		"review PR 412 and then deploy it to staging":                                                        "code-reviewer[] devops-engineer[0]",
		"find why the export crashes and fix it, then write unit tests for the exporter":                     "debugger[] test-engineer[0]",
	} {
		if got := d.steps(prompt); got != want {
			t.Errorf("%q is planned as %q, want %q", prompt, got, want)
		}
	}
}

func TestOneJobIsNoPlan(t *testing.T) {
	d := open(t, nil, starter)
	for _, prompt := range []string{
		"write unit tests for the cart and add unit tests for the checkout",
		"tune the slow postgres query and add an index",
		"Design a Postgres schema with indexes and foreign keys for invoices. Name the tables in the plural. Add a timestamp.",
		"set up a github actions workflow that lints, tests, builds and deploys",
	} {
		if decision := d.Route(prompt); decision.Plan != nil || decision.Picks == nil {
			t.Errorf("%q is planned as %q with %d picks, want one job's picks", prompt, d.steps(prompt), len(decision.Picks))
		}
	}
}

func TestARefusedSpecialistTakesNoStep(t *testing.T) {
	got := open(t, nil, starter).steps("tune the slow postgres query, then write unit tests for it. Don't use test-engineer.")
	if !strings.HasPrefix(got, "database-engineer[] ") || strings.Contains(got, "test-engineer") {
		t.Errorf("the plan is %q", got)
	}
}

func TestPlanHints(t *testing.T) {
	d := open(t, nil, starter)
	for prompt, want := range map[string]string{
		"tune the slow postgres query, and meanwhile fix the css of the navbar": "deputy: This is 2 jobs: " +
			"1. tune the slow postgres: database-engineer [Agent tool]; 2. fix the css of: frontend-developer [Agent tool]. " +
			"1+2 can run in parallel, writers each in their own worktree.",
		"do a security audit of the login code, and meanwhile tune the slow postgres query": "deputy: This is 2 jobs: " +
			"1. do a security audit: security-auditor [Agent tool]; 2. tune the slow postgres: database-engineer [Agent tool]. " +
			"1+2 can run in parallel.",
		"tune the slow postgres query, then alphabetize the guest list": "deputy: This is 2 jobs: " +
			"1. tune the slow postgres: database-engineer [Agent tool]; 2. alphabetize the guest list: general-purpose [Agent tool] after 1. " +
			`"After" means its brief needs that output.`,
	} {
		if got := d.hint(prompt); got != want {
			t.Errorf("%q is hinted as\n%s\nwant\n%s", prompt, got, want)
		}
	}
}

// sixJobs returns the hint for a prompt with six jobs, whose specialists are in each of the plugins.
func sixJobs(t *testing.T, plugins ...string) string {
	t.Helper()
	var entries []catalog.Entry
	for _, plugin := range plugins {
		for _, e := range []catalog.Entry{
			agent(plugin+":database-architect", "Designs Postgres database schemas."),
			agent(plugin+":backend-developer", "Builds REST APIs and their endpoints."),
			agent(plugin+":frontend-developer", "Builds React pages and components."),
			agent(plugin+":test-automator", "Writes unit tests."),
			agent(plugin+":security-auditor", "Audits code for security vulnerabilities."),
			agent(plugin+":deployment-engineer", "Deploys to Kubernetes."),
		} {
			e.Plugin = plugin
			entries = append(entries, e)
		}
	}
	hint := openEntries(t, entries).hint("1. design the postgres schema\n2. build the rest api on it\n" +
		"3. build the react page for it\n4. write unit tests for it\n5. audit it for security\n6. deploy it to kubernetes")
	if len(hint) > router.MaxHint || strings.Contains(hint, "\n") {
		t.Errorf("the hint is not one short line: %q", hint)
	}
	return hint
}

func TestALongPlanFitsOneLine(t *testing.T) {
	long := strings.Repeat("a", 80)
	for name, c := range map[string]struct {
		plugins []string
		want    string
	}{
		"the jobs are all counted": {[]string{"kit"}, "This is 6 jobs; the first 5: 1. design the"},
		"words give way first":     {[]string{long[:42]}, "the first 5: 1. " + long[:42] + ":database-architect"},
		"then long copies":         {[]string{long, "kit"}, "kit:security-auditor [Agent tool]"},
		"then the last steps":      {[]string{long}, "This is 6 jobs; the first 3: 1. " + long},
		"then the plan":            {[]string{long + long + long}, "The best fit"},
	} {
		if hint := sixJobs(t, c.plugins...); !strings.Contains(hint, c.want) {
			t.Errorf("%s: the hint is %s", name, hint)
		}
	}
}
