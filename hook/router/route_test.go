package router_test

import (
	"os"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"deputy/cmd/deputy/eval"
	"deputy/hook/router"
	"deputy/sources/catalog"
	"deputy/sources/synthetic"
)

func TestStarterCatalog(t *testing.T) {
	const slow = "the orders query takes 40 seconds on postgres"
	open(t, nil, starter).expect(t, map[string]string{
		slow: "database-engineer",
		"can you review the changes in this branch?": "code-reviewer",
		"can we add tests for that?":                 "test-engineer",
		"Build a login form":                         "frontend-developer",
		"the borrow checker hates my async trait":    "rust-developer",
		"cards should fade in as you scroll":         "web-motion-design",
		"We met on Monday. Sales liked the demo. I have to leave at five. Please add unit tests for the parser.": "test-engineer",

		"thanks, commit and push":                                              "",
		"did the tests pass?":                                                  "",
		"don't review the code, just merge":                                    "",
		`commit with the message "fix slow postgres query"`:                    "",
		"ERROR slow postgres query, missing index on orders\nanyway, carry on": "",
		"/review " + slow:                                                      "",
		"<task-notification>\n<result>" + slow + "</result>":                   "",
		"write a solidity staking contract with slashing":                      "", // nobody fits

		slow + ", fix it yourself":                                               "",
		slow + ". no subagents please":                                           "",
		slow + " #inline":                                                        "",
		slow + ", use the debugger agent":                                        "debugger",
		"have rust-developer look at it":                                         "rust-developer",
		"@agent-copywriter what do you think":                                    "copywriter",
		"delete the rust-developer file":                                         "",
		"/src/orders.sql takes 40 seconds on postgres, the query needs an index": "database-engineer",
	})
}

func TestARefusedSpecialistIsNotNamed(t *testing.T) {
	d := open(t, nil, starter).Route("review the changes in this branch, but don't use code-reviewer")
	if slices.Contains(d.Names(), "code-reviewer") {
		t.Errorf("got %v", d.Names())
	}
}

func TestWordsOfACatalog(t *testing.T) {
	openEntries(t, []catalog.Entry{
		agent("one", "Modern C++ templates and memory."), agent("two", "C# services on .NET."), agent("three", "Next.js routing and rendering."),
		agent("zorblax", "Tunes Zorblax flux manifolds. Do not use for quibble ledgers."),
		agent("quibble", "Reconciles quibble ledgers."),
		agent("tables", "数据库迁移和表结构设计专家"), agent("perevod", "Переводит документацию на русский язык"),
	}).expect(t, map[string]string{
		"help me write a c++ template library":             "one",
		"help me write a c# service":                       "two",
		"set up routing in my next.js app":                 "three",
		"I need to tune the flux manifold on our Zorblax":  "zorblax",
		"I need to reconcile last month's quibble ledgers": "quibble",
		"请帮我做数据库迁移":                                        "tables",
		"переведи документацию на русский язык":            "perevod",
	})
}

func TestCopiesCountOnce(t *testing.T) {
	const about = "Reviews code and pull requests for correctness."
	d := openEntries(t, []catalog.Entry{agent("a:a-code-reviewer", about), agent("b:b-code-reviewer", about), agent("c:code-reviewer", about+" Fast.")}).
		Route("review the changes in this branch")
	if len(d.Names()) != 1 {
		t.Errorf("got %v", d.Names())
	}
}

func TestNarrowEntriesNeedTheirSubject(t *testing.T) {
	entries := []catalog.Entry{
		skill("scala-testing", "Writes Scala tests with sbt."), skill("python-testing", "Writes Python tests with pytest."), skill("rust-testing", "Writes Rust tests with cargo."),
	}
	openEntries(t, append(entries, agent("test-engineer", "Writes unit and integration tests."))).expect(t, map[string]string{
		"can you add tests for this?": "test-engineer", "write pytest fixtures for the python client": "python-testing",
	})
	for _, language := range []string{"scala", "rust"} {
		if got := openEntries(t, slices.Delete(slices.Clone(entries), 1, 2), language).Rank("can you add tests for this?").Candidates[0].Name; got != language+"-testing" {
			t.Errorf("in a %s project %s comes first", language, got)
		}
	}
}

