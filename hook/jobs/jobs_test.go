package jobs_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"deputy/hook/jobs"
)

// ear hears a shape in a few telling words.
type ear struct{}

func (ear) Shape(text string) string {
	for _, shape := range [...]string{"bash", "workflow", "helm", "query", "playwright"} {
		if strings.Contains(text, shape) {
			return shape
		}
	}
	return ""
}

// compound maps a prompt to its clauses, each with the earlier ones that it needs.
var compound = map[string]string{
	// Lists.
	"research competitors, draft the copy, build the page, then deploy it": "research competitors[] draft the copy[0] build the page[1] deploy it[2]",
	"add dark mode and write a changelog":                                  "add dark mode[] write a changelog[]",
	"add dark mode and audit the billing api for injection":                "add dark mode[] audit the billing api for injection[]",
	"build the api, add tests for it and write its docs":                   "build the api[] add tests for it[0] write its docs[0]",
	"1. design a schema\r\n2. write the api\r\n3. commit":                  "design a schema[] write the api[0]",
	"a) add retries b) fix the contrast":                                   "add retries[] fix the contrast[]",
	"design a schema -> write the api":                                     "design a schema[] write the api[0]",
	"todo:\n- slow login query\n- privacy policy":                          "slow login query[] privacy policy[]",
	"we need a logo and a privacy policy":                                  "logo[] privacy policy[]",
	// Stages.
	"fix the query. Meanwhile, audit the forms, then ship both":          "fix the query[] audit the forms[] ship both[0 1]",
	"design a schema, then build the api and the admin page in parallel": "design a schema[] build the api[0] admin page[0]",
	"Write the docs. Audit the docs site. They are independent.":         "Write the docs[] Audit the docs site[]",
	"build the api and once that's done write the docs":                  "build the api[] write the docs[0]",
	"before you deploy the api, review the diff":                         "review the diff[] deploy the api[0]",
	"deploy the api after you review the diff":                           "review the diff[] deploy the api[0]",
	"deploy the api, but first review the diff":                          "review the diff[] deploy the api[0]",
	"after adding billing, write the docs":                               "adding billing[] write the docs[0]",
	"build the api, and when the tests are green deploy it":              "build the api[] deploy it[0]",
	"profile the api; based on what you find, add a cache":               "profile the api[] add a cache[0]",
	"wireframes first, after that the react page":                        "wireframes first[] react page[0]",
	"build the api, then in parallel write tests and update the docs":    "build the api[] write tests[0] update the docs[0]",
	"build the api, then add a cache and write tests for it":             "build the api[] add a cache[0] write tests for it[1]",
	"add tracing and use the traces to find the slow call":               "add tracing[] use the traces to find the slow call[0]",
	"Add a cache and test the cart. Run them side by side.":              "Add a cache[] test the cart. Run them[]",
	// Jobs that only their shape gives away.
	"write a bash script for backups, and a workflow that runs nightly": "write a bash script for backups[] workflow that runs nightly[]",
	"write a helm chart. And the orders query is slow.":                 "write a helm chart[] orders query is slow[]",
	"the orders query is slow. Also write a helm chart":                 "orders query is slow[] write a helm chart[]",
	"compute totals and means by query, then write a report":            "compute totals and means by query[] write a report[0]",
	// What makes one clause.
	"curate a training set, then load test the model": "curate a training set[] load test the model[0]",
	"find and fix the leak, then write a postmortem":  "find and fix the leak[] write a postmortem[0]",
	"The build is slow, fix it. Also write a readme.": "build is slow, fix it[] write a readme[]",
}

