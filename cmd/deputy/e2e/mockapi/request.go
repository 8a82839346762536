package mockapi

import (
	"encoding/json"
	"regexp"
	"strings"
)

// Side names the requests that offer no tools, such as those of a prompt hook.
const Side = "side"

// Request is what the client sent for one turn of the model.
type Request struct {
	Model      string            `json:"model"`
	Stream     bool              `json:"stream"`
	System     content           `json:"system"`
	Messages   []message         `json:"messages"`
	Tools      []tool            `json:"tools"`
	Safeguards []json.RawMessage `json:"safeguards"` // auto mode's request to review the calls

	Conversation string `json:"-"` // the last [[marker]] in the user's text
	step         int    // the model's turns since that marker
	since        int    // the first message after the model's last turn before that marker
}

type tool struct {
	Name string `json:"name"`
}

type message struct {
	Role    string  `json:"role"`
	Content content `json:"content"`
}

type block struct {
	Type    string          `json:"type"`
	Text    string          `json:"text,omitempty"`
	ID      string          `json:"id,omitempty"`
	Name    string          `json:"name,omitempty"`
	Input   json.RawMessage `json:"input,omitempty"`
	Content content         `json:"content,omitempty"`
	IsError bool            `json:"is_error,omitempty"`
}

// content is a list of blocks, which the API also lets one write as a string.
type content []block

func (c *content) UnmarshalJSON(data []byte) error {
	if data[0] != '"' {
		return json.Unmarshal(data, (*[]block)(c))
	}
	*c = content{{Type: "text"}}
	return json.Unmarshal(data, &(*c)[0].Text)
}

func (c content) text() string {
	var out strings.Builder
	for _, b := range c {
		if b.Text != "" {
			out.WriteString(b.Text + "\n")
		}
		out.WriteString(b.Content.text())
	}
	return out.String()
}

var marker = regexp.MustCompile(`\[\[([\w-]+)\]\]`)

// inherited opens the block in which auto mode shows a worker the prompts of its parent. The
// markers in there are not the worker's.
var inherited = regexp.MustCompile(`^<system-reminder[^>]*>\nBackground recorded in the coordinator session`)

// locate finds the conversation that the request belongs to, and how far it has come.
func (r *Request) locate() {
	if len(r.Tools) == 0 {
		r.Conversation = Side
		return
	}
	turnStart := 0
	for i, m := range r.Messages {
		if m.Role == "assistant" {
			r.step, turnStart = r.step+1, i+1
			continue
		}
		for _, b := range m.Content {
			if inherited.MatchString(b.Text) {
				continue
			}
			for _, found := range marker.FindAllStringSubmatch(b.Text, -1) {
				r.Conversation, r.step, r.since = found[1], 0, turnStart
			}
		}
	}
}

// Seen returns what the model was shown from the conversation's marked prompt on.
func (r *Request) Seen() string { return shown(r.Messages[r.since:]) }

// All returns everything that the model was shown, the system prompt and earlier turns included.
func (r *Request) All() string { return r.System.text() + shown(r.Messages) }

func shown(messages []message) string {
	var out strings.Builder
	for _, m := range messages {
		if m.Role != "assistant" {
			out.WriteString(m.Content.text())
		}
	}
	return out.String()
}

// Results returns the conversation's tool results, each on one line that starts "ok: " or "error: ".
func (r *Request) Results() string {
	var out strings.Builder
	for _, m := range r.Messages[r.since:] {
		for _, b := range m.Content {
			if b.Type != "tool_result" {
				continue
			}
			status := "ok: "
			if b.IsError {
				status = "error: "
			}
			out.WriteString(status + strings.Join(strings.Fields(b.Content.text()), " ") + "\n")
		}
	}
	return out.String()
}

var (
	agentLine = regexp.MustCompile(`(?ms)^- ([^\n]+?): .*?\(Tools: [^\n]*\)$`)
	skillLine = regexp.MustCompile(`(?m)^- (.+?)(?: \(\S+\))?(?:: .*)?$`)
)

// Listing returns the names of the agents, and of the skills and commands, offered to the model.
func (r *Request) Listing() (agents, skills []string) {
	const skillHeader = "skills are available for use with the Skill tool:"
	text := r.All()
	_, agentText, _ := strings.Cut(text, "Available agent types for the Agent tool")
	agentText, _, _ = strings.Cut(agentText, skillHeader)
	_, skillText, _ := strings.Cut(text, skillHeader)
	skillText, _, _ = strings.Cut(strings.TrimLeft(skillText, "\n"), "\n\n")
	return names(agentLine, agentText), names(skillLine, skillText)
}

func names(line *regexp.Regexp, text string) []string {
	var found []string
	for _, match := range line.FindAllStringSubmatch(text, -1) {
		found = append(found, match[1])
	}
	return found
}
