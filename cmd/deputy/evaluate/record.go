package evaluate

import (
	"context"
	"errors"
	"strings"
	"time"

	"deputy/cmd/deputy/judge"
	"deputy/hook/event"
	"deputy/sources/transcript"
)

// The client writes transcripts in the background, so one may be a moment behind the event.
const (
	patience = time.Second
	poll     = 100 * time.Millisecond
)

var errNoReport = errors.New("the report is not in the worker's transcript")

// record is a worker's transcript, as far as it bears on the latest report.
type record struct {
	trace  judge.Trace
	report string

	begun      bool   // the transcript has an entry
	said       string // the latest words of the model
	speaking   bool   // no call has followed them
	handback   string // the latest report given through the tool
	handbackID string
	refused    bool   // a hand-back of this run was sent back
	elsewhere  bool   // the result went out through a tool for structured output
	started    string // the ids of its background tasks, in the client's words
}

func (r *record) add(e *transcript.Entry) {
	r.trace.Add(e)
	r.begun = true
	switch e.Kind {
	case transcript.Say:
		r.said, r.speaking = e.Text.String(), true
	case transcript.Prompt:
		*r = record{trace: r.trace, begun: true, started: r.started}
	case transcript.Feedback:
		r.speaking, r.handbackID = false, ""
	case transcript.Call:
		r.speaking, r.elsewhere = false, e.Name == "StructuredOutput"
		if message := e.Input.Get("message"); e.Name == transcript.Handback {
			r.handback, r.handbackID, r.elsewhere = message.Str, e.ID, !message.Exists()
		}
	case transcript.Result:
		if e.ID == r.handbackID {
			if r.refused = IsCritique(e); e.Failed {
				r.handbackID = ""
			}
		} else if len(e.Text) < 2000 && backgroundWord(e.Text.String()) {
			r.started += e.Text.String()
		}
	}
}

func backgroundWord(result string) bool {
	return strings.Contains(result, "background") || strings.HasPrefix(result, "Monitor")
}

// await reads the transcript once it holds the report that the event is about.
func (v *evaluation) await(ctx context.Context) (*record, error) {
	ctx, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	for {
		var r record
		if err := transcript.ScanFile(v.path, r.add); err != nil {
			return nil, err
		}
		if v.locate(&r) {
			return &r, nil
		}
		select {
		case <-ctx.Done():
			return nil, errNoReport
		case <-time.After(poll):
		}
	}
}

// locate finds the report, and fails where the transcript may not have caught up with it.
func (v *evaluation) locate(r *record) bool {
	if r.elsewhere {
		return false
	}
	if v.Name == event.PreToolUse || r.handbackID != "" {
		r.report = r.handback
		return v.Name == event.SubagentStop || r.handbackID == v.ToolUseID
	}
	last := v.All.Get("last_assistant_message")
	r.report, r.said = strings.TrimSpace(last.Str), strings.TrimSpace(r.said)
	if r.report != "" {
		return r.speaking && r.said != "" && strings.HasSuffix(r.report, r.said)
	}
	// The client leaves the field out when there is no text. Older ones never send it.
	if r.speaking {
		return r.said == ""
	}
	return last.Exists() && v.PermissionMode != "auto" && r.begun && r.trace.Whole()
}
