//go:build unix

package e2e

import (
	"bytes"
	"context"
	"fmt"
	"io"
	"os/exec"
	"strings"
	"sync"
	"syscall"
	"time"

	"github.com/tidwall/gjson"
)

// patience bounds every wait. It is long because a story may have to compile Go's own library.
const patience = 2 * time.Minute

// session is one running client.
type session struct {
	stdin          io.WriteCloser
	stdout, stderr output
	kill           context.CancelFunc
	done           chan struct{}
	err            error // how the client ended; read it once done is closed
}

// startSession runs the client on a screen, or with pipes if there is none.
func startSession(binary, dir string, env, args []string, screen *screen) (*session, error) {
	ctx, cancel := context.WithCancel(context.Background())
	s := &session{kill: cancel, done: make(chan struct{})}
	cmd := exec.CommandContext(ctx, binary, args...)
	cmd.Dir, cmd.Env, cmd.Stdout, cmd.Stderr = dir, env, &s.stdout, &s.stderr
	cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	cmd.Cancel = func() error { return syscall.Kill(-cmd.Process.Pid, syscall.SIGKILL) }
	cmd.WaitDelay = 5 * time.Second
	var err error
	if screen == nil {
		s.stdin, err = cmd.StdinPipe()
	} else {
		cmd.Stdin, cmd.Stdout, cmd.Stderr = screen.tty, screen.tty, screen.tty
		cmd.SysProcAttr = &syscall.SysProcAttr{Setsid: true, Setctty: true}
	}
	if err == nil {
		err = cmd.Start()
	}
	if err != nil {
		cancel()
		return nil, err
	}
	go func() {
		s.err = cmd.Wait()
		close(s.done)
	}()
	return s, nil
}

// send types a prompt, and returns a test for the end of its turn. Finished workers start turns of
// their own, so only a result after the client's echo of this prompt counts.
func (s *session) send(prompt string) (ended func() bool, err error) {
	before := len(s.events())
	id := fmt.Sprintf("00000000-0000-4000-8000-%012d", time.Now().UnixMicro()%1e12)
	_, err = fmt.Fprintf(s.stdin, `{"type":"user","uuid":%q,"message":{"role":"user","content":%s}}`+"\n", id, gjson.AppendJSONString(nil, prompt))
	return func() bool {
		taken := strings.HasPrefix(prompt, "/") // the client's own commands are not echoed
		for _, e := range s.events()[before:] {
			taken = taken || e.Get("isReplay").Bool() && e.Get("uuid").Str == id
			if taken && e.Get("type").Str == "result" {
				return true
			}
		}
		return false
	}, err
}

// events returns the complete lines that the client has printed.
func (s *session) events() []gjson.Result {
	var events []gjson.Result
	for line := range strings.Lines(s.stdout.String()) {
		if strings.HasSuffix(line, "\n") {
			events = append(events, gjson.Parse(line))
		}
	}
	return events
}

func (s *session) ended() bool {
	select {
	case <-s.done:
		return true
	default:
		return false
	}
}

// until polls a condition, and reports whether it came true in time.
func until(condition func() bool) bool {
	for deadline := time.Now().Add(patience); !condition(); time.Sleep(50 * time.Millisecond) {
		if time.Now().After(deadline) {
			return false
		}
	}
	return true
}

// output is a buffer that may be read while a process writes to it.
type output struct {
	mu   sync.Mutex
	text bytes.Buffer
}

func (o *output) Write(p []byte) (int, error) {
	o.mu.Lock()
	defer o.mu.Unlock()
	return o.text.Write(p)
}

func (o *output) String() string {
	o.mu.Lock()
	defer o.mu.Unlock()
	return o.text.String()
}
