// Package mockapi stands in for the model: a Messages endpoint that replays scripts and records
// what it was sent.
package mockapi

import (
	"encoding/json"
	"fmt"
	"net/http"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/tidwall/gjson"
)

// API is the endpoint. A conversation follows the script named by the last [[marker]] in its user
// text; without one, or past the script's end, the model reports "ok".
type API struct {
	Scripts map[string]Script

	mu       sync.Mutex
	requests []*Request
}

// Requests returns what was sent so far in the named conversation, or in all for "".
func (a *API) Requests(conversation string) []*Request {
	a.mu.Lock()
	defer a.mu.Unlock()
	return slices.DeleteFunc(slices.Clone(a.requests), func(r *Request) bool {
		return conversation != "" && r.Conversation != conversation
	})
}

// ServeHTTP answers one request. Write errors are dropped: they mean that the client gave up.
func (a *API) ServeHTTP(w http.ResponseWriter, in *http.Request) {
	w.Header().Set("Content-Type", "application/json")
	switch in.Method + " " + in.URL.Path {
	case "POST /v1/messages/count_tokens":
		_, _ = fmt.Fprintf(w, `{"input_tokens":%d}`, in.ContentLength/4)
	case "POST /v1/messages":
		r := new(Request)
		if err := json.NewDecoder(in.Body).Decode(r); err != nil {
			http.Error(w, err.Error(), http.StatusBadRequest)
			return
		}
		answer, delay := a.answer(r)
		select {
		case <-time.After(delay):
			answer.write(w, r.Stream)
		case <-in.Context().Done():
		}
	default:
		http.NotFound(w, in)
	}
}

type reply struct {
	id, model, stop string
	blocks          []block
	reviewed        bool
}

func (a *API) answer(r *Request) (reply, time.Duration) {
	r.locate()
	a.mu.Lock()
	a.requests = append(a.requests, r)
	serial := len(a.requests)
	a.mu.Unlock()

	next := step{blocks: []block{{Type: "report", Text: "ok"}}}
	if script := a.Scripts[r.Conversation]; r.step < len(script) {
		next = script[r.step]
	}
	out := reply{id: fmt.Sprintf("msg_mock%06d", serial), model: r.Model, stop: "end_turn", reviewed: len(r.Safeguards) > 0}
	for i, b := range next.blocks {
		if b = b.resolve(r); b.Type == "tool_use" {
			b.ID, out.stop = fmt.Sprintf("toolu_mock%06d_%d", serial, i), "tool_use"
		}
		out.blocks = append(out.blocks, b)
	}
	return out, next.delay
}

const usage = `{"input_tokens":100,"output_tokens":10}`

func (r reply) write(w http.ResponseWriter, stream bool) {
	if !stream {
		var whole []string
		for _, b := range r.blocks {
			whole = append(whole, b.encode(b.Text, string(b.Input)))
		}
		_, _ = fmt.Fprint(w, r.message(strings.Join(whole, ","), quote(r.stop)))
		return
	}
	w.Header().Set("Content-Type", "text/event-stream")
	send := func(kind, members string) {
		_, _ = fmt.Fprintf(w, "event: %s\ndata: {\"type\":%q%s}\n\n", kind, kind, members)
	}
	send("message_start", `,"message":`+r.message("", "null"))
	for i, b := range r.blocks {
		index := fmt.Sprintf(`,"index":%d`, i)
		send("content_block_start", index+`,"content_block":`+b.encode("", "{}"))
		send("content_block_delta", index+`,"delta":`+b.delta())
		send("content_block_stop", index)
	}
	send("message_delta", fmt.Sprintf(`,"usage":%s,"delta":{"stop_reason":%q,"stop_sequence":null%s}`, usage, r.stop, r.review()))
	send("message_stop", "")
}

// review passes every call of the reply: auto mode runs none that the API has not reviewed.
func (r reply) review() string {
	if !r.reviewed {
		return ""
	}
	var verdicts []string
	for _, b := range r.blocks {
		if b.Type == "tool_use" {
			verdicts = append(verdicts, quote(b.ID)+`:{"type":"evaluated","outcome":"not_flagged"}`)
		}
	}
	return `,"safeguard_results":[{"type":"dangerous_tool_use","status":{"type":"available","tool_uses":{` + strings.Join(verdicts, ",") + `}}}]`
}

func (r reply) message(blocks, stop string) string {
	return fmt.Sprintf(`{"id":%q,"type":"message","role":"assistant","model":%q,"content":[%s],"stop_reason":%s,"stop_sequence":null,"usage":%s}`,
		r.id, r.model, blocks, stop, usage)
}

func (b block) encode(text, input string) string {
	if b.Type == "text" {
		return `{"type":"text","text":` + quote(text) + `}`
	}
	return fmt.Sprintf(`{"type":"tool_use","id":%q,"name":%q,"input":%s}`, b.ID, b.Name, input)
}

func (b block) delta() string {
	if b.Type == "text" {
		return `{"type":"text_delta","text":` + quote(b.Text) + `}`
	}
	return `{"type":"input_json_delta","partial_json":` + quote(string(b.Input)) + `}`
}

func quote(text string) string { return string(gjson.AppendJSONString(nil, text)) }
