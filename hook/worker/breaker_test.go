package worker_test

import (
	"path/filepath"
	"strconv"
	"testing"
	"time"

	"deputy/hook/event"
	"deputy/hook/ledger"
)

func TestBreaker(t *testing.T) {
	for _, c := range []struct{ policy, brief, tool, want string }{
		{"", "Go." + bounded, "Read", ".t..xx"},
		{"workers: {hardStop: false}", "Go." + bounded, "Read", ".t...."},
		{"workers: {calls: 1}", "Go.", "Read", "t.xxxx"},
		{"", "Go. Use at most 2 tool calls.", "Read", ".t...."}, // prose only reminds
		{"", "Go. Use no more than 2 calls to the database.", "Read", "......"},
		{"workers: {calls: 2}", "Go. Use no more than 2 calls to the database.", "Read", ".t..xx"},
		{"workers: {calls: 1}", "Go. You have 5 minutes.", "Read", "......"},
		{"workers: {calls: 2}", "Go. Use at most 1 tool call.", "Read", "t...xx"},
		{"workers: {calls: 1}", "Go. Use at most 2 tool calls.", "Read", ".t..xx"},
		{"approval: {budget: {calls: 2}}", "Go.", "Read", ".t...."}, // the built-in cap only reminds
		{"", "Go. Use at most 2 searches.", "WebSearch", ".t...."},
		{"", "Go. Use at most 2 searches.", "Read", "......"},
		{"", "Go. Stop after 2 turns.", "Read", ".t...."},
		{"", "Go." + bounded, "SubagentHandback", "......"},
	} {
		s := start(t, c.policy)
		s.background(c.brief)
		if got := s.calls("a1", c.tool, 6); got != c.want {
			t.Errorf("%+v: got %s", c, got)
		}
	}
}

func TestMinutesOnlyRemind(t *testing.T) {
	s := start(t, "")
	s.background("Go. You have 5 minutes.")
	s.equal(s.calls("a1", "Read", 1), ".")
	if _, err := ledger.Open(s.id).Tally("a1").Start(time.Now().Add(-time.Hour)); err != nil {
		t.Fatal(err)
	}
	s.equal(s.calls("a1", "Read", 3), "t..")
}

func TestWorkersAreTiedByIDAlone(t *testing.T) {
	s := start(t, "")
	s.launch("Go." + bounded)
	s.launch("Go.\nCap: 1 tool call\nPartial is fine.")
	s.meta("first", "t2")
	s.equal(s.calls("first", "Read", 3), "t.x")
	s.equal(s.calls("late", "Read", 3), "...")
	s.meta("late", "t1")
	s.equal(s.calls("late", "Read", 2), "tx")
	s.equal(s.calls("../stranger", "Read", 6), "......")

	s.send(event.SubagentStart, `"agent_id":"first"`)
	s.equal(s.calls("first", "Read", 3), "t.x") // resumed, it starts afresh
}

func TestScope(t *testing.T) {
	for _, c := range []struct{ scope, path, want string }{
		{"api/**, docs/*.md", "api/v1/a.go", "pass"},
		{"api/**, docs/*.md", "web/a.md", "deny"},
		{"api/**", "../elsewhere/a.go", "pass"},
		{"api/**", ".claude/worktrees/w/api/a.go", "pass"},
		{"./api/", "api/a.go", "pass"},
		{"app/[id]/page.tsx", "app/[id]/page.tsx", "pass"},
		{"api/**, !api/gen/**", "api/gen/a.go", "deny"},
		{"docs", "api/a.go", "deny"},
		{"frontend", "api/a.go", "pass"},
		{"UI/UX", "api/a.go", "pass"},
		{"the api/ folder and its tests", "web/a.js", "pass"},
	} {
		s := start(t, "", "app/docs/a.md", "")
		s.background("Go.\nScope: " + c.scope)
		if got := s.call("a1", "Write", `{"file_path":`+quote(filepath.Join(s.root, c.path))+`}`).Decision.String(); got != c.want {
			t.Errorf("%+v: got %s", c, got)
		}
	}
	s := start(t, "")
	s.background("Go.\nScope: " + filepath.Join(s.root, "api"))
	s.has(s.call("a1", "Bash", `{"command":"echo x > api/a.go; echo y > b.go"}`).Reason, `"b.go" is outside the scope`, "say in your report")
	s.equal(s.call("a1", "Bash", `{"command":"cat b.go > api/a.go"}`).Reason, "")
}

func BenchmarkCall(b *testing.B) {
	s := start(b, "workers: {hardStop: false}")
	s.background("Go.")
	for i := 0; b.Loop(); i++ {
		if s.call("a1", "Read", "{}"); i%100 == 99 {
			s.id = strconv.Itoa(i)
			s.background("Go.")
		}
	}
}
