package brief

import (
	"encoding/json"
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"deputy/hook/ledger"
)

type example struct {
	Prompt  string
	Cap     bool
	Partial bool
}

func lines(t testing.TB, path string) []string {
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return strings.Split(strings.TrimSpace(string(data)), "\n")
}

func examples(t testing.TB) []example {
	var all []example
	for _, line := range lines(t, "testdata/terms.txt")[1:] {
		has, text, _ := strings.Cut(line, " ")
		all = append(all, example{strings.ReplaceAll(text, `\n`, "\n"), strings.Contains(has, "C"), strings.Contains(has, "P")})
	}
	for _, line := range append(lines(t, "testdata/wordings.jsonl"), lines(t, "testdata/briefs.jsonl")...) {
		var e example
		if err := json.Unmarshal([]byte(line), &e); err != nil {
			t.Fatal(err)
		}
		all = append(all, e)
	}
	return all
}

func TestCapAndContract(t *testing.T) {
	for _, e := range examples(t) {
		for _, text := range []string{e.Prompt, "\ufeff" + strings.ReplaceAll(e.Prompt, "\n", "\r\n")} {
			if b := Read(text); b.Capped != e.Cap || b.Contract != e.Partial {
				t.Errorf("cap %v, contract %v; want %v, %v: %q", b.Capped, b.Contract, e.Cap, e.Partial, text)
				break
			}
		}
	}
}

func TestCapNumbers(t *testing.T) {
	for text, want := range map[string]ledger.Cap{
		"Cap yourself at ~12 searches and 8 minutes.":        {Count: 12, Of: ledger.Search, Minutes: 8},
		"Use at most 10-15 tool calls.":                      {Calls: 15},
		"Twenty-five tool calls max, or half an hour.":       {Calls: 25, Minutes: 30},
		"max_tool_calls: 1,000":                              {Calls: 1000},
		"Limit: 90 seconds.":                                 {Minutes: 2},
		"You have 1.5 hours.":                                {Minutes: 90},
		"You're capped at 20 turns.":                         {Count: 20, Of: ledger.Any},
		"Use at most 10 gh calls.":                           {},
		"Use at most 4 WebSearch calls.":                     {Count: 4, Of: ledger.Search},
		"Use at most 3 tool calls per file.":                 {},
		"Up to 5 tool calls to plan. Budget: 50 tool calls.": {Calls: 50},
		"Use at most 3 tool calls to find it, then fix it.":  {},
	} {
		want.By = ledger.ByProse
		if b := Read(text); !b.Capped || b.Cap != want {
			t.Errorf("%q: got %+v (capped %v), want %+v", text, b.Cap, b.Capped, want)
		}
	}
}

func TestScopeAndTier(t *testing.T) {
	for line, want := range map[string][]string{
		"Scope: src/**, docs/*.md":               {"src/**", "docs/*.md"},
		"- **Scope:** `src/*.{ts,tsx}`, go.mod.": {"src/*.{ts,tsx}", "go.mod"},
		"scope: api/ web/ and Makefile.am":       {"api/", "web/", "Makefile.am"},
		"Scope: **/*.go":                         {"**/*.go"},
		"Scope: the login flow, not signup":      nil,
		"Scope: src/auth and its tests":          nil,
		"Out of scope: src/**":                   nil,
		"```\nScope: src/**\n```":                nil,
	} {
		if b := Read("Fix it.\n" + line + "\r\nTier: **Fast**."); !slices.Equal(b.Scope, want) || b.Tier != "fast" {
			t.Errorf("%q: got scope %q and tier %q, want %q and fast", line, b.Scope, b.Tier, want)
		}
	}
}

