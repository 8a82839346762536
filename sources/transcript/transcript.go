// Package transcript reads the client's records of sessions and workers.
//
// A transcript holds one JSON row a line, in a format that is the client's own and keeps growing.
// This package streams it in bounded memory, turns the rows it knows into entries and skips the rest.
package transcript

import (
	"time"

	"github.com/tidwall/gjson"
)

// Kind says what an entry records.
type Kind uint8

// The kinds of entries.
const (
	Prompt       Kind = iota + 1 // what the person typed, or a worker's brief
	Command                      // a slash command: Name, with its arguments as Text
	Notification                 // the client's news of a background task, or another agent's message
	Say                          // the model's own words
	Call                         // a tool call: Name, ID and Input
	Result                       // the answer to the call with this ID: Text, Failed and Detail
	Context                      // what a hook told the model, on the event Name
	Feedback                     // why a hook sent a stopping agent back
	Lost                         // a row that is damaged, half written or too large
)

// Entry is one thing that happened. Its Values share a buffer that the next entry overwrites.
type Entry struct {
	Kind      Kind
	Time      time.Time
	Name      string
	ID        string
	Failed    bool
	Sidechain bool // the row is a worker's
	Text      Value
	Input     Value
	Detail    Value // the client's structured copy of a result
	Dir       Value // the working directory
	Row       Value // the row's id, which a resumed session repeats
}

// Value is undecoded JSON, so that text which nobody asks for costs nothing. Its methods return copies.
type Value []byte

// String returns a string's text, or the joined text of a list of strings or of content blocks.
func (v Value) String() string {
	value := gjson.ParseBytes(v)
	if !value.IsArray() {
		return value.Str
	}
	var text []byte
	for _, part := range value.Array() {
		if part.IsObject() {
			part = part.Get("text")
		}
		if len(text) > 0 && part.Str != "" {
			text = append(text, '\n')
		}
		text = append(text, part.Str...)
	}
	return string(text)
}

// Get returns the member of an object at a dotted path.
func (v Value) Get(path string) gjson.Result { return gjson.GetBytes(v, path) }

// HasPrefix reports whether the text starts with a prefix that JSON writes without escapes.
func (v Value) HasPrefix(prefix string) bool {
	c := cursor{text: v}
	if c.peek() == '[' {
		return len(v) > len(prefix) && hasPrefix(v.String(), prefix)
	}
	return c.peek() == '"' && hasPrefix(v[c.at+1:], prefix)
}

func hasPrefix[T ~string | ~[]byte](text T, prefix string) bool {
	return len(text) >= len(prefix) && string(text[:len(prefix)]) == prefix
}

// Handback is the tool through which a worker reports in auto mode.
const Handback = "SubagentHandback"

// IsLaunch reports whether a call starts a worker.
func (e *Entry) IsLaunch() bool { return e.Kind == Call && (e.Name == "Agent" || e.Name == "Task") }