// single holds prompts with one job, by the reason why they might seem to have more.
var single = map[string]string{
	"a list of objects":     "add search to orders, invoices and users",
	"a noun like a verb":    "define objectives for web, api and search",
	"a list of parts":       "build a page with a hero, a footer and a form",
	"more of one shape":     "write the helm chart for the api, and the helm hooks for upgrades",
	"parts of other shapes": "write a helm chart with probes, a bash entry point script and limits",
	"a title":               "playwright test: add an item, then check the cart",
	"a person's skills":     "write an advert for someone who can build pages, tune postgres and run kubernetes",
	"a shared object":       "profile and optimize the import script",
	"an order's own end":    "find the leak, then fix it",
	"chores":                "add billing, then commit and push",
	"a quotation":           `say "build it, then deploy it" in the footer`,
	"contents":              "write a runbook: check the queue, then restart the workers",
	"a purpose":             "write a script to parse the csv, validate each row, then update the table",
	"a subject":             "write a post about how we design, test and deploy our software",
	"a specification":       "Write a handler. It must be idempotent. Add a retry. Validate the payload.",
	"a signature":           "Write Retry(fn func() error). Add a backoff. Validate the attempts.",
	"a list of details":     "build a table:\n- add sorting\n- export the rows",
	"steps to reproduce":    "steps to reproduce:\n1. add an item\n2. check the cart",
	"a narrative":           "I refactored the api, then deployed it, and now login fails. debug it",
	"a behaviour":           "when the user saves, validate the form and then show a toast",
	"a question":            "How do I build the image and then deploy it?",
	"a question, later on":  "I need to build the image and then deploy it. Is there a command for that?",
	"pasted output":         "fix the build, then add tests\nERROR: undefined symbol",
	"too many orders":       strings.Repeat("add a field, ", 9),
}

func TestSplit(t *testing.T) {
	for prompt, want := range compound {
		clauses := jobs.Split(prompt, ear{})
		var got []string
		for i, needs := range jobs.Needs(clauses) {
			got = append(got, fmt.Sprint(clauses[i].Text, needs))
		}
		if strings.Join(got, " ") != want {
			t.Errorf("%q gives %q, want %q", prompt, got, want)
		}
	}
}

func TestOneJobIsLeftWholeWithoutAllocating(t *testing.T) {
	for kind, prompt := range single {
		var clauses []jobs.Clause
		if n := testing.AllocsPerRun(1, func() { clauses = jobs.Split(prompt, ear{}) }); clauses != nil || n > 0 {
			t.Errorf("%s: %q gives %+v with %v allocations", kind, prompt, clauses, n)
		}
	}
}

// wellFormed holds clauses to be the prompt's own words, and to wait only for earlier ones.
func wellFormed(t rapid.TB, prompt string) {
	clauses := jobs.Split(prompt, ear{})
	for i, needs := range jobs.Needs(clauses) {
		if clauses[i].Text == "" || !strings.Contains(prompt, clauses[i].Text) {
			t.Fatalf("bad clause %q", clauses[i].Text)
		}
		if slices.ContainsFunc(needs, func(n int) bool { return n >= i }) {
			t.Fatalf("step %d waits for steps %v", i, needs)
		}
	}
}

func TestAnyRunOfCuesIsWellFormed(t *testing.T) {
	pieces := strings.Split("build|fix it|review|the api|a page|commit|and|then|before|after|once|that|but first|"+
		"in parallel|also|we need|is slow|things|to|,|.|:|\n-|\n|\"a b\"|1)", "|")
	rapid.Check(t, func(t *rapid.T) {
		wellFormed(t, strings.Join(rapid.SliceOfN(rapid.SampledFrom(pieces), 4, 30).Draw(t, "pieces"), " "))
	})
}

func FuzzSplit(f *testing.F) {
	for prompt := range compound {
		f.Add(prompt)
	}
	for _, prompt := range single {
		f.Add(prompt)
	}
	f.Fuzz(func(t *testing.T, prompt string) { wellFormed(t, prompt) })
}

func BenchmarkSplitOneJob(b *testing.B) {
	for b.Loop() {
		jobs.Split("We launched last week. Traffic is fine. But the orders query takes 9 seconds, please speed it up.", ear{})
	}
}
