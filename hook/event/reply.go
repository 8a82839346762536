package event

import (
	"cmp"
	"slices"
	"unicode/utf16"

	"github.com/tidwall/gjson"
)

// Decision is the answer to a tool call. There is no "allow": that would skip the person's
// permission prompt.
type Decision uint8

// The decisions, weakest first.
const (
	Pass Decision = iota
	Ask
	Deny
)

// String returns the decision as the client spells it.
func (d Decision) String() string { return [...]string{"pass", "ask", "deny"}[d] }

// Reply is what a hook answers. The zero Reply prints nothing.
type Reply struct {
	Decision   Decision
	Reason     string   // why the call is denied or asked about
	Context    string   // for the model
	Notice     string   // for the person; the model never sees it
	Input      Object   // replaces the tool's whole input
	Block      string   // sends a stopping worker back with this text
	WatchPaths []string // on SessionStart: what the client should watch
}

// MaxContext is the most characters of context that the client passes on. Of more it shows the model
// only the start.
const MaxContext = 10_000

// Length counts characters as the client does.
func Length(text string) (n int) {
	for _, r := range text {
		n += utf16.RuneLen(r)
	}
	return n
}

// And merges two replies: the stronger decision holds, and texts are joined.
func (r Reply) And(other Reply) Reply {
	if other.Decision > r.Decision {
		r.Decision, r.Reason = other.Decision, other.Reason
	} else if other.Decision == r.Decision {
		r.Reason = lines(r.Reason, other.Reason)
	}
	r.Context = lines(r.Context, other.Context)
	r.Notice = lines(r.Notice, other.Notice)
	r.Block = lines(r.Block, other.Block)
	r.Input = cmp.Or(other.Input, r.Input)
	r.WatchPaths = slices.Concat(r.WatchPaths, other.WatchPaths)
	return r
}

func lines(a, b string) string {
	if a == "" || b == "" {
		return a + b
	}
	return a + "\n" + b
}

// JSON returns the line to print for the named event, or nil when there is nothing to say.
func (r Reply) JSON(event string) []byte {
	specific := r.Decision != Pass || r.Context != "" || r.Input != "" || len(r.WatchPaths) > 0
	if !specific && r.Notice == "" && r.Block == "" {
		return nil
	}
	out := append(make([]byte, 0, 1024), '{')
	if r.Block != "" {
		out = text(text(out, "decision", "block"), "reason", r.Block)
	}
	out = text(out, "systemMessage", r.Notice)
	if specific {
		out = append(r.appendSpecific(append(key(out, "hookSpecificOutput"), '{'), event), '}')
	}
	return append(out, "}\n"...)
}

func (r Reply) appendSpecific(out []byte, event string) []byte {
	out = text(out, "hookEventName", event)
	if r.Decision != Pass {
		out = text(text(out, "permissionDecision", r.Decision.String()), "permissionDecisionReason", r.Reason)
	}
	out = text(out, "additionalContext", r.Context)
	if r.Input != "" {
		out = append(key(out, "updatedInput"), r.Input...)
	}
	if len(r.WatchPaths) > 0 {
		out = append(key(out, "watchPaths"), '[')
		for _, path := range r.WatchPaths {
			out = append(gjson.AppendJSONString(out, path), ',')
		}
		out[len(out)-1] = ']'
	}
	return out
}

func key(out []byte, name string) []byte {
	if out[len(out)-1] != '{' {
		out = append(out, ',')
	}
	return append(gjson.AppendJSONString(out, name), ':')
}

// text appends a string member, unless its value is empty.
func text(out []byte, name, value string) []byte {
	if value == "" {
		return out
	}
	return gjson.AppendJSONString(key(out, name), value)
}
