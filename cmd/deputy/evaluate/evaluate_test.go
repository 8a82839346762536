package evaluate

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"deputy/cmd/deputy/inbox"
	"deputy/hook/event"
	"deputy/hook/ledger"
	"deputy/hook/outcome"
	"deputy/sources/transcript"
)

// scene is a project in which one worker has been launched.
type scene struct {
	*testing.T
	config, root, session string
	rows                  []string
}

func newScene(t *testing.T) *scene {
	home := t.TempDir()
	s := &scene{T: t, config: filepath.Join(home, ".claude"), root: filepath.Join(home, "app"), session: filepath.Join(home, "s.jsonl")}
	for name, value := range map[string]string{"HOME": home, "CLAUDE_CONFIG_DIR": s.config, "XDG_STATE_HOME": home, "XDG_DATA_HOME": home, "CLAUDE_PROJECT_DIR": s.root} {
		t.Setenv(name, value)
	}
	s.write(filepath.Join(s.root, ".git", "HEAD"), "")
	s.write(filepath.Join(transcript.WorkersDir(s.session), "agent-a1.meta.json"), `{"toolUseId":"launch"}`)
	if err := ledger.Open("s").Record(time.Now(), &ledger.Worker{ToolUseID: "launch", State: ledger.Launched, Type: "kit:fixer", Shape: "go"}); err != nil {
		t.Fatal(err)
	}
	s.add("user", `"Fix the pager."`)
	return s
}

func (s *scene) write(path, text string) {
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		s.Fatal(err)
	}
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		s.Fatal(err)
	}
}

func (s *scene) add(role, content string) {
	s.rows = append(s.rows, fmt.Sprintf(`{"type":%q,"message":{"content":%s}}`, role, content))
	s.write(transcript.WorkerPath(s.session, "a1"), strings.Join(s.rows, "\n")+"\n")
}

func (s *scene) result(id, text string, failed bool) {
	s.add("user", fmt.Sprintf(`[{"type":"tool_result","tool_use_id":%q,"content":%q,"is_error":%t}]`, id, text, failed))
}

func (s *scene) fire(fields string) event.Reply {
	e := event.Parse(fmt.Sprintf(`{"session_id":"s","agent_id":"a1","cwd":%q,"transcript_path":%q,%s}`, s.root, s.session, fields))
	return Answer(s.Context(), &e)
}

func (s *scene) stop(report string, again bool) event.Reply {
	s.add("assistant", fmt.Sprintf(`[{"type":"text","text":%q}]`, report))
	return s.fire(fmt.Sprintf(`"hook_event_name":"SubagentStop","last_assistant_message":%q,"stop_hook_active":%t`, report, again))
}

func (s *scene) handBack(id, report string) {
	s.add("assistant", fmt.Sprintf(`[{"type":"tool_use","id":%q,"name":%q,"input":{"message":%q}}]`, id, transcript.Handback, report))
}

func (s *scene) beforeHandback(id string) event.Reply {
	return s.fire(fmt.Sprintf(`"hook_event_name":"PreToolUse","tool_name":%q,"tool_use_id":%q`, transcript.Handback, id))
}

// expect checks the verdict, and that the reply holds the critique, or for "" sends nothing back.
func (s *scene) expect(reply event.Reply, critique, verdict string) ledger.Worker {
	s.Helper()
	w, _ := ledger.Open("s").Find("a1")
	if said := reply.Block + reply.Reason; !strings.Contains(said, critique) || critique == "" && said != "" || w.Verdict != verdict {
		s.Errorf("got %q and verdict %q; want %q and %q", said, w.Verdict, critique, verdict)
	}
	return w
}

func TestSentBackOnce(t *testing.T) {
	const gotcha = "\n## Gotchas\n- The pager counts from one."
	for second, verdict := range map[string]string{"The tests are green.": outcome.Rejected, "I did not run the tests.": outcome.Corrected} {
		s := newScene(t)
		s.expect(s.stop("All tests pass."+gotcha, false), "no test run", outcome.SentBack)
		w := s.expect(s.stop(second+gotcha, true), "", verdict)
		if kept, err := os.ReadFile(w.Report); err != nil || string(kept) != "All tests pass."+gotcha {
			t.Errorf("kept %q, %v", kept, err)
		}
		if captured := len(inbox.Open(s.root).Waiting()) == 1; captured != (verdict == outcome.Corrected) {
			t.Errorf("%s: captured = %t", verdict, captured)
		}
	}
}

