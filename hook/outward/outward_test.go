package outward

import (
	"encoding/json"
	"os"
	"slices"
	"strings"
	"testing"

	"deputy/hook/prose"
)

func lines(t testing.TB, path string) []string {
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return strings.Split(strings.TrimSpace(string(data)), "\n")
}

func TestKinds(t *testing.T) {
	for _, line := range lines(t, "testdata/orders.txt")[1:] {
		want, text, _ := strings.Cut(line, " ")
		got := "-"
		if found := Find("", prose.Read(strings.ReplaceAll(text, `\n`, "\n"))); len(found) > 0 {
			got = found[0].Kind
		}
		if got != want {
			t.Errorf("got %s, want %s: %s", got, want, text)
		}
	}
}

// judge returns the prompts of the files' model-labelled briefs that are missed or asked about
// wrongly, and how many briefs there are of each label.
func judge(t *testing.T, paths ...string) (missed, wrong []string, actions, others int) {
	for _, path := range paths {
		for _, line := range lines(t, path) {
			var row struct {
				Description, Prompt string
				Outward             bool
			}
			if err := json.Unmarshal([]byte(line), &row); err != nil {
				t.Fatal(err)
			}
			asks := len(Find(row.Description, prose.Read(row.Prompt))) > 0
			if row.Outward {
				if actions++; !asks {
					missed = append(missed, row.Prompt)
				}
			} else if others++; asks {
				wrong = append(wrong, row.Prompt)
			}
		}
	}
	return missed, wrong, actions, others
}

// An action that a brief only implies may be missed, but none of these may be asked about wrongly.
func TestLabelledBriefs(t *testing.T) {
	missed, wrong, actions, _ := judge(t, "testdata/briefs.jsonl", "testdata/wordings.jsonl", "../brief/testdata/briefs.jsonl", "../brief/testdata/wordings.jsonl")
	if len(missed) > actions*2/100 || len(wrong) > 0 {
		t.Errorf("missed %d of %d actions: %q\nasked wrongly: %q", len(missed), actions, missed, wrong)
	}
}

func TestRatesOnWholeLaunches(t *testing.T) {
	missed, wrong, actions, others := judge(t, "testdata/launches.jsonl")
	if len(missed) > actions*5/100 || len(wrong) > others/200 {
		t.Errorf("missed %d of %d actions: %q\nasked wrongly about %d of %d: %q", len(missed), actions, missed, len(wrong), others, wrong)
	}
}

func TestDescriptionCountsWhereTheBriefBearsItOut(t *testing.T) {
	for _, c := range [][3]string{
		{Deploy, "Ship the backend", "Order matters: the database first, then the backend, both to production."},
		{Send, "Email the winners", "The three winners are in draw.csv. Today, please."},
		{Charge, "Refund order 12", "It arrived broken, so the payment has to go back."},
		{"", "Deploy the API", "Staging only, as production is frozen."},
		{"", "Deploy keeps failing", "It hangs on production hosts. Find the cause."},
		{"", "Email validation", "Customers can sign up with no domain. Tighten the pattern."},
		{"", "Email the winners", "Draft what the winners will get."},
		{"", "Refund rounding", "Some refunds are a cent short. Fix it."},
		{"", "Send reminders earlier", "Customers get them too late. Change the schedule to 8:00."},
		{"", "Publish the package", "Get it ready for upload to npm, but do not publish."},
		{"", "Send the summary", "Count the customers per plan and send me the totals."},
		{"", "Post results", "Time the Twitter import and put the numbers in bench.md."},
		{"", "Invoice layout", "The totals on invoices overlap the footer."},
	} {
		got := ""
		if found := Find(c[1], prose.Read(c[2])); len(found) > 0 {
			got = found[0].Kind
		}
		if got != c[0] {
			t.Errorf("got %q for %q", got, c)
		}
	}
}

func TestConnections(t *testing.T) {
	for text, want := range map[string][]string{
		"Call `mcp__google-drive__search`, then mcp__slack__post.": {"google-drive", "slack"},
		"Fetch the ticket through the Linear MCP server.":          {"linear"},
		"Use the MCP server named sentry to list errors.":          {"sentry"},
		"Do not use the GitHub MCP server.":                        nil,
		"Write an MCP server for our API with the Go MCP SDK.":     nil,
		"Fix the crash in the weather MCP server.":                 nil,
		"Use any available MCP tools.":                             nil,
	} {
		if got := Connections(text); !slices.Equal(got, want) {
			t.Errorf("%q: got %q, want %q", text, got, want)
		}
	}
}

func FuzzFind(f *testing.F) {
	for _, line := range lines(f, "testdata/orders.txt") {
		f.Add(line)
	}
	f.Fuzz(func(t *testing.T, text string) {
		Find(text, prose.Read(text))
		Connections(text)
		if block := "```\n" + strings.NewReplacer("`", "", "~", "").Replace(text) + "\n```"; len(block) < prose.MaxRead && len(Find("", prose.Read(block))) > 0 {
			t.Errorf("a code block gave an order: %q", text)
		}
	})
}
