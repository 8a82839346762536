package worker_test

import (
	"fmt"
	"sync"
	"testing"
	"time"

	"pgregory.net/rapid"

	"deputy/hook/event"
	"deputy/hook/ledger"
	"deputy/hook/outcome"
)

const (
	sqlBrief = "Tidy db/orders.sql."
	cssBrief = "Tidy web/site.css."
)

func withConventions(t *testing.T) *session {
	return start(t, "conventions: [{file: sql.md, paths: [db/**]}, {file: css.md, paths: [web/**]}]", "app/sql.md", "A.", "app/css.md", "B.")
}

func (s *session) launched(toolUseID, agent string) {
	s.send(event.PostToolUse, fmt.Sprintf(`"tool_name":"Agent","tool_use_id":%q,"tool_response":{"status":"async_launched","agentId":%q}`, toolUseID, agent))
}

func TestAWorkerGetsItsLinesOnceInEveryMode(t *testing.T) {
	for _, mode := range []string{"default", "auto"} {
		for _, tiedFirst := range []bool{false, true} {
			s := withConventions(t)
			s.mode = mode
			s.equal(string(s.launch(sqlBrief).Input), "")
			if tiedFirst {
				s.launched("t1", "a1")
			}
			s.has(s.begin("a1", "general-purpose"), "Hard cap: 100", "partial report", "## Gotchas", "sql.md")
			s.meta("a1", "t1")
			s.equal(s.calls("a1", "Read", 2), "..")
			s.equal(s.begin("a1", "general-purpose"), "") // resumed
		}
	}
}

func TestInDoubtTheRestComesWithTheFirstCall(t *testing.T) {
	s := withConventions(t)
	s.launch(sqlBrief)
	s.launch(cssBrief)
	s.has(s.begin("css", "general-purpose"), "Hard cap", "!.md")
	s.meta("css", "t2")
	s.has(s.call("css", "Read", "{}").Context, "css.md", "!sql.md", "!Hard cap")
	s.equal(s.calls("css", "Read", 2), "..")
}

func TestAWorkerWithNoLaunchGetsNobodyElsesLines(t *testing.T) {
	s := withConventions(t)
	s.launch(sqlBrief)
	s.has(s.begin("other", "Explore"), "!sql.md")
}

// The client's part is played as it behaves: calls run side by side, and each worker starts once its
// own launch has been answered.
func TestLaunchesOfOneTypeTakeTurns(t *testing.T) {
	s := withConventions(t)
	t.Setenv("CLAUDE_PID", "1")
	rapid.Check(t, func(t *rapid.T) {
		s.id += "x"
		var workers sync.WaitGroup
		for i, sql := range rapid.SliceOfN(rapid.Bool(), 2, 6).Draw(t, "sql") {
			background := rapid.Bool().Draw(t, "background")
			own := *s
			own.launches = i
			brief, file, other := cssBrief, "css.md", "!sql.md"
			if sql {
				brief, file, other = sqlBrief, "sql.md", "!css.md"
			}
			workers.Go(func() {
				agent, use := fmt.Sprint("a", i), fmt.Sprint("t", i+1)
				if own.launch(brief); background {
					workers.Go(func() { own.launched(use, agent) })
				}
				own.has(own.begin(agent, "general-purpose"), "Hard cap", file, other)
			})
		}
		workers.Wait()
	})
}

func TestTheParentHearsOfAFailedReportThatComesAsAMessage(t *testing.T) {
	s := start(t, "")
	s.background("Go.")
	message := func() string {
		return s.send(event.UserPromptSubmit, `"prompt":`+quote("<agent-message from=\"a1\">\nAll tests pass.\n</agent-message>")).Context
	}
	s.equal(message(), "")
	if err := ledger.Open(s.id).Record(time.Now(), &ledger.Worker{AgentID: "a1", Verdict: outcome.Rejected, Critique: "No test ran."}); err != nil {
		t.Fatal(err)
	}
	s.has(message(), "did not deliver", "No test ran.")
	s.send(event.SubagentStop, `"agent_id":"a1"`)
	s.equal(message(), "")
}