func TestHandback(t *testing.T) {
	s := newScene(t)
	s.handBack("h1", "All tests pass.")
	reply := s.beforeHandback("h1")
	s.expect(reply, "no test run", outcome.SentBack)
	s.result("h1", "PreToolUse:"+transcript.Handback+" hook error: "+reply.Reason, true)
	s.handBack("h2", "The tests pass.")
	s.expect(s.beforeHandback("h2"), "", outcome.Rejected)
	s.result("h2", "Report delivered", false)
	s.expect(s.stop("", false), "", outcome.Rejected)
}

func TestHandbackComesBeforeTheLastMessage(t *testing.T) {
	s := newScene(t)
	s.handBack("h1", "The pager is fine as it is.")
	s.result("h1", "Report delivered", false)
	s.expect(s.stop("", false), "", outcome.Accepted)
}

func TestEmptyReportHasNoField(t *testing.T) {
	s := newScene(t)
	s.add("assistant", `[{"type":"text","text":""}]`)
	s.expect(s.fire(`"hook_event_name":"SubagentStop"`), "is empty", outcome.SentBack)
}

func TestDoubtAccepts(t *testing.T) {
	const claim = `"hook_event_name":"SubagentStop","last_assistant_message":"All tests pass."`
	s := newScene(t)
	s.expect(s.fire(claim+`,"agent_transcript_path":"missing.jsonl"`), "", "")
	s.expect(s.fire(claim), "", outcome.Unchecked) // the transcript lags
	s.rows = append(s.rows, `{"type":"assist`)
	s.expect(s.stop("All tests pass.", false), "", outcome.Accepted)
}

func TestWaitingForOwnTask(t *testing.T) {
	s := newScene(t)
	s.add("assistant", `[{"type":"tool_use","id":"t1","name":"Bash","input":{"command":"make"}}]`)
	s.result("t1", "Command running in background with ID: b77", false)
	s.add("assistant", `"I'll check the output next."`)
	const stop = `"hook_event_name":"SubagentStop","last_assistant_message":"I'll check the output next.","background_tasks":[{"id":%q}]`
	s.expect(s.fire(fmt.Sprintf(stop, "b77")), "", "")
	s.expect(s.fire(fmt.Sprintf(stop, "other")), "intention", outcome.SentBack)
}

func TestRunsWhileItRedoesItsReport(t *testing.T) {
	s := newScene(t)
	if err := ledger.Open("s").Record(time.Now(), &ledger.Worker{ToolUseID: "launch", AgentID: "a1", State: ledger.Completed}); err != nil {
		t.Fatal(err)
	}
	if w := s.expect(s.stop("All tests pass.", false), "no test run", outcome.SentBack); w.State != ledger.Running {
		t.Errorf("sent back, it is %s", w.State)
	}
	if w := s.expect(s.stop("The tests pass.", false), "", outcome.Rejected); w.State != ledger.Completed {
		t.Errorf("rejected, it is %s", w.State)
	}
}

func TestSecondReportWithoutATranscript(t *testing.T) {
	s := newScene(t)
	s.expect(s.stop("All tests pass.", false), "no test run", outcome.SentBack)
	s.expect(s.fire(`"hook_event_name":"SubagentStop","agent_transcript_path":"missing.jsonl"`), "", outcome.Unchecked)
}

func TestCorrectedBeforeItIsTiedToItsLaunch(t *testing.T) {
	s := newScene(t)
	s.write(filepath.Join(transcript.WorkersDir(s.session), "agent-a1.meta.json"), "")
	s.expect(s.stop("All tests pass.", false), "no test run", "")
	reply := s.stop("I did not run the tests.", true)
	if err := ledger.Open("s").Record(time.Now(), &ledger.Worker{ToolUseID: "launch", AgentID: "a1"}); err != nil {
		t.Fatal(err)
	}
	s.expect(reply, "", outcome.Corrected)
}

func TestParentHearsOfAWorkerWhoseLaunchWasNotSeen(t *testing.T) {
	s := newScene(t)
	s.write(filepath.Join(transcript.WorkersDir(s.session), "agent-a1.meta.json"), `{"toolUseId":"unseen","description":"pager"}`)
	s.stop("All tests pass.", false)
	s.stop("All tests pass.", true)
	if told := outcome.Tell(ledger.Open("s"), "a1").Context; !strings.Contains(told, `did not deliver on "pager"`) {
		t.Errorf("told %q", told)
	}
	if again := outcome.Tell(ledger.Open("s"), "a1").Context; again != "" {
		t.Errorf("told twice: %q", again)
	}
}

func TestCallWithoutItsResultDisprovesNothing(t *testing.T) {
	s := newScene(t)
	s.add("assistant", `[{"type":"tool_use","id":"t1","name":"Bash","input":{"command":"pytest"}}]`)
	s.expect(s.fire(`"hook_event_name":"SubagentStop","last_assistant_message":""`), "", outcome.Unchecked)
	s.expect(s.stop("All tests pass.", false), "", outcome.Accepted)
}
