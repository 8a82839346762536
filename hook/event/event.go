// Package event reads what the client sends a hook and writes what the hook answers.
package event

import (
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/tidwall/gjson"
)

// The events that deputy is registered for.
const (
	SessionStart       = "SessionStart"
	UserPromptSubmit   = "UserPromptSubmit"
	PreToolUse         = "PreToolUse"
	PostToolUse        = "PostToolUse"
	PostToolUseFailure = "PostToolUseFailure"
	PermissionRequest  = "PermissionRequest"
	SubagentStart      = "SubagentStart"
	SubagentStop       = "SubagentStop"
	Stop               = "Stop"
	ConfigChange       = "ConfigChange"
	FileChanged        = "FileChanged"
)

// Describe is deputy's own event. A hook answers it with what it gates as the context, and with
// what it was compiled from as the notice.
const Describe = "DeputyDescribe"

// Event is one hook input. It decodes the fields that most calls need and leaves the rest as text.
type Event struct {
	Name           string
	SessionID      string
	TranscriptPath string
	Cwd            string
	PromptID       string
	PermissionMode string
	AgentID        string // set only inside a worker
	AgentType      string
	Prompt         string
	Tool           string
	ToolUseID      string
	Input          Object // tool_input
	Response       Object // tool_response
	All            Object // the whole event

	foreign bool // it has a field that only other hosts send
}

// Parse reads an event. It is lenient: see [Event.Whole].
func Parse(text string) Event {
	text = strings.TrimPrefix(text, "\ufeff")
	e := Event{All: Object(text)}
	root := gjson.Parse(text)
	if !root.IsObject() {
		return e
	}
	root.ForEach(func(key, value gjson.Result) bool {
		e.set(key.Str, value)
		return true
	})
	if e.Name == "" && e.Tool != "" && e.Response == "" {
		e.Name = PreToolUse
	}
	return e
}

func (e *Event) set(key string, value gjson.Result) {
	switch key {
	case "hook_event_name":
		e.Name = value.Str
	case "session_id":
		e.SessionID = value.Str
	case "transcript_path":
		e.TranscriptPath = value.Str
	case "cwd":
		e.Cwd = value.Str
	case "prompt_id":
		e.PromptID = value.Str
	case "permission_mode":
		e.PermissionMode = value.Str
	case "agent_id":
		e.AgentID = value.Str
	case "agent_type":
		e.AgentType = value.Str
	case "prompt":
		e.Prompt = value.Str
	case "tool_name":
		e.Tool = value.Str
	case "tool_use_id":
		e.ToolUseID = value.Str
	case "tool_input":
		e.Input = Object(value.Raw)
	case "tool_response":
		e.Response = Object(value.Raw)
	case "turn_id", "timestamp", "cursor_version", "conversation_id", "workspace_roots", "sessionId":
		e.foreign = true
	}
}

// Foreign reports whether the event is from a host that deputy does not know. Several run the hooks
// in Claude Code's settings, and have other tools and agents, and no way to tell a worker.
func (e *Event) Foreign() bool {
	foreign := e.foreign || strings.HasPrefix(filepath.Base(e.TranscriptPath), "rollout-")
	return foreign && (e.SessionID == "" || e.SessionID != os.Getenv("CLAUDE_CODE_SESSION_ID")) // Claude Code may gain such a field
}

// Whole reports whether the input was complete, valid JSON. It costs a pass over the text, so the
// hook asks only when it has something to say.
func (e *Event) Whole() bool { return gjson.Valid(string(e.All)) }

// Relayed returns the opening tag, without its brackets, of a prompt that the client or another agent
// wrote rather than the person, and "" for any other. That tag is the only sign. One line may
// introduce it.
func Relayed(prompt string) string {
	text := strings.TrimLeft(prompt, "\ufeff \t\r\n")
	if lead, rest, _ := strings.Cut(text, "\n"); !strings.HasPrefix(lead, "<") && strings.HasSuffix(lead, ":") && strings.Contains(lead, " sent a message") {
		text = rest
	}
	if !strings.HasPrefix(text, "<") {
		return ""
	}
	tag, _, _ := strings.Cut(text[1:], ">")
	// A person may wrap text in <error-message> too, but names no sender.
	name, _, sender := strings.Cut(tag, " ")
	if slices.Contains([]string{"task-notification", "scheduled-task", "agent-message", "teammate-message"}, name) || sender && strings.HasSuffix(name, "-message") {
		return tag
	}
	return ""
}

// IsLaunch reports whether the event's tool starts a worker.
func (e *Event) IsLaunch() bool { return e.Tool == "Agent" || e.Tool == "Task" }

// Object is the undecoded text of a JSON object.
type Object string

// Get returns the value at a dotted path.
func (o Object) Get(path string) gjson.Result { return gjson.Get(string(o), path) }

// Text returns the string at a dotted path, or "" if there is none.
func (o Object) Text(path string) string { return o.Get(path).Str }
