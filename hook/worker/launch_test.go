package worker_test

import (
	"os"
	"strings"
	"testing"
	"time"

	"pgregory.net/rapid"

	"deputy/hook"
	"deputy/hook/event"
	"deputy/hook/ledger"
)

func TestBareLaunch(t *testing.T) {
	s := start(t, "")
	answer := func(text string) string {
		e := event.Parse(text)
		return string(hook.Answer(s.set, &e).JSON(e.Name))
	}
	for range 2 {
		s.equal(answer(`{"tool_name":"Agent","tool_input":{"prompt":"Cap yourself at ~12 searches and 8 minutes. Partial is fine — report what you have."}}`), "")
	}
	s.has(answer(`{"tool_name":"Agent","tool_input":{"prompt":"Research X thoroughly."}}`), "!updatedInput", "100 tool calls or 30 minutes", "never hedge", "!permissionDecision")
	s.equal(answer(`{"tool_name":"Agent","tool_input":{"prompt":7}}`), "")
}

func TestSettingTheModelKeepsTheRestOfTheInput(t *testing.T) {
	s := start(t, "subagentDefaults: {default: sonnet}")
	rapid.Check(t, func(t *rapid.T) {
		brief := rapid.StringN(1, 200, -1).Draw(t, "brief")
		input := s.launch(brief, `"x":{"y":[1.50]}`).Input
		if input.Text("prompt") != brief || input.Get("x").Raw != `{"y":[1.50]}` || input.Text("model") != "sonnet" {
			t.Fatalf("got %s", input)
		}
	})
}

func TestWhereACallMayNotChangeTheParentIsToldTheModel(t *testing.T) {
	s := start(t, "subagentDefaults: {default: sonnet}")
	for _, s.mode = range []string{"auto", "plan", "someLaterMode"} {
		s.has(string(s.launch("Go.").JSON(event.PreToolUse)), "!updatedInput", `pass `+"`"+`model: \"sonnet\"`)
		s.has(s.launch("Go.", `"model":"sonnet"`).Context, "!model")
	}
}

// Random words rarely reach the rules, so these briefs are shuffled from words that do.
func TestNoBriefIsDenied(t *testing.T) {
	s := start(t, "approval: {connections: []}")
	var words []string
	for _, name := range []string{"../brief/testdata/terms.txt", "../outward/testdata/orders.txt"} {
		text, err := os.ReadFile(name)
		if err != nil {
			t.Fatal(err)
		}
		words = append(words, strings.Fields(string(text))...)
	}
	rapid.Check(t, func(t *rapid.T) {
		brief := strings.Join(rapid.SliceOfN(rapid.SampledFrom(words), 1, 60).Draw(t, "words"), " ")
		if reply := s.launch(brief); reply.Decision == event.Deny {
			t.Fatalf("denied: %s", reply.Reason)
		}
	})
}

func TestWarnOnly(t *testing.T) {
	s := start(t, "workers: {warnOnly: true, calls: 40}")
	reply := s.launch("Research X.")
	s.equal(s.begin("a1", "general-purpose"), "")
	s.has(reply.Context, "lacks a hard cap (40 tool calls or 30 minutes), a partial-report contract")
}

func TestTiers(t *testing.T) {
	s := start(t, "subagentDefaults:\n  fast: {model: claude-haiku-4-5, calls: 9, agents: [Expl*]}\n  default: sonnet\n  powerful: mystery")
	s.equal(s.launch("Go.").Input.Text("model"), "sonnet")
	s.has(string(s.launch("Go.", `"subagent_type":"explore"`).JSON(event.PreToolUse)), `"model":"haiku"`, "9 tool calls")
	s.equal(s.launch("Go.\nTier: default", `"subagent_type":"Explore"`).Input.Text("model"), "sonnet")
	s.equal(s.launch("Go.\nTier: fast", `"model":"opus"`).Input.Text("model"), "") // left as the call has it
	unknown := s.launch("Go.\nTier: powerful")
	s.equal(unknown.Input.Text("model"), "")
	s.has(unknown.Context, `"mystery" is not one that the Agent tool takes`)
	s.equal(start(t, "").launch("Go.\nTier: fast").Input.Text("model"), "")
}

