//go:build unix

package e2e

import (
	"net/http/httptest"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/rogpeppe/go-internal/testscript"

	"deputy/cmd/deputy/e2e/mockapi"
)

// story is the state of one script: the client, and the model of its latest session.
type story struct {
	binary  string
	api     *mockapi.API
	server  *httptest.Server
	session *session
	screen  *screen // nil unless the session is interactive
}

type storyKey struct{}

const apiKey = "dummy-key-for-local-mock"

// client is the script command that starts, stops and runs the client.
func (s *story) client(ts *testscript.TestScript, args []string) {
	switch verb, args := args[0], args[1:]; verb {
	case "start":
		if !slices.ContainsFunc(args, modeFlag.MatchString) {
			args = append(args, "--permission-mode="+ts.Getenv("MODE"))
		}
		s.start(ts, slices.Concat(args, []string{"-p", "--verbose", "--replay-user-messages", "--include-hook-events",
			"--input-format=stream-json", "--output-format=stream-json",
			"--allowedTools=Bash,Monitor,Read,Write,Edit,NotebookEdit,Skill"}))
	case "terminal":
		s.startTerminal(ts, args)
	case "run":
		s.start(ts, args)
		s.stop(ts)
		show(ts, s.session.stdout.String())
	case "stop":
		s.stop(ts)
	default:
		ts.Fatalf("usage: client start|terminal|stop|run")
	}
}

func (s *story) start(ts *testscript.TestScript, args []string) {
	s.reset(ts)
	s.launch(ts, args)
}

// reset replaces what is left of the last session with a fresh model.
func (s *story) reset(ts *testscript.TestScript) {
	if s.session != nil && !s.session.ended() {
		ts.Fatalf("the client is still running")
	}
	s.kill()
	s.api = &mockapi.API{Scripts: scripts(ts)}
	s.server = httptest.NewServer(s.api)
}

// launch runs the client with nothing of this process's environment. Leading NAME=value arguments
// are added to its own.
func (s *story) launch(ts *testscript.TestScript, args []string) {
	env := []string{
		"PATH=/usr/bin:/bin", "SHELL=/bin/bash", "LANG=C.UTF-8", "GOPROXY=off",
		"HOME=" + ts.Getenv("HOME"), "CLAUDE_CONFIG_DIR=" + ts.Getenv("CLAUDE_CONFIG_DIR"),
		"TMPDIR=" + ts.Getenv("TMPDIR"), "CLAUDE_CODE_TMPDIR=" + ts.Getenv("TMPDIR"),
		"ANTHROPIC_API_KEY=" + apiKey, "ANTHROPIC_BASE_URL=" + s.server.URL,
		"CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC=1", "DISABLE_TELEMETRY=1", "DISABLE_ERROR_REPORTING=1",
		"DISABLE_AUTOUPDATER=1", "CLAUDE_CODE_DISABLE_OFFICIAL_MARKETPLACE_AUTOINSTALL=1",
	}
	for len(args) > 0 && assignment.MatchString(args[0]) {
		env, args = append(env, args[0]), args[1:]
	}
	var err error
	s.session, err = startSession(s.binary, ts.MkAbs("."), env, args, s.screen)
	ts.Check(err)
}

var (
	assignment = regexp.MustCompile(`^[A-Z_][A-Z0-9_]*=`)
	modeFlag   = regexp.MustCompile(`^--permission-mode(=|$)`)
	variable   = regexp.MustCompile(`\$\{\w+\}`)
)

// scripts reads the story's NAME.chat files.
func scripts(ts *testscript.TestScript) map[string]mockapi.Script {
	files, err := filepath.Glob(filepath.Join(ts.Getenv("WORK"), "*.chat"))
	ts.Check(err)
	found := map[string]mockapi.Script{}
	for _, file := range files {
		script, err := mockapi.Parse(variable.ReplaceAllStringFunc(ts.ReadFile(file), func(ref string) string {
			if value := ts.Getenv(strings.Trim(ref, "${}")); value != "" {
				return value
			}
			return ref
		}))
		if err != nil {
			ts.Fatalf("%s: %v", filepath.Base(file), err)
		}
		found[strings.TrimSuffix(filepath.Base(file), ".chat")] = script
	}
	return found
}

// stop ends the input, and fails unless the client then exits cleanly by itself.
func (s *story) stop(ts *testscript.TestScript) {
	if s.screen != nil {
		s.stopTerminal(ts)
	} else {
		_ = s.session.stdin.Close() // already closed if the client has ended
	}
	s.await(ts, "the client to exit", s.session.ended)
	if s.session.err != nil {
		ts.Fatalf("client: %v\n%s", s.session.err, s.printed())
	}
}

// await waits for a condition, and gives up as soon as the client has ended without it.
func (s *story) await(ts *testscript.TestScript, what string, condition func() bool) {
	met := false
	until(func() bool {
		ended := s.session.ended()
		met = condition()
		return met || ended
	})
	if !met {
		ts.Fatalf("gave up waiting for %s; the client printed:\n%s", what, s.printed())
	}
}

func (s *story) printed() string {
	if s.screen != nil {
		return s.screen.String()
	}
	return s.session.stdout.String() + s.session.stderr.String()
}

func (s *story) kill() {
	if s.session != nil {
		s.session.kill()
		<-s.session.done
	}
	if s.screen != nil {
		s.screen.close()
		s.screen = nil
	}
	if s.server != nil {
		s.server.Close()
	}
}
