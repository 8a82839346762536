package history

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"deputy/hook/event"
	"deputy/hook/table"
	"deputy/sources/transcript"
)

// Turn is a prompt and what the main agent did about it.
type Turn struct {
	Time     time.Time
	Prompt   string // for a slash command, its arguments
	Command  string // the slash command, if it was one
	Hint     string // what deputy said about the prompt
	Inline   bool   // the person opened the gate
	Answered bool
	Calls    int
	Edits    int  // calls of the file tools
	ReadNote bool // the note that the hint named was read
	Choices  []Choice
	Denials  []Sequel // what followed each call that the gate denied

	row       string
	advice    string // all that deputy has said in this turn and the one before
	inherited int    // how much of advice is from the one before
}

// Choice is a specialist that was invoked.
type Choice struct {
	table.Entry
	After   int  // the calls that came before it
	Advised bool // deputy had named it
}

// NamedIn reports whether one of deputy's messages names the choice. The client matches an agent's
// name loosely, so the model may have spelt it otherwise.
func (c *Choice) NamedIn(message string) bool {
	return strings.Contains(Loose(message), "-"+Loose(c.Label()))
}

// Loose spells a name as the client compares it.
func Loose(name string) string {
	return strings.Map(func(r rune) rune {
		if r == '_' || r == ' ' {
			return '-'
		}
		return r
	}, strings.ToLower(name))
}

// Sequel is what the main agent did after a denial.
type Sequel string

// The sequels.
const (
	Delegated Sequel = "delegated"
	Retried   Sequel = "retried"    // it was denied again
	Overruled Sequel = "overridden" // the person's next prompt opened the gate
	Dropped   Sequel = "dropped"
)

// pending is a call of the main agent that has no result yet.
type pending struct {
	choice      Choice // zero unless it invokes a specialist
	description string
	time        time.Time
}

func (t *Turn) call(e *transcript.Entry) pending {
	p := pending{time: e.Time}
	switch {
	case e.IsLaunch():
		p.choice.Entry = table.Entry{Name: cmp.Or(e.Input.Get("subagent_type").Str, table.Generalist), Kind: table.Agent}
		p.description = e.Input.Get("description").Str
	case e.Name == "Skill":
		p.choice.Entry = table.Entry{Name: strings.TrimPrefix(e.Input.Get("skill").Str, "/"), Kind: table.Skill}
	case e.Name == "Read" && strings.Contains(t.Hint, " note "):
		t.ReadNote = t.ReadNote || strings.Contains(t.Hint, " "+e.Input.Get("file_path").Str+" ")
	case slices.Contains([]string{"Write", "Edit", "MultiEdit", "NotebookEdit"}, e.Name):
		t.Edits++
	}
	if p.choice.Name != "" {
		p.choice.After, p.choice.Advised = t.Calls, p.choice.NamedIn(t.advice)
	}
	t.Calls++
	t.Answered = true
	return p
}

func (t *Turn) result(p pending, e *transcript.Entry) {
	switch {
	case !e.Failed && p.choice.Name != "":
		if t.Choices = append(t.Choices, p.choice); p.choice.Kind == table.Agent {
			t.follow(Delegated)
		}
	case e.Failed && p.choice.Name == "" && (e.Text.HasPrefix("PreToolUse:") || e.Text.HasPrefix(voice)):
		if text := e.Text.String(); strings.Contains(text, voice) && strings.Contains(text, " [Agent tool]") {
			t.follow(Retried)
			t.Denials = append(t.Denials, Dropped)
			t.hear(text)
		}
	}
}

// follow settles the latest denial, if nothing has yet.
func (t *Turn) follow(next Sequel) {
	if last := len(t.Denials) - 1; last >= 0 && t.Denials[last] == Dropped {
		t.Denials[last] = next
	}
}

// voice starts every message of deputy's.
const voice = "deputy:"

// context takes in what hooks told the model. Only what answers the person's prompt is a hint.
func (t *Turn) context(e *transcript.Entry, afterPrompt bool) {
	for line := range strings.Lines(e.Text.String()) {
		if !strings.HasPrefix(line, voice) {
			continue
		}
		t.hear(line)
		switch {
		case !afterPrompt || e.Name != event.UserPromptSubmit:
		case strings.Contains(line, "may edit source itself"):
			t.Inline = true
		case strings.Contains(line, " tool]") || strings.Contains(line, " note "):
			t.Hint = strings.TrimSpace(line)
		}
	}
}

func (t *Turn) hear(message string) {
	const remembered = 16 << 10
	t.advice += " " + message
	t.advice = t.advice[max(0, len(t.advice)-remembered):]
}
