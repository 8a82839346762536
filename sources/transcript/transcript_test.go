package transcript

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"
)

const session = `{"type":"queue-operation","operation":"enqueue","content":"fix it"}
{"isSidechain":false,"type":"user","message":{"role":"user","content":"fix \"it\""},"timestamp":"2026-03-02T10:00:00.000Z"}
{"attachment":{"type":"skill_listing","content":"- tidy"},"type":"attachment"}
{"attachment":{"type":"hook_additional_context","content":["deputy: a hint"],"hookEvent":"UserPromptSubmit"},"type":"attachment"}
{"message":{"type":"message","content":[{"type":"thinking","thinking":"hm"},{"type":"text","text":"Looking."},{"type":"tool_use","name":"Bash","input":{"command":"ls"},"id":"t1"}]},"type":"assistant","timestamp":"2026-03-02T10:00:01.000Z"}
{"type":"user","message":{"content":[{"type":"tool_result","content":[{"type":"text","text":"a"},{"type":"image"},{"type":"text","text":"b"}],"is_error":true,"tool_use_id":"t1"}]}}
{"type":"user","message":{"content":[{"type":"text","text":"Base directory for this skill"}]},"isMeta":true}
{"type":"user","message":{"content":"Stop hook feedback:\nagain"},"isMeta":true}
{"type":"user","message":{"content":"<command-message>tidy</command-message>\n<command-name>/tidy</command-name>\n<command-args>the docs</command-args>"}}
{"type":"user","message":{"content":"<local-command-stdout>ok</local-command-stdout>"}}
{"attachment":{"type":"queued_command","prompt":"<task-notification>x"},"type":"attachment"}
{"type":"user","message":{"content":"<teammate-message teammate_id=\"b\">y"}}
{"message":{"content":"from a later client"},"type":"novel"}

{ "type" : "assistant", "message" : { "content" : [ { "type" : "tool_use", "id" : "t2", "name" : "Read", "input" : { } } ] }, "timestamp" : "2026-03-02T10:00:05.000Z" }
{"type":"user","message":{"content":"half writ`

func describe(t *testing.T, text string) []string {
	var got []string
	err := Scan(strings.NewReader(text), func(e *Entry) {
		got = append(got, fmt.Sprintf("%d|%s|%s|%t|%s|%s", e.Kind, e.Name, e.ID, e.Failed, e.Text, e.Input.Get("command")))
	})
	if err != nil {
		t.Fatal(err)
	}
	return got
}

func TestScan(t *testing.T) {
	want := []string{
		`1|||false|fix "it"|`, "7|UserPromptSubmit||false|deputy: a hint|", "4|||false|Looking.|",
		"5|Bash|t1|false||ls", "6||t1|true|a\nb|", "8|||false|Stop hook feedback:\nagain|",
		"2|tidy||false|the docs|", "3|||false|<task-notification>x|", `3|||false|<teammate-message teammate_id="b">y|`, "5|Read|t2|false||", "9|||false||",
	}
	for _, text := range []string{session, "\ufeff" + strings.ReplaceAll(session, "\n", "\r\n")} {
		if diff := cmp.Diff(want, describe(t, text)); diff != "" {
			t.Error(diff)
		}
	}
}

func TestHugeRows(t *testing.T) {
	result := `{"type":"user","message":{"content":[{"type":"tool_result","content":%s,"tool_use_id":"t1"}]}}` + "\n"
	image := fmt.Sprintf(result, `"`+strings.Repeat("x", 2*MaxRow)+`"`)
	numbers := fmt.Sprintf(result, "["+strings.Repeat("1,", MaxRow)+"1]")
	want := []string{"6||t1|false|" + strings.Repeat("x", MaxText) + "|", "9|||false||", "6||t1|false|next|"}
	if got := describe(t, image+numbers+fmt.Sprintf(result, `"next"`)); !cmp.Equal(want, got) {
		t.Errorf("got %.40q", got)
	}
}

