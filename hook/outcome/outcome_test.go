package outcome

import (
	"strings"
	"testing"
	"time"

	"deputy/hook/brief"
	"deputy/hook/ledger"
	"deputy/hook/topic"
)

func on(task string) string { return topic.Of("", brief.Read(task).Task) }

var (
	tuning  = on("Tune the slow Postgres queries on the orders table.")
	styling = on("Restyle the checkout button for dark mode.")
)

func TestTell(t *testing.T) {
	t.Setenv("XDG_STATE_HOME", t.TempDir())
	session := ledger.Open("s")
	for _, step := range []struct {
		id   string
		end  ledger.Worker
		want string
	}{
		{"fine", ledger.Worker{Topic: styling, State: ledger.Completed, Verdict: Accepted}, ""},
		{"mended", ledger.Worker{Topic: styling, State: ledger.Completed, Verdict: Corrected, Report: "/kept"}, "has passed. Its first report is kept at /kept"},
		{"lagging", ledger.Worker{Topic: styling, State: ledger.Completed, Verdict: Unchecked, Report: "/kept"}, "could not be checked. Its first report is kept at /kept"},
		{"tuner", ledger.Worker{Topic: tuning, State: ledger.Completed, Verdict: Rejected, Critique: "Empty.", Next: []string{"tuner", "dba"}}, "Empty.\nIf the task is still wanted, the next-best specialist is dba [Agent tool]"},
		{"dba", ledger.Worker{Topic: tuning, State: ledger.Killed}, "needs the user's yes"},
	} {
		step.end.ToolUseID = step.id
		if session.Record(time.Now(), &ledger.Worker{ToolUseID: step.id, Type: step.id, State: ledger.Launched}) != nil || session.Record(time.Now(), &step.end) != nil {
			t.Fatal("cannot write the ledger")
		}
		if got := Tell(session, step.id).Context; !strings.Contains(got, step.want) || step.want == "" && got != "" {
			t.Errorf("%s: got %q", step.id, got)
		}
		if again := Tell(session, step.id).Context; again != "" {
			t.Errorf("%s: told twice: %q", step.id, again)
		}
	}
}

func TestExhausted(t *testing.T) {
	rejected := ledger.Worker{Type: "tuner", Topic: tuning, State: ledger.Completed, Verdict: Rejected, Critique: "Empty."}
	cut := ledger.Worker{Type: "dba", Topic: tuning, State: ledger.CutOff}
	for name, c := range map[string]struct {
		earlier []ledger.Worker
		asks    bool
	}{
		"two failures":         {[]ledger.Worker{rejected, cut}, true},
		"one specialist twice": {[]ledger.Worker{rejected, rejected}, false},
		"one failure":          {[]ledger.Worker{rejected}, false},
		"another task":         {[]ledger.Worker{rejected, {Topic: styling, State: ledger.Failed}}, false},
		"never started":        {[]ledger.Worker{rejected, {Topic: tuning, State: ledger.Rejected}}, false},
		"done in the end":      {[]ledger.Worker{rejected, cut, {Topic: tuning, State: ledger.Completed}}, false},
		"other work done":      {[]ledger.Worker{rejected, cut, {Topic: styling, State: ledger.Completed}}, true},
	} {
		concerns := Exhausted(c.earlier, &ledger.Worker{Topic: tuning})
		if asks := len(concerns) > 0; asks != c.asks || asks && !strings.Contains(concerns[0].Why, "tuner: Empty\n- dba: It reached") {
			t.Errorf("%s: got %v", name, concerns)
		}
	}
}
