//go:build unix

package evaluate

import (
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
	const commit = " && git add . && git -c user.name=test -c user.email=test@example.com commit -qm "
	for _, c := range []struct {
		tool, input   string
		during, after string // what happens in the project while the call runs, and later
		checked       bool
	}{
		{"Read", "a.go", "echo b > a.go", "", false},
		{"Write", "/elsewhere/notes.md", "echo b > a.go", "", false},
		{"Bash", "grep -r x . > /elsewhere/list.txt", "echo b > a.go", "", false},
		{"Bash", "python tool.py", "", "echo b > a.go", false},
		{"Bash", "sed -i s/a/b/ a.go", "echo b > a.go", "", true},
		{"Bash", "python tool.py", "mkdir cache && touch cache/a.pyc", "", false},
		{"Bash", "python tool.py", "touch a.go", "", false},
		{"Bash", "python tool.py", "echo b > a.go", "", true},
		{"Bash", "sh fix.sh", "rm a.go", "", true},
		{"Bash", "sh fix.sh", "echo b > new.go" + commit + "fix", "", true},
	} {
		s := newScene(t)
		s.write(filepath.Join(s.config, policy.FileName), "---\nchecks: [{run: exit 1}]\n---\n")
		sh := func(script string) {
			cmd := exec.CommandContext(t.Context(), "sh", "-c", script)
			if cmd.Dir = s.root; cmd.Run() != nil {
				t.Fatal("failed:", script)
			}
		}
		row := func(role, block string) {
			s.rows = append(s.rows, fmt.Sprintf(`{"type":%q,"timestamp":%q,"message":{"content":[%s]}}`, role, time.Now().Format(time.RFC3339Nano), block))
		}
		sh("rm -r .git && git init -q && echo a > a.go && echo cache > .gitignore && export GIT_COMMITTER_DATE=2020-01-01T00:00:00Z" + commit + "start")
		s.trust()
		row("assistant", fmt.Sprintf(`{"type":"tool_use","id":"1","name":%q,"input":{"file_path":%q}}`, c.tool, c.input))
		sh(c.during)
		row("user", `{"type":"tool_result","tool_use_id":"1"}`)
		time.Sleep(50 * time.Millisecond) // past the file system's coarse clock
		sh(c.after)
		if checked := s.stop("It is fine.", false).Block != ""; checked != c.checked {
			t.Errorf("%+v: checked %v", c, checked)
		}
	}
}

func TestAnExploreIsNotCheckedForWhatItMayHaveRun(t *testing.T) {
	s := newScene(t)
	s.write(filepath.Join(s.config, policy.FileName), "---\nchecks: [{run: exit 1}]\n---\n")
	if err := ledger.Open("s").Record(time.Now(), &ledger.Worker{ToolUseID: "launch", Type: "Explore"}); err != nil {
		t.Fatal(err)
	}
	s.trust()
	s.use("Bash", "command", "python tool.py")
	s.expect(s.stop("It is fine.", false), "", outcome.Accepted)
}