// However rows fall across blocks, and whichever core decodes them, each comes once and in order.
func TestLongTranscriptKeepsItsOrder(t *testing.T) {
	var text strings.Builder
	rows := 0
	for ; text.Len() < 3*soloBlocks*blockSize; rows++ {
		size := [...]int{0, 90, blockSize / 3, 7, blockSize - 90 + rows%20, 2*blockSize + rows, 1}[rows%7]
		fmt.Fprintf(&text, `{"type":"user","message":{"content":[{"type":"tool_result","content":"%s","id":"%d"}]}}`+"\n", strings.Repeat("x", size), rows)
	}
	seen := 0
	err := Scan(strings.NewReader(text.String()), func(e *Entry) {
		if e.ID == fmt.Sprint(seen) {
			seen++
		} else {
			t.Errorf("entry %d has the id %q", seen, e.ID)
		}
	})
	if err != nil || seen != rows {
		t.Errorf("saw %d of %d rows: %v", seen, rows, err)
	}
}

// Wherever the pieces of a long row end, what is left is valid JSON that starts as the original did.
func TestShrinkerKeepsJSON(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		tail := rapid.StringOfN(rapid.SampledFrom([]rune("\\\"a\n")), 0, 40, -1).Draw(t, "tail")
		text := strings.Repeat("a", MaxText-20) + tail
		line, _ := json.Marshal([]string{text, tail})
		var s shrinker
		for size := MaxText - 30; len(line) > 0; size = rapid.IntRange(1, 5).Draw(t, "size") {
			size = min(size, len(line))
			s.write(line[:size])
			line = line[size:]
		}
		var got []string
		if err := json.Unmarshal(s.row, &got); err != nil || !strings.HasPrefix(text, got[0]) || got[1] != tail {
			t.Fatalf("%v: %s", err, s.row[MaxText-30:])
		}
	})
}

func TestClosingQuote(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		text := rapid.StringOfN(rapid.SampledFrom([]rune(`"a"a"\é`)), 0, 200, -1).Draw(t, "text")
		encoded, _ := json.Marshal([]string{text, text})
		alone, _ := json.Marshal(text)
		if got := closingQuote(encoded[2:]); got != len(alone)-2 {
			t.Fatalf("got %d in %s", got, encoded)
		}
	})
}

func TestWorker(t *testing.T) {
	path := WorkerPath(filepath.Join(t.TempDir(), "s.jsonl"), "a1")
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		t.Fatal(err)
	}
	for name, text := range map[string]string{"agent-a1.jsonl": session, "agent-a1.meta.json": `{"agentType":"Plan","toolUseId":"t0"}`} {
		if err := os.WriteFile(filepath.Join(filepath.Dir(path), name), []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	a, err := ReadActivity(path)
	if err != nil || a.Calls != 2 || len(a.Pending) != 1 || a.Pending[0].Tool != "Read" || a.Last.Sub(a.Started) != 5*time.Second {
		t.Errorf("activity = %+v, %v", a, err)
	}
	if meta, err := ReadMeta(path); err != nil || meta != (Meta{AgentType: "Plan", ToolUseID: "t0"}) {
		t.Errorf("meta = %+v, %v", meta, err)
	}
	if got := WorkerPath("s.jsonl", "../../x"); got != "" {
		t.Errorf("an id became the path %s", got)
	}
}

// A valid row is never reported lost, and no input makes the reader panic or loop.
func FuzzScan(f *testing.F) {
	for line := range strings.Lines(session) {
		f.Add(line)
	}
	f.Fuzz(func(t *testing.T, line string) {
		for _, got := range describe(t, line) {
			if got[0] == '0'+byte(Lost) && json.Valid([]byte(line)) && !strings.Contains(line, "\n") {
				t.Errorf("lost %q", line)
			}
		}
	})
}

func TestAWorkerBeginsWithItsOwnBrief(t *testing.T) {
	const rows = `{"type":"attachment","attachment":{"type":"queued_command","prompt":"earlier","forwardedIntent":{}},"timestamp":"2027-01-01T10:00:00Z"}
{"type":"user","message":{"content":"the brief"},"timestamp":"2027-01-01T11:00:00Z"}
{"type":"assistant","message":{"content":[{"type":"tool_use","id":"1","name":"SubagentHandback","input":{}}]}}
`
	var a Activity
	if err := Scan(strings.NewReader(rows), a.Add); err != nil || a.Started.Hour() != 11 || a.Calls != 0 {
		t.Errorf("%+v, %v", a, err)
	}
}
