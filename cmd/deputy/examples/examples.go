// Package examples turns the user's past sessions into examples for the router.
package examples

import (
	"cmp"
	"maps"
	"slices"
	"strings"
	"time"
	"unicode"

	"deputy/cmd/deputy/history"
	"deputy/hook/table"
	"deputy/sources/catalog"
	"deputy/sources/policy"
)

const (
	// Max is the most examples of each sort, with a specialist or without, that one run keeps.
	Max = 1000

	maxPrompt = 400 // characters
	minWords  = 3
	// promptly is the most calls that may come before a choice that is put down to the prompt,
	// and the most that an ordinary turn makes.
	promptly = 5
)

// Collector labels turns by what was done about them.
type Collector struct {
	names map[string]string // a label as history.Loose spells it -> the installed name
	found map[string]sample // by the prompt in lower case
}

type sample struct {
	policy.Example
	time     time.Time
	disputed bool // the same prompt has led to different things
}

// NewCollector returns a collector that knows only the given specialists.
func NewCollector(entries []catalog.Entry) *Collector {
	c := &Collector{names: map[string]string{}, found: map[string]sample{}}
	for _, e := range entries {
		c.names[key(table.Entry{Name: e.Name, Kind: e.Kind})] = e.Name
	}
	return c
}

func key(e table.Entry) string { return history.Loose(e.Label()) }

// Add takes one turn into account.
func (c *Collector) Add(t *history.Turn) {
	specialist, shown := c.label(t)
	if !shown {
		return
	}
	prompt := tidy(t.Prompt)
	if prompt == "" {
		return
	}
	s := sample{Example: policy.Example{Prompt: prompt, Specialist: specialist, Private: true}, time: t.Time}
	if old, again := c.found[strings.ToLower(prompt)]; again {
		if s.disputed = old.disputed || old.Specialist != specialist; old.time.After(s.time) {
			s.Example, s.time = old.Example, old.time
		}
	}
	if c.found[strings.ToLower(prompt)] = s; len(c.found) > 10*Max {
		c.found = c.latest()
	}
}

// label returns the specialist that a turn shows to be right, or "" for an ordinary turn. Most
// turns show neither: work that the main agent did itself is not proof that nobody fitted.
func (c *Collector) label(t *history.Turn) (specialist string, shown bool) {
	switch {
	case t.Command != "":
		specialist = c.names[key(table.Entry{Name: t.Command, Kind: table.Skill})]
	case len(t.Choices) == 0:
		return "", t.Answered && t.Calls <= promptly && t.Edits == 0 && len(t.Denials) == 0 && !t.Inline && !t.ReadNote
	case !t.Choices[0].Advised && t.Choices[0].After <= promptly: // following a hint is no choice
		specialist = c.names[key(t.Choices[0].Entry)]
	}
	return specialist, specialist != ""
}

// tidy makes a prompt fit one cell of a table, or returns "" for one that should not be kept.
func tidy(prompt string) string {
	words := strings.FieldsFunc(strings.ToValidUTF8(prompt[:min(len(prompt), 4*maxPrompt)], ""), func(r rune) bool {
		return r == ' ' || r == '|' || r == '\\' || r == '"' || r == '`' || !unicode.IsPrint(r)
	})
	runes := []rune(strings.ReplaceAll(strings.Join(words, " "), "<!-", "<! -"))
	cell := strings.TrimSpace(string(runes[:min(len(runes), maxPrompt)]))
	// Cutting can part a secret from the word that gives it away, and tidying can bring them together.
	if len(words) < minWords || holdsSecret(cell) || cell != prompt && holdsSecret(prompt) {
		return ""
	}
	return cell
}

func newestFirst(a, b sample) int {
	return cmp.Or(b.time.Compare(a.time), cmp.Compare(a.Prompt, b.Prompt))
}

func (c *Collector) latest() map[string]sample {
	kept, count := map[string]sample{}, map[bool]int{}
	for _, s := range slices.SortedFunc(maps.Values(c.found), newestFirst) {
		if count[s.Specialist == ""]++; count[s.Specialist == ""] <= Max {
			kept[strings.ToLower(s.Prompt)] = s
		}
	}
	return kept
}

// Examples returns what was found, by specialist, with the ordinary turns last.
func (c *Collector) Examples() []policy.Example {
	var examples []policy.Example
	for _, s := range slices.SortedFunc(maps.Values(c.latest()), newestFirst) {
		if !s.disputed {
			examples = append(examples, s.Example)
		}
	}
	slices.SortStableFunc(examples, func(a, b policy.Example) int {
		return cmp.Compare(cmp.Or(a.Specialist, "\xff"), cmp.Or(b.Specialist, "\xff"))
	})
	return examples
}
