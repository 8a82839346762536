package worker_test

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"deputy/compiler"
	"deputy/hook"
	"deputy/hook/event"
	"deputy/hook/ledger"
	"deputy/hook/table"
	"deputy/sources"
)

const bounded = "\nCap: 2 tool calls\nPartial is fine."

// session sends events to the hook as the client would.
type session struct {
	testing.TB
	set      *table.Set
	id, mode string
	root     string
	launches int
}

// start compiles a catalog of the given files, with policy as the frontmatter of its deputy.md.
func start(t testing.TB, policy string, files ...string) *session {
	home, err := filepath.EvalSymlinks(t.TempDir())
	if err != nil {
		t.Fatal(err)
	}
	s := &session{TB: t, id: "s1", mode: "default", root: filepath.Join(home, "app")}
	for name, value := range map[string]string{
		"HOME": home, "USERPROFILE": home, "CLAUDE_CONFIG_DIR": filepath.Join(home, ".claude"), "XDG_STATE_HOME": filepath.Join(home, "state"),
		"XDG_DATA_HOME": "", "XDG_CACHE_HOME": "", "CLAUDE_PROJECT_DIR": s.root, "CLAUDE_PID": "", "CLAUDE_CODE_SESSION_ATTENDED": "", "CLAUDE_CODE_ENTRYPOINT": "",
	} {
		t.Setenv(name, value)
	}
	files = append(files, "app/.git/HEAD", "", ".claude/deputy.md", "---\n"+policy+"\n---\n")
	for i := 0; i < len(files); i += 2 {
		s.write(filepath.Join(home, files[i]), files[i+1])
	}
	in, err := sources.Load(sources.Options{Dir: s.root})
	if err == nil {
		s.set, _, err = compiler.Set(in)
	}
	if err != nil {
		t.Fatal(err)
	}
	return s
}

func (s *session) write(path, text string) {
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		s.Fatal(err)
	}
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		s.Fatal(err)
	}
}

func quote(text string) string {
	quoted, _ := json.Marshal(text) // a string always encodes
	return string(quoted)
}

func (s *session) transcript() string { return filepath.Join(s.root, "..", "session.jsonl") }

func (s *session) send(name, members string) event.Reply {
	e := event.Parse(fmt.Sprintf(`{"hook_event_name":%q,"session_id":%q,"permission_mode":%q,"cwd":%s,"transcript_path":%s,%s}`,
		name, s.id, s.mode, quote(s.root), quote(s.transcript()), members))
	return hook.Answer(s.set, &e)
}

// launch gives each launch the next tool-use id: t1, t2 and so on.
func (s *session) launch(brief string, members ...string) event.Reply {
	s.launches++
	input := strings.Join(append(members, `"prompt":`+quote(brief)), ",")
	return s.send(event.PreToolUse, fmt.Sprintf(`"tool_name":"Agent","tool_use_id":"t%d","tool_input":{%s}`, s.launches, input))
}

// begin starts a worker, and returns what it is told.
func (s *session) begin(agent, kind string) string {
	return s.send(event.SubagentStart, fmt.Sprintf(`"agent_id":%q,"agent_type":%q`, agent, kind)).Context
}

// briefed launches a worker in the foreground, and returns what it is told at its start.
func (s *session) briefed(brief string) string {
	const kind = "claude"
	s.launch(brief, `"subagent_type":`+quote(kind))
	return s.begin(fmt.Sprint("w", s.launches), kind)
}

// background launches the worker a1 and ties it as the client does for one in the background.
func (s *session) background(brief string) {
	s.launch(brief)
	s.begin("a1", "general-purpose")
	s.send(event.PostToolUse, fmt.Sprintf(`"tool_name":"Agent","tool_use_id":"t%d","tool_response":{"status":"async_launched","agentId":"a1"}`, s.launches))
}

func (s *session) meta(agent, toolUseID string) {
	s.write(ledger.Transcript(s.transcript(), agent)+".meta.json", `{"toolUseId":`+quote(toolUseID)+`}`)
}

func (s *session) call(agent, tool, input string) event.Reply {
	return s.send(event.PreToolUse, fmt.Sprintf(`"agent_id":%q,"tool_name":%q,"tool_input":%s`, agent, tool, input))
}

// calls makes n calls and returns a letter for each answer: . passed, t told, x refused.
func (s *session) calls(agent, tool string, n int) (answers string) {
	for range n {
		switch reply := s.call(agent, tool, "{}"); {
		case reply.Decision == event.Deny:
			answers += "x"
		case reply.Context != "":
			answers += "t"
		default:
			answers += "."
		}
	}
	return answers
}

func (s *session) equal(got, want string) {
	s.Helper()
	if got != want {
		s.Errorf("got %q, want %q", got, want)
	}
}

// has checks that text holds each part, or lacks it if the part starts with "!".
func (s *session) has(text string, parts ...string) {
	s.Helper()
	for _, part := range parts {
		if bare, lacks := strings.CutPrefix(part, "!"); strings.Contains(filepath.ToSlash(text), bare) == lacks {
			s.Errorf("want %q in:\n%s", part, text)
		}
	}
}
