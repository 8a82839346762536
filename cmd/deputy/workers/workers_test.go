package workers

import (
	"fmt"
	"net"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"deputy/hook/event"
	"deputy/hook/ledger"
	"deputy/sources/transcript"
)

// scene is a session whose client is the test, with one worker that has been silent for an hour.
type scene struct {
	*testing.T
	home, parent string
	session      ledger.Session
}

func silentIn(t *testing.T, tool, input string) *scene {
	home := t.TempDir()
	t.Setenv("XDG_STATE_HOME", home)
	t.Setenv("CLAUDE_CONFIG_DIR", home)
	t.Setenv("CLAUDE_PID", strconv.Itoa(os.Getpid()))
	t.Setenv("DEPUTY_SILENCE", "")
	s := &scene{t, home, filepath.Join(home, "s.jsonl"), ledger.Open("s")}
	s.record(ledger.Worker{ToolUseID: "t1", State: ledger.Launched, Description: "Survey", Transcript: s.parent, Client: os.Getpid()})
	s.record(ledger.Worker{ToolUseID: "t1", AgentID: "a1"})
	s.pending("a1", time.Hour, tool, input)
	return s
}

func (s *scene) must(err error) {
	if s.Helper(); err != nil {
		s.Fatal(err)
	}
}

func (s *scene) record(news ledger.Worker) { s.must(s.session.Record(time.Now(), &news)) }

func (s *scene) write(path, text string) {
	s.must(os.MkdirAll(filepath.Dir(path), 0o700))
	s.must(os.WriteFile(path, []byte(text), 0o600))
}

func (s *scene) pending(agent string, age time.Duration, tool, input string) {
	s.write(transcript.WorkerPath(s.parent, agent), fmt.Sprintf(
		`{"type":"assistant","timestamp":%q,"message":{"content":[{"type":"tool_use","id":"call-%s","name":%q,"input":%s}]}}`+"\n",
		time.Now().Add(-age).Format(time.RFC3339Nano), agent, tool, input))
}

func (s *scene) status(status string) {
	s.write(filepath.Join(s.home, "sessions", strconv.Itoa(os.Getpid())+".json"), `{"kind":"interactive","status":"`+status+`"}`)
}

func (s *scene) verdict(probe bool, want Verdict) {
	s.Helper()
	if got := List(time.Now())[0].Measure(s.Context(), time.Now(), probe); got.Verdict != want {
		s.Errorf("got %+v, want %s", got, want)
	}
}

func (s *scene) watch() <-chan string {
	done := make(chan string, 1)
	e := &event.Event{SessionID: "s", ToolUseID: "t1", TranscriptPath: s.parent, Response: `{"status":"async_launched","agentId":"a1"}`}
	go func() { done <- Watch(e) }()
	return done
}

func TestFetchIsMeasured(t *testing.T) {
	var asked atomic.Int32
	server := httptest.NewServer(http.HandlerFunc(func(_ http.ResponseWriter, r *http.Request) {
		if asked.Add(1); r.Method != http.MethodHead || r.RequestURI != "/" {
			t.Errorf("the probe was %s %s", r.Method, r.RequestURI)
		}
	}))
	defer server.Close()
	s := silentIn(t, "WebFetch", `{"url":"`+server.URL+`/private?key=1"}`)
	if s.verdict(false, Unknown); asked.Load() != 0 {
		t.Error("the host was asked without --probe")
	}
	s.verdict(true, Hung)

	connection, err := net.Dial("tcp", server.Listener.Addr().String())
	s.must(err)
	s.verdict(true, Working)
	s.must(connection.Close())
	server.Close()
	s.verdict(true, Unreachable)
}

func TestCommandIsMeasured(t *testing.T) {
	s := silentIn(t, "Bash", `{"command":"sleep '31'"}`)
	s.verdict(false, Hung)
	child := exec.Command("sleep", "31")
	if err := child.Start(); err != nil {
		t.Skip(err)
	}
	defer func() { _, _ = child.Process.Kill(), child.Wait() }()
	s.verdict(false, Working)
}

func TestSilenceAloneIsNoVerdict(t *testing.T) {
	s := silentIn(t, "Read", `{"file_path":"a"}`)
	s.verdict(true, Unknown)
	_, err := s.session.Tally("a1").Wait()
	s.must(err)
	s.verdict(true, Waiting)
	s.status("busy") // the person has answered
	s.verdict(true, Unknown)
}

func TestWorkerIsAsActiveAsItsOwnWorker(t *testing.T) {
	s := silentIn(t, "Agent", `{}`)
	s.must(s.session.Record(time.Now().Add(time.Second), &ledger.Worker{ToolUseID: "call-a1", State: ledger.Launched, Transcript: s.parent}))
	s.record(ledger.Worker{ToolUseID: "call-a1", AgentID: "a2"})
	s.pending("a2", time.Second, "Read", `{}`)
	s.verdict(false, Active)
}

func TestWatchdogWakesTheParent(t *testing.T) {
	got := <-silentIn(t, "WebFetch", `{"url":"https://example.com/a"}`).watch()
	for _, want := range []string{`"Survey" has been silent for 1 h`, `WebFetch "https://example.com/a" has been pending for 1 h`, `TaskStop with task_id "a1"`} {
		if !strings.Contains(got, want) {
			t.Errorf("want %q in %q", want, got)
		}
	}
}

func TestWatchdogSparesAWaitAndEndsWithTheWorker(t *testing.T) {
	s := silentIn(t, "Bash", `{"command":"make"}`)
	s.status("waiting")
	done := s.watch()
	time.Sleep(tick)
	s.record(ledger.Worker{AgentID: "a1", State: ledger.Killed})
	if got := <-done; got != "" || len(List(time.Now())) != 0 {
		t.Errorf("got %q and %d live workers", got, len(List(time.Now())))
	}
}

func TestWatchdogEndsWithoutALedger(t *testing.T) {
	s := silentIn(t, "Bash", `{"command":"make"}`)
	s.pending("a1", 0, "Bash", `{"command":"make"}`)
	t.Setenv("XDG_STATE_HOME", t.TempDir())
	s.write(s.parent, fmt.Sprintf(`{"type":"user","timestamp":%q,"message":{"content":"<task-notification><task-id>a1</task-id>"}}`+"\n",
		time.Now().Add(time.Minute).Format(time.RFC3339)))
	if got := <-s.watch(); got != "" {
		t.Errorf("got %q", got)
	}
}

func TestWatchdogEndsWithTheClient(t *testing.T) {
	s := silentIn(t, "Bash", `{"command":"make"}`)
	client := exec.Command(os.Args[0], "-test.run=^$")
	s.must(client.Run())
	t.Setenv("CLAUDE_PID", strconv.Itoa(client.Process.Pid))
	if got := <-s.watch(); got != "" {
		t.Errorf("got %q", got)
	}
}
