package event_test

import (
	"bytes"
	"os"
	"os/exec"
	"strings"
	"testing"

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
		}
		return event.Reply{Context: "hello"}
	})
}

func hook(t *testing.T, input string) *exec.Cmd {
	cmd := exec.Command(os.Args[0])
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
		`{"prompt":"` + strings.Repeat("x", event.MaxSize) + `"}`: "over the limit of 16 MiB",
	} {
		var stdout, stderr bytes.Buffer
		cmd := hook(t, input)
		cmd.Stdout, cmd.Stderr = &stdout, &stderr
		_ = cmd.Run() // the status is checked below
		if cmd.ProcessState.ExitCode() == 2 || stdout.Len() > 0 || !strings.Contains(stderr.String(), says) {
			t.Errorf("%.30s: %v, stdout %q, stderr %.200q", input, cmd.ProcessState, &stdout, &stderr)
		}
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
