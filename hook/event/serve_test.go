package event_test

import (
	"bytes"
	"context"
	"os"
	"os/exec"
	"runtime"
	"runtime/debug"
	"strings"
	"sync"
	"testing"
	"time"

	"deputy/hook/event"
)

// TestMain doubles as a hook whose prompt says how to fail.
func TestMain(m *testing.M) {
	if os.Getenv("BE_A_HOOK") == "" {
		os.Exit(m.Run())
	}
	event.Serve(func(e *event.Event) event.Reply {
		switch e.Prompt {
		case "panic":
			panic("in the handler")
		case "goroutine":
			go panic("where no recover reaches")
			select {}
		case "overflow":
			debug.SetMaxStack(1 << 20)
			os.Exit(recurse())
		case "map":
			runtime.GOMAXPROCS(2)
			shared := map[int]int{}
			go scribble(shared)
			scribble(shared)
		case "unlock":
			new(sync.Mutex).Unlock()
		case "fault":
			go func() { _ = os.Args[*nowhere] }()
			select {}
		case "together":
			for range 8 {
				go panic("all at once")
			}
			select {}
		case "alarm":
			event.CrashSafely() // deputy's own jobs call it twice
			os.Exit(2)
		}
		return event.Reply{Context: "hello"}
	})
}

var nowhere *int

func recurse() int { return recurse() + 1 } //nolint:staticcheck // it is meant to overflow

func scribble(shared map[int]int) {
	for i := 0; ; i++ {
		shared[i%64] = i
	}
}

// hook runs that stand-in. One that hangs is killed, and fails the test.
func hook(t *testing.T, input string) *exec.Cmd {
	ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
	t.Cleanup(cancel)
	cmd := exec.CommandContext(ctx, os.Args[0])
	cmd.Cancel = func() error {
		t.Errorf("%.30s: the hook hangs", input)
		return cmd.Process.Kill()
	}
	if self, err := os.Executable(); err == nil {
		cmd.Path = self
	}
	cmd.Dir, cmd.Env, cmd.Stdin = t.TempDir(), []string{"BE_A_HOOK=1"}, strings.NewReader(input)
	return cmd
}

func TestFailuresNeverBlock(t *testing.T) {
	for input, says := range map[string]string{
		`{"prompt":"panic"}`:     "internal error",
		`{"prompt":"goroutine"}`: "where no recover reaches",
		`{"prompt":"overflow"}`:  "stack overflow",
		`{"prompt":"map"}`:       "concurrent map writes",
		`{"prompt":"unlock"}`:    "unlock of unlocked mutex",
		`{"prompt":"fault"}`:     "nil pointer dereference",
		`{"prompt":"together"}`:  "all at once",
		`{"prompt":"` + strings.Repeat("x", event.MaxSize) + `"}`: "over the limit of 16 MiB",
	} {
		var stdout, stderr bytes.Buffer
		cmd := hook(t, input)
		cmd.Stdout, cmd.Stderr = &stdout, &stderr
		_ = cmd.Run()
		// A caller may see only the low byte, and Wine ends a crash with 0xC0000602.
		if byte(cmd.ProcessState.ExitCode()) == 2 || stdout.Len() > 0 || !strings.Contains(stderr.String(), says) {
			t.Errorf("%.30s: %v, stdout %q, stderr %.200q", input, cmd.ProcessState, &stdout, &stderr)
		}
	}
}

func TestAHookCanStillBlockOnPurpose(t *testing.T) {
	cmd := hook(t, `{"prompt":"alarm"}`)
	if err := cmd.Run(); cmd.ProcessState.ExitCode() != 2 {
		t.Errorf("got %v, want exit status 2", err)
	}
}

func TestClosedStdoutNeverBlocks(t *testing.T) {
	reader, writer, err := os.Pipe()
	if err != nil || reader.Close() != nil {
		t.Fatal(err)
	}
	cmd := hook(t, `{"prompt":"answer"}`)
	cmd.Stdout = writer
	if err := cmd.Run(); cmd.ProcessState == nil || cmd.ProcessState.ExitCode() == 2 {
		t.Error(err)
	}
}