func TestTierOfAgent(t *testing.T) {
	s := start(t, "subagentDefaults:\n  fast: {model: haiku, agents: ['REV*']}\n  default: {model: sonnet, agents: [Reviewer]}\n  powerful: {model: opus, agents: ['Kit:reviewer']}")
	for agent, model := range map[string]string{"kit:reviser": "haiku", "other:reviewer": "sonnet", "kit:reviewer": "opus"} {
		s.equal(s.launch("Go.", `"subagent_type":`+quote(agent)).Input.Text("model"), model)
	}
}

func TestContext(t *testing.T) {
	const about = "description: Tunes slow Postgres queries, reads query plans and designs indexes.\n"
	s := start(t, "conventions: [{file: docs/sql.md, paths: [db/**]}]", "app/docs/sql.md", "Capitals.",
		".claude/skills/pg-tuning/SKILL.md", "---\n"+about+"---\n", ".claude/agents/dba.md", "---\nname: dba\nskills: [pg-tuning]\n"+about+"---\n")
	const brief = "Tune the slow postgres queries in db/orders.sql and add the missing indexes."
	reply := s.launch(brief)
	s.has(s.begin("a1", "general-purpose"), "pg-tuning/SKILL.md", "app/docs/sql.md", "!Capitals")
	s.has(reply.Context, "dba [Agent tool] fits this brief better")
	s.equal(string(reply.Input), "")
	s.has(string(s.launch(brief, `"subagent_type":"DBA"`).JSON(event.PreToolUse)), "!SKILL.md", "!fits this brief")
	s.has(s.briefed(brief+" Load pg-tuning and follow docs/sql.md."), "pg-tuning/SKILL.md", "!conventions")
	s.has(s.briefed("Rename a button in web/a.js."), "Hard cap", "!Read the")
	s.has(s.briefed("Rename a button in web/a.js. Use the `pg-tuning` skill."), "pg-tuning/SKILL.md")
	s.has(s.briefed("Rename a button in web/a.js. Do not use pg-tuning."), "Hard cap", "!Read the")
}

func TestSkillForAnotherLanguageIsLeftOut(t *testing.T) {
	s := start(t, "", ".claude/skills/python-packaging/SKILL.md", "---\ndescription: Create distributable Python packages with pyproject.toml and publish them to PyPI.\n---\n")
	s.has(s.briefed("Package the Python client and publish it to PyPI."), "SKILL.md")
	s.has(s.briefed("Release the signed artifacts to Maven Central."), "Hard cap", "!SKILL.md")
}

func TestApproval(t *testing.T) {
	const policy = "approval: {preapproved: [send], always: [deploy], budget: {calls: 50}, connections: [git*]}"
	s := start(t, policy, ".claude/agents/seller.md", "---\nname: seller\ndescription: Sells.\ntools: mcp__stripe__refund\n---\n")
	for _, c := range []struct{ brief, agent, attended, unattended string }{
		{"Research X.", "", "pass", "pass"},
		{"Publish the package to npm.", "", "ask", "pass"},
		{"Send the newsletter to all subscribers.", "", "pass", "pass"},
		{"Deploy main to production.", "", "ask", "ask"},
		{"Research X. Use at most 80 tool calls.", "", "ask", "ask"},
		{"Read the ticket with the Linear MCP server.", "", "ask", "ask"},
		{"Read the ticket with mcp__github__get_issue.", "", "pass", "pass"},
		{"Research X.", "seller", "ask", "ask"},
	} {
		for _, run := range [][3]string{{"auto", "1", c.attended}, {"default", "0", c.unattended}, {"bypassPermissions", "1", c.unattended}, {"dontAsk", "", c.unattended}} {
			s.mode = run[0]
			t.Setenv("CLAUDE_CODE_SESSION_ATTENDED", run[1])
			if got := s.launch(c.brief, `"subagent_type":`+quote(c.agent)).Decision.String(); got != run[2] {
				t.Errorf("%q in %q: got %s", c.brief, run, got)
			}
		}
	}
	s.has(s.launch("Deploy main to production.", `"description":"Ship\nit"`).Reason, `What: "Ship\nit"`, `Who: "general-purpose"`, "Why: it will deploy")
}

