// Package brief reads what a parent has written for a worker: the terms that it sets, and whether
// it is a task worth a worker at all. It understands English.
package brief

import (
	"strings"

	"deputy/hook/ledger"
	"deputy/hook/prose"
)

// Brief is what was found in a brief.
type Brief struct {
	Capped   bool       // it has a hard cap that the worker can count
	Cap      ledger.Cap // as much of that cap as the hook can count too
	Contract bool       // it asks for a partial report if the work is not finished
	Scope    []string   // the globs of its Scope line
	Tier     string     // what its Tier line names: "fast", "default" or "powerful"
	Dump     bool       // it is a conversation rather than a task
	Tiny     bool       // it is a look-up that the parent could do in a call or two

	Sentences []prose.Sentence
	Task      []prose.Sentence // those that do more than set terms
}

// Read reads a brief.
func Read(text string) Brief {
	var b Brief
	var limits limitReader
	var before prose.Words
	sentences, cappedBefore := prose.Read(text), false
	b.Sentences, b.Task = sentences, make([]prose.Sentence, 0, len(sentences))
	for i, s := range sentences {
		capped := limits.read(s, before)
		contract := promises(s, before, capped || cappedBefore)
		b.Contract = b.Contract || contract
		if i == 0 || !capped && !contract && !s.At(0).Is("tier") || s.At(s.Verb()).Is(prose.Building) {
			b.Task = append(b.Task, s)
		}
		before, cappedBefore = s.Words, capped
	}
	if b.Capped, b.Cap = limits.capped, limits.cap; b.Capped {
		b.Cap.By = ledger.ByProse
	}
	b.readLines(text)
	b.Dump = b.Dump || retells(b.Task, len(text))
	b.Tiny = len(text) < 400 && tiny(b.Task)
	return b
}

func (b *Brief) readLines(text string) {
	var asked, answered int
	for line := range prose.Lines(text) {
		if value, ok := prose.Field(line, "scope"); ok {
			b.Scope = append(b.Scope, globs(value)...)
		} else if limit, ok := capLine(line); ok {
			b.Capped, b.Cap = true, limit
		} else if value, ok := prose.Field(line, "tier"); ok {
			name, _, _ := strings.Cut(value, " ")
			if tier := (prose.Word{Text: strings.ToLower(strings.Trim(name, "`*\"'.,;"))}); tier.Is("fast|default|powerful") {
				b.Tier = tier.Text
			}
		}
		switch who := speaker(line); {
		case who.Is("user|human|me"):
			asked++
		case who.Is("assistant|claude|ai"):
			answered++
		}
	}
	b.Dump = asked >= 2 && answered >= 2
}
