package transcript

import (
	"bytes"
	"strings"
	"time"

	"deputy/hook/event"

	"github.com/tidwall/gjson"
)

// row decodes one line. The client writes members in no fixed order, so entries are collected
// first and told what the row says about all of them afterwards.
type row struct {
	cursor
	entries         []Entry
	dir, id, detail Value
	sidechain       bool
	stamp           []byte
	fromModel       bool
	synthetic       bool // the client wrote it in the person's place
}

// appendRow adds the entries of one line.
func appendRow(entries []Entry, line []byte) []Entry {
	r := row{cursor: cursor{text: bytes.TrimPrefix(line, []byte("\ufeff"))}, entries: entries}
	if r.peek() == 0 {
		return entries
	}
	for open := r.enter('{'); open && r.more(); {
		if !r.member(r.key()) && !r.broken {
			return entries
		}
	}
	if r.broken {
		return append(entries, Entry{Kind: Lost})
	}
	var when time.Time
	if len(r.entries) > len(entries) && when.UnmarshalText(r.stamp) != nil {
		when = time.Time{}
	}
	kept := len(entries)
	for i := kept; i < len(r.entries); i++ {
		e := &r.entries[i]
		e.Time, e.Sidechain, e.Dir, e.Row, e.Detail = when, r.sidechain, r.dir, r.id, r.detail
		if e.Kind == Prompt {
			r.classify(e)
		}
		if e.Kind != 0 {
			r.entries[kept] = *e
			kept++
		}
	}
	return r.entries[:kept]
}

// member reads one member of the row. It returns false as soon as the row proves to be of no interest.
func (r *row) member(key []byte) bool {
	switch string(key) {
	case "type":
		kind := r.word()
		r.fromModel = string(kind) == "assistant"
		return r.fromModel || string(kind) == "user" || string(kind) == "attachment"
	case "attachment":
		return r.attachment()
	case "message":
		r.message()
	case "timestamp":
		r.stamp = r.word()
	case "isSidechain":
		r.sidechain = r.truth()
	case "isMeta", "isCompactSummary":
		r.synthetic = r.truth() || r.synthetic
	case "toolUseResult":
		r.detail = r.value()
	case "cwd":
		r.dir = r.value()
	case "uuid":
		r.id = r.value()
	default:
		r.value()
	}
	return true
}

func (r *row) attachment() bool {
	var e Entry
	for open := r.enter('{'); open && r.more(); {
		switch string(r.key()) {
		case "type":
			switch string(r.word()) {
			case "hook_additional_context":
				e.Kind = Context
			case "queued_command": // a prompt or a notification that arrived during a turn
				e.Kind = Prompt
			default:
				return false
			}
		case "forwardedIntent": // in auto mode a worker is shown the person's earlier prompts, which are not its brief
			return false
		case "content", "prompt":
			e.Text = r.value()
		case "hookEvent":
			e.Name = string(r.word())
		case "toolUseID":
			e.ID = string(r.word())
		default:
			r.value()
		}
	}
	r.entries = append(r.entries, e)
	return true
}

func (r *row) message() {
	for open := r.enter('{'); open && r.more(); {
		switch {
		case string(r.key()) != "content":
			r.value()
		case r.peek() == '"':
			r.entries = append(r.entries, Entry{Kind: Prompt, Text: r.value()})
		default:
			for open := r.enter('['); open && r.more(); {
				r.block()
			}
		}
	}
}

func (r *row) block() {
	var e Entry
	for open := r.enter('{'); open && r.more(); {
		switch string(r.key()) {
		case "type":
			e.Kind = blockKind(r.word())
		case "text", "content":
			e.Text = r.value()
		case "id", "tool_use_id":
			e.ID = string(r.word())
		case "name":
			e.Name = string(r.word())
		case "input":
			e.Input = r.value()
		case "is_error":
			e.Failed = r.truth()
		default:
			r.value()
		}
	}
	if e.Kind != 0 {
		r.entries = append(r.entries, e)
	}
}

func blockKind(name []byte) Kind {
	switch string(name) {
	case "text":
		return Prompt
	case "tool_use":
		return Call
	case "tool_result":
		return Result
	}
	return 0
}

// classify tells the person's words from the other text that the client files as a message.
func (r *row) classify(e *Entry) {
	switch {
	case r.fromModel:
		e.Kind = Say
	case isRelayed(e.Text):
		e.Kind = Notification
	case r.synthetic && (e.Text.HasPrefix("Stop hook feedback:") || e.Text.HasPrefix("SubagentStop hook feedback:")):
		e.Kind = Feedback
	case r.synthetic && e.Text.HasPrefix("[Your previous response had no visible output"):
		e.Kind, e.Text = Say, nil // a reply with no content gets no row of its own
	case e.Text.HasPrefix("<command-"):
		text := e.Text.String()
		e.Kind, e.Name = Command, strings.TrimPrefix(Tag(text, "command-name"), "/")
		e.Text = gjson.AppendJSONString(nil, Tag(text, "command-args"))
	case r.synthetic || isClientText(e.Text):
		e.Kind = 0
	}
}

// isRelayed reports whether the text is a notification or another agent's.
func isRelayed(text Value) bool {
	return text.HasPrefix("<") && event.Relayed(text.String()) != ""
}

func isClientText(text Value) bool {
	for _, prefix := range [...]string{"<local-command-", "<bash-", "<system-reminder>", "<ide_", "[Request interrupted"} {
		if text.HasPrefix(prefix) {
			return true
		}
	}
	return false
}

// Tag returns the text of the first <name> element of a notification or a command.
func Tag(text, name string) string {
	_, rest, _ := strings.Cut(text, "<"+name+">")
	inner, _, _ := strings.Cut(rest, "</"+name+">")
	return inner
}