func TestEmptyCatalog(t *testing.T) {
	openEntries(t, nil).expect(t, map[string]string{"review the changes in this branch, then add tests": ""})
}

// tempting returns ordinary turns with technical words. They are model-labelled, and not in the lexicon.
func tempting(t *testing.T) []eval.Case {
	t.Helper()
	text, err := os.ReadFile("testdata/tempting.jsonl")
	if err != nil {
		t.Fatal(err)
	}
	cases, err := eval.ParseCases("tempting.jsonl", string(text))
	if err != nil {
		t.Fatal(err)
	}
	return cases
}

func TestSilenceHoldsAtEverySize(t *testing.T) {
	for _, size := range []int{10, 500, 5000} {
		if rate := eval.Run(openEntries(t, synthetic.Entries(size)).Router, tempting(t)).FalseHints; rate.Percent() > 5 {
			t.Errorf("%d entries: %s hinted", size, rate)
		}
	}
}

func TestHintIsOneShortLine(t *testing.T) {
	long := strings.Repeat("x", 190)
	d := openEntries(t, []catalog.Entry{
		skill(long+"1:code-review", "Reviews code."), agent(long+"2:code-reviewer", "Reviews diffs."), agent(long+"3:pr-reviewer", "Reviews pull requests."),
		agent("test\nengineer\x1b", "Writes tests."),
	})
	words := rapid.SampledFrom(strings.Fields("review this branch , then add tests . \" ``` use the agent don't 数据 \xff"))
	if !strings.Contains(d.hint("review this branch"), " tool]") {
		t.Fatal("long names gave no hint at all")
	}
	rapid.Check(t, func(t *rapid.T) {
		hint := d.hint(strings.Join(rapid.SliceOf(words).Draw(t, "words"), " "))
		if len(hint) > router.MaxHint || strings.ContainsAny(hint, "\n\x1b") {
			t.Fatalf("got %q", hint)
		}
	})
}

func TestAHintedSkillIsNoDeadEnd(t *testing.T) {
	const prompt, advice = "cards should fade in as you scroll", "have an agent read "
	if hint := open(t, nil, starter).hint(prompt); !strings.Contains(hint, "web-motion-design [Skill tool]") || !strings.Contains(hint, advice) {
		t.Errorf("with the gate on: %q", hint)
	}
	if hint := open(t, map[string]string{"deputy.md": "---\ngate: {mode: off}\n---\n"}, starter).hint(prompt); hint == "" || strings.Contains(hint, advice) {
		t.Errorf("with the gate off: %q", hint)
	}
}

func TestNotes(t *testing.T) {
	const prompt = "the orders query on the postgres replica takes 40 seconds, is it the replication lag?"
	with := open(t, map[string]string{
		"knowledge/replica.md": "# Replica lag\n\nThe orders replica lags behind at night. Queries on it wait for replication.",
		"knowledge/icons.md":   "# Icons\n\nIcons are drawn from one sprite sheet.",
	}, starter)
	hint := with.hint(prompt)
	if note := strings.Index(hint, "replica.md"); note < 0 || note > strings.Index(hint, " tool]") {
		t.Errorf("the note does not come first: %q", hint)
	}
	if hint := with.hint("where is the icon sprite sheet?"); !strings.Contains(hint, "icons.md") {
		t.Errorf("a note needs no specialist beside it: %q", hint)
	}
	if hint := with.hint("review the changes in this branch"); strings.Contains(hint, ".md") {
		t.Errorf("an unrelated prompt got a note: %q", hint)
	}
	same := func(a, b router.Candidate) bool { return a.Name == b.Name && a.Score == b.Score }
	if !slices.EqualFunc(with.Rank(prompt).Candidates, open(t, nil, starter).Rank(prompt).Candidates, same) {
		t.Error("notes changed the ranking")
	}
}
