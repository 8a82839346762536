package event_test

import (
	"encoding/json"
	"errors"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"deputy/hook/event"
)

const write = `{"session_id":"s","cwd":"/app","effort":{"prompt":"inner"},"hook_event_name":"PreToolUse",
"tool_name":"Write","tool_input":{"content":"\"agent_id\":\"x\"}","file_path":"/app/\u00e9.ts"}}`

func TestParse(t *testing.T) {
	e := event.Parse("\ufeff" + write)
	if e.Name != event.PreToolUse || e.Tool != "Write" || e.Input.Text("file_path") != "/app/é.ts" || !e.Whole() {
		t.Errorf("misread: %+v", e)
	}
	if e.Prompt != "" || e.AgentID != "" {
		t.Errorf("a nested field was taken for the event's own: %+v", e)
	}
	if e := event.Parse(`{"tool_name":"Agent","tool_input":{}}`); e.Name != event.PreToolUse {
		t.Errorf("a tool call without an event name is %q", e.Name)
	}
}

func TestNoPrefixIsWhole(t *testing.T) {
	for n := range len(write) {
		if e := event.Parse(write[:n]); e.Whole() {
			t.Fatalf("%q counts as whole", write[:n])
		}
	}
}

func TestSizeLimit(t *testing.T) {
	if _, err := event.Read(strings.NewReader(strings.Repeat(" ", event.MaxSize))); err != nil {
		t.Errorf("at the limit: %v", err)
	}
	if _, err := event.Read(strings.NewReader(strings.Repeat(" ", event.MaxSize+1))); !errors.Is(err, event.ErrTooLarge) {
		t.Errorf("over the limit: %v", err)
	}
}

func TestReplyKeepsTextAsText(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		text := rapid.StringN(1, -1, -1).Draw(t, "text")
		reply := event.Reply{Decision: event.Deny, Reason: text, Context: text, Notice: text, Block: text, WatchPaths: []string{text, "b"}, Input: `{"a":1}`}
		var got struct {
			Decision, Reason, SystemMessage string
			HookSpecificOutput              struct {
				HookEventName, PermissionDecision, PermissionDecisionReason, AdditionalContext string
				WatchPaths                                                                     []string
				UpdatedInput                                                                   struct{ A int }
			}
		}
		if err := json.Unmarshal(reply.JSON(event.PreToolUse), &got); err != nil {
			t.Fatal(err)
		}
		o := got.HookSpecificOutput
		for _, field := range []string{got.Reason, got.SystemMessage, o.PermissionDecisionReason, o.AdditionalContext, o.WatchPaths[0]} {
			if field != text {
				t.Fatalf("got %q", field)
			}
		}
		if got.Decision != "block" || o.PermissionDecision != "deny" || o.HookEventName != event.PreToolUse || o.UpdatedInput.A != 1 {
			t.Fatalf("got %+v", got)
		}
	})
}

func TestMergedReplies(t *testing.T) {
	got := event.Reply{Decision: event.Ask, Reason: "a", Context: "one"}.And(event.Reply{Decision: event.Deny, Reason: "d", Context: "two"})
	if got.Decision != event.Deny || got.Reason != "d" || got.Context != "one\ntwo" {
		t.Errorf("got %+v", got)
	}
	if out := (event.Reply{}).And(event.Reply{}).JSON(event.PreToolUse); out != nil {
		t.Errorf("passing printed %s", out)
	}
}

// FuzzParse holds the reader to the standard library on every event that the client could send.
func FuzzParse(f *testing.F) {
	f.Add(write, "say \"hi\"\n<b>")
	f.Add(`{"prompt":"\ud800`, "")
	f.Fuzz(func(t *testing.T, raw, text string) {
		e := event.Parse(raw)
		e.Input.Text("command")
		if whole := e.Whole(); !whole && json.Valid([]byte(raw)) && strings.Count(raw, "[")+strings.Count(raw, "{") < 100 {
			t.Fatalf("%q is valid", raw)
		}
		encoded, _ := json.Marshal(map[string]string{"prompt": text, "cwd": text})
		var want map[string]string
		if err := json.Unmarshal(encoded, &want); err != nil {
			t.Fatal(err)
		}
		if e := event.Parse(string(encoded)); e.Prompt != want["prompt"] || e.Cwd != want["cwd"] {
			t.Fatalf("got %q, want %q", e.Prompt, want["prompt"])
		}
	})
}
