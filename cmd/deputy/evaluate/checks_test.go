//go:build unix

package evaluate

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"testing"
	"time"

	"deputy/hook/ledger"
	"deputy/hook/outcome"
	"deputy/sources/policy"
)

func (s *scene) trust() {
	request, err := policy.Inspect(policy.Options{ConfigDir: s.config, Root: s.root})
	if err != nil || request.Approve() != nil {
		s.Fatal("cannot trust the project:", err)
	}
}

// use adds a call that succeeded.
func (s *scene) use(tool, key, value string) {
	id := strconv.Itoa(len(s.rows))
	s.add("assistant", fmt.Sprintf(`[{"type":"tool_use","id":%q,"name":%q,"input":{%q:%q}}]`, id, tool, key, value))
	s.result(id, "", false)
}

// withOwnCheck is a scene in which the user has a check, and the worker has edited a file.
func withOwnCheck(t *testing.T, command string) *scene {
	s := newScene(t)
	s.write(filepath.Join(s.config, policy.FileName), "---\nchecks: [{run: "+command+"}]\n---\n")
	s.use("Edit", "file_path", filepath.Join(s.root, "pager.go"))
	return s
}

func TestChecks(t *testing.T) {
	for check, critique := range map[string]string{
		`{run: "echo broken; exit 3"}`:             "status 3. Its output ends:\nbroken",
		`{run: "false", agents: [FIX*]}`:           "`false` failed",
		`{run: "false", shapes: [go]}`:             "`false` failed",
		`{run: "sleep 60 | cat", timeout: 1}`:      "did not finish within 1s",
		`{run: "false", agents: [writer]}`:         "",
		`{run: "test -d .git"}`:                    "",
		`{run: "no-such-program-is-installed -v"}`: "",
	} {
		s := newScene(t)
		s.write(filepath.Join(s.config, policy.FileName), "---\nchecks: ["+check+"]\n---\n")
		s.trust()
		s.use("Edit", "file_path", filepath.Join(s.root, "pager.go"))
		s.expect(s.stop("Partial report: the cause is still unknown.", false), "", outcome.Accepted)
		s.expect(s.stop("It is fine.", false), critique, map[bool]string{true: outcome.Accepted, false: outcome.SentBack}[critique == ""])
	}
}

func TestProjectChecksNeedTrust(t *testing.T) {
	s := withOwnCheck(t, "'true'")
	s.trust() // before the project had a file
	s.write(policy.ProjectFile(s.root), "---\nchecks: [{run: exit 1}]\n---\n")
	s.expect(s.stop("It is fine.", false), "", outcome.Accepted)
	s.trust()
	s.expect(s.stop("It is fine.", false), "`exit 1` failed", outcome.SentBack)
}

func TestOwnChecksRunNothingInAnUntrustedProject(t *testing.T) {
	s := withOwnCheck(t, "touch ran")
	first := s.stop("It is fine.", false)
	s.expect(first, "", outcome.Unchecked)
	if _, err := os.Stat(filepath.Join(s.root, "ran")); err == nil || !strings.Contains(first.Notice, "deputy trust") || s.stop("It is fine.", false).Notice != "" {
		t.Errorf("the check's file: %v; the notice: %q", err, first.Notice)
	}
	s.trust()
	s.expect(s.stop("It is fine.", false), "", outcome.Accepted)
	if _, err := os.Stat(filepath.Join(s.root, "ran")); err != nil {
		t.Error(err)
	}
}

func TestABrokenFileNeverPassesForACheckedReport(t *testing.T) {
	const typo = "---\nchekcs: []\n---\n"
	s := withOwnCheck(t, "exit 1")
	s.trust()
	s.write(policy.ProjectFile(s.root), typo)
	s.expect(s.stop("It is fine.", false), "`exit 1` failed", outcome.SentBack)

	s = withOwnCheck(t, "exit 0")
	s.write(policy.ProjectFile(s.root), typo)
	s.trust()
	s.expect(s.stop("It is fine.", false), "", outcome.Unchecked)

	s = withOwnCheck(t, "[")
	s.expect(s.stop("It is fine.", false), "", outcome.Unchecked)
}

func TestChecksAreOnlyForAWorkerThatChangedTheProject(t *testing.T) {
	for _, c := range []struct {
		agent, tool, key, value string
		touches, checked        bool
	}{
		{"fixer", "Read", "file_path", "pager.go", true, false},
		{"fixer", "Write", "file_path", "/elsewhere/notes.md", false, false},
		{"fixer", "Bash", "command", "ls > /elsewhere/list.txt", false, false},
		{"fixer", "Bash", "command", "python tool.py", false, false},
		{"fixer", "Bash", "command", "python tool.py", true, true},
		{"Explore", "Bash", "command", "python tool.py", true, false},
		{"Explore", "Bash", "command", "sed -i s/a/b/ pager.go", true, true},
	} {
		s := newScene(t)
		s.write(filepath.Join(s.config, policy.FileName), "---\nchecks: [{run: exit 1}]\n---\n")
		s.write(filepath.Join(s.root, "pager.go"), "")
		began := time.Now().Add(time.Hour)
		s.rows = []string{fmt.Sprintf(`{"type":"user","timestamp":%q,"message":{"content":"Look."}}`, began.Format(time.RFC3339))}
		err := errors.Join(os.RemoveAll(filepath.Join(s.root, ".git")), exec.CommandContext(t.Context(), "git", "init", "-q", s.root).Run(),
			ledger.Open("s").Record(time.Now(), &ledger.Worker{ToolUseID: "launch", Type: c.agent}))
		if c.touches {
			err = errors.Join(err, os.Chtimes(filepath.Join(s.root, "pager.go"), began, began.Add(time.Minute)))
		}
		if err != nil {
			t.Fatal(err)
		}
		s.trust()
		s.use(c.tool, c.key, c.value)
		if checked := s.stop("It is fine.", false).Block != ""; checked != c.checked {
			t.Errorf("%+v: checked %v", c, checked)
		}
	}
}