func TestTiny(t *testing.T) {
	for text, want := range map[string]bool{
		"What version of react is in package.json?":             true,
		"Read go.mod and tell me the Go version.":               true,
		"How many lines are in main.go?":                        true,
		"List the files in src/.":                               true,
		"How does main.go start the server?":                    false,
		"Where is parseConfig defined?":                         true,
		"Change the port in config.yaml to 8080.":               false,
		"Check the port in config.yaml and set it to 8080.":     false,
		"Get rid of the unused import in main.go.":              false,
		"What calls store.go across the repo, and why?":         false,
		"Read and follow the instructions in docs/reviewer.md.": false,
	} {
		if got := Read(text).Tiny; got != want {
			t.Errorf("%q: got %v, want %v", text, got, want)
		}
	}
}

func TestDump(t *testing.T) {
	chat := strings.Repeat("**User:** it is broken\nAssistant: let me look\n", 2)
	for text, want := range map[string]bool{
		chat + "Continue.": true,
		strings.Repeat("Then the user asked about the cache. I said that it was fine. ", 20): true,
		"Write a parser for logs like this:\n```\n" + chat + "```":                           false,
		strings.Repeat("Check that the cache is emptied on every write. ", 100):              false,
	} {
		if got := Read(text).Dump; got != want {
			t.Errorf("%.60q: got %v, want %v", text, got, want)
		}
	}
}

func TestStatedTermsHoldAfterAnyBrief(t *testing.T) {
	all := examples(t)
	rapid.Check(t, func(t *rapid.T) {
		calls := rapid.IntRange(2000, 9999).Draw(t, "calls")
		text := fmt.Sprintf("%s\n\nUse at most %d tool calls. Partial is fine.", rapid.SampledFrom(all).Draw(t, "brief").Prompt, calls)
		if b := Read(text); b.Cap.Calls != calls || !b.Contract {
			t.Fatalf("got %+v and contract %v", b.Cap, b.Contract)
		}
	})
}

func TestGist(t *testing.T) {
	filler := strings.Repeat("The team met twice last week and talked for a long time. ", 3)
	for _, statement := range []string{"Tune the slow Go queries.", "## Task\nThe slow Go queries need tuning.", "Your job is to tune the slow Go queries."} {
		b := Read("This is the shop. Stop after 12 searches. " + filler + "Lunch was late.\n\n" + statement + " " + filler + "Use bullets.")
		gist := b.Gist("Speed")
		for part, want := range map[string]bool{"Speed": true, "the shop": true, "slow Go queries": true, "searches": false, "lunch": false, "bullets": false} {
			if strings.Contains(gist, part) != want {
				t.Errorf("has %q is not %v: %q", part, want, gist)
			}
		}
	}
}

func FuzzRead(f *testing.F) {
	for _, e := range examples(f) {
		f.Add(e.Prompt)
	}
	f.Fuzz(func(t *testing.T, text string) {
		if b := Read(text); !b.Capped && b.Cap != (ledger.Cap{}) || b.Cap.Calls < 0 || b.Cap.Minutes < 0 {
			t.Errorf("got %+v with capped %v", b.Cap, b.Capped)
		}
	})
}

func BenchmarkRead(b *testing.B) {
	all := examples(b)
	for i := 0; b.Loop(); i++ {
		Read(all[len(all)-1-i%60].Prompt)
	}
}

func TestOnlyACapLineIsBeyondDoubt(t *testing.T) {
	for text, want := range map[string]ledger.Cap{
		"Use at most 5 tool calls to plan.\nCap: 20 tool calls":  {Calls: 20, By: ledger.ByBrief},
		"Go.\r\n- **Hard cap:** 20 tool calls or 5 minutes.\r\n": {Calls: 20, Minutes: 5, By: ledger.ByBrief},
		"Go. Cap yourself at 20 tool calls.":                     {Calls: 20, By: ledger.ByProse},
		"Go.\nCap: 2 calls to the database":                      {},
		"Go.\n```\nCap: 20 tool calls\n```":                      {},
	} {
		if got := Read(text).Cap; got != want {
			t.Errorf("%q: got %+v, want %+v", text, got, want)
		}
	}
}
