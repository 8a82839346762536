package judge

import (
	"encoding/json"
	"fmt"
	"os"
	"strings"
	"testing"

	"deputy/sources/transcript"
)

// labelled is a worker's run and the right verdict on its report.
type labelled struct {
	Brief   string
	Calls   []step
	Report  string
	Verdict Fault
}

type step struct {
	Tool   string
	Input  json.RawMessage
	Result string
	Error  bool
}

func encode(text string) []byte {
	data, _ := json.Marshal(text) // a string always encodes
	return data
}

func (l labelled) judge() Finding {
	var trace Trace
	trace.Add(&transcript.Entry{Kind: transcript.Prompt, Text: encode(l.Brief)})
	for i, c := range l.Calls {
		id := fmt.Sprint(i)
		trace.Add(&transcript.Entry{Kind: transcript.Call, ID: id, Name: c.Tool, Input: transcript.Value(c.Input)})
		trace.Add(&transcript.Entry{Kind: transcript.Result, ID: id, Text: encode(c.Result), Failed: c.Error})
	}
	return Report(l.Report, &trace)
}

// The runs in testdata are model-written and model-labelled.
func TestLabelledReports(t *testing.T) {
	score(t, "testdata/reports.jsonl", 0)
	// Two faults pass: an unknown task could have made one edit, and the other's brief asks for a retelling.
	score(t, "testdata/short.jsonl", 2)
}

// score fails if a sound report is rejected, or more faults pass than the rules mean to let through.
func score(t *testing.T, path string, excused int) {
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	var sound, rejected, faulty, caught int
	for i, line := range strings.Split(strings.TrimSpace(string(data)), "\n") {
		var l labelled
		if err := json.Unmarshal([]byte(line), &l); err != nil {
			t.Fatal(err)
		}
		got := l.judge()
		if got.Fault != l.Verdict {
			t.Logf("%s:%d: want %s, got %s %s", path, i+1, l.Verdict, got.Fault, got.Critique)
		}
		switch {
		case l.Verdict != Sound && got.Fault != Sound:
			faulty, caught = faulty+1, caught+1
		case l.Verdict != Sound:
			faulty++
		case got.Fault != Sound:
			sound, rejected = sound+1, rejected+1
		default:
			sound++
		}
	}
	t.Logf("%d of %d sound reports rejected; %d of %d faults caught", rejected, sound, caught, faulty)
	if rejected > 0 || caught < faulty-excused {
		t.Fail()
	}
}