func TestHedging(t *testing.T) {
	const brief = "Find out why the login test is flaky."
	notify := func(status string) func(*session) {
		return func(s *session) {
			s.send(event.UserPromptSubmit, `"prompt":"<task-notification><task-id>a1</task-id><status>`+status+`</status></task-notification>"`)
		}
	}
	for name, c := range map[string]struct {
		between func(*session)
		hedge   bool
	}{
		"unfinished":      {func(*session) {}, true},
		"stopped":         {func(s *session) { s.send(event.SubagentStop, `"agent_id":"a1"`) }, false},
		"killed":          {notify("killed"), false},
		"failed":          {notify("failed"), false},
		"task stop":       {func(s *session) { s.send(event.PostToolUse, `"tool_name":"TaskStop","tool_input":{"task_id":"a1"}`) }, false},
		"rejected":        {func(s *session) { s.send(event.PostToolUseFailure, `"tool_name":"Agent","tool_use_id":"t1"`) }, false},
		"resumed":         {func(s *session) { notify("completed")(s); s.send(event.SubagentStart, `"agent_id":"a1"`) }, true},
		"another session": {func(s *session) { s.id = "s2" }, false},
		"another client":  {func(s *session) { s.Setenv("CLAUDE_PID", "7") }, false},
	} {
		s := start(t, "")
		s.background(brief)
		c.between(s)
		if got := s.launch("The login spec fails intermittently. Work out the cause.").Context; strings.Contains(got, "hedging") != c.hedge {
			t.Errorf("%s: got %q", name, got)
		}
	}
}

func TestOldAndRefusedLaunchesAreNotHedged(t *testing.T) {
	s := start(t, "")
	s.launch("Research vector databases.")
	launch := ledger.Open(s.id).Workers()[0]
	hedged := func(id string, age time.Duration) string {
		s.id = id
		if err := ledger.Open(id).Record(time.Now().Add(-age), &launch); err != nil {
			t.Fatal(err)
		}
		return s.launch("Research vector databases.").Context
	}
	s.has(hedged("recent", 44*time.Minute), "hedging")
	s.has(hedged("old", 46*time.Minute), "!hedging")
	s.write(s.transcript(), "") // a live session, which has shown no worker for the launch
	s.has(hedged("refused", time.Minute), "!hedging")
	if err := os.Chtimes(s.transcript(), time.Time{}, time.Now().Add(-time.Hour)); err != nil {
		t.Fatal(err)
	}
	s.has(hedged("unanswered", time.Minute), "hedging")
}

func TestBrokenLedgerCostsOnlyItsFeatures(t *testing.T) {
	s := start(t, "")
	s.write(ledger.Open(s.id).Path("log"), "\x00\xff{\n12 {\"use\":")
	s.background("Go." + bounded)
	s.equal(s.calls("a1", "Read", 5), ".t..x")

	t.Setenv("XDG_STATE_HOME", os.Getenv("CLAUDE_CONFIG_DIR")+"/deputy.md") // nothing can be made below a file
	s.has(s.briefed("Research X."), "Hard cap", "partial report")
	s.equal(s.calls("a1", "Read", 5), ".....")
}

func TestDamagedTallyRefusesNobody(t *testing.T) {
	s := start(t, "")
	s.write(ledger.Open(s.id).Path("a1.calls"), strings.Repeat("\n+\xff\x00\n!x", 50))
	s.background("Go." + bounded)
	s.equal(s.calls("a1", "Read", 5), ".t..x")
}

func TestOneDescriptionForUnlikeTasksIsNotHedging(t *testing.T) {
	s := start(t, "")
	s.launch("Count the fixtures.", `"description":"Delegated work item"`)
	s.has(s.launch("Translate the glossary.", `"description":"Delegated work item"`).Context, "!hedging")
}

func BenchmarkLaunch(b *testing.B) {
	s := start(b, "")
	s.id = ""
	for b.Loop() {
		s.launch("Review src/app/page.tsx for accessibility problems. For each point, say where you saw it and why it matters. Do not commit or push.")
	}
}
