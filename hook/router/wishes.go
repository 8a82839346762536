package router

import (
	"slices"
	"strings"

	"deputy/hook/index"
	"deputy/hook/terms"
)

// wishes is what a person says about who should do the work.
type wishes struct {
	named   []Candidate
	refused []Candidate
	none    bool
}

// wishes reads the person's own words for names of entries and for a refusal to delegate.
func (r *Router) wishes(prompt string) wishes {
	var w wishes
	read := func(span string, role terms.Role) {
		if role != terms.Said {
			return
		}
		var s speech
		for rest := span; rest != "" || s.word != ""; {
			rest = s.advance(rest)
			w.none = w.none || s.declines()
			if asks, refuses := s.calls(); asks || refuses {
				w.note(r, strings.TrimPrefix(strings.TrimLeft(s.word, "@/"), "agent-"), refuses)
			}
		}
	}
	head, tail := terms.Ends(prompt)
	terms.Spans(head, false, read)
	terms.Spans(tail, false, read)
	return w
}

func (w *wishes) note(r *Router, name string, refused bool) {
	for _, id := range r.named(name) {
		c := Candidate{Entry: &r.catalog.Entries[id], id: id}
		if refused {
			w.refused = append(w.refused, c)
		} else if len(w.named) < maxNamed && !slices.ContainsFunc(w.named, c.same) {
			w.named = append(w.named, c)
		}
	}
}

// named returns the entries that a person means by a name.
func (r *Router) named(name string) []int {
	found := index.Postings(index.Get(&r.catalog.Names, strings.ToLower(name)))
	var ids []int
	for i := range found.Len() {
		id, _ := found.At(i)
		ids = append(ids, id)
	}
	return ids
}

// speech is a window on a sentence: a word, the three before it less articles, and the one after.
type speech struct {
	before     [3]string // nearest first
	word, next string
}

func (s *speech) advance(text string) (rest string) {
	switch s.word {
	case "the", "a", "an", "any", "my", "our", "to":
	default:
		s.before = [3]string{s.word, s.before[0], s.before[1]}
	}
	s.word, s.next = s.next, ""
	for s.next == "" && text != "" {
		s.next, text, _ = strings.Cut(text, " ")
		s.next = strings.ToLower(strings.TrimFunc(s.next, func(r rune) bool {
			return r < '#' || r >= '\'' && r <= ',' || r == '.' || r == ':' || r == ';' || r == '?' || r == '`'
		}))
	}
	if s.word == "" && s.next != "" {
		return s.advance(text)
	}
	return text
}

// declines recognises "do it yourself", "no agents", "don't delegate" and "#inline".
func (s *speech) declines() bool {
	switch s.word {
	case "#inline", "yourself":
		return s.word == "#inline" || !negative(s.before[2]) && s.before[0] != "cap" && s.before[0] != "ask" && s.before[0] != "repeat"
	case "delegate", "delegating", "delegation":
		return negative(s.before[0]) || negative(s.before[1])
	case "agents", "agent", "subagents", "subagent", "sub-agents", "sub-agent", "skills", "skill", "specialist", "specialists":
		return negative(s.before[0]) || negative(s.before[1]) && (summons(s.before[0]) || s.before[0] == "need") || s.before[1] == "need" && s.before[2] == "no"
	}
	return false
}

// calls reports whether the word stands where a specialist is asked for, or refused. A name that
// is also a plain word, such as "debugger", needs "agent" or "skill" after it.
func (s *speech) calls() (asks, refuses bool) {
	if s.word == "" {
		return false, false
	}
	titled := s.next == "agent" || s.next == "subagent" || s.next == "skill" || s.next == "command"
	if !titled && !strings.ContainsAny(s.word, "-:@") && s.word[0] != '/' {
		return false, false
	}
	summoned := summons(s.before[0]) || (s.before[0] == "agent" || s.before[0] == "skill") && summons(s.before[1])
	if negative(s.before[0]) || summoned && (negative(s.before[1]) || negative(s.before[2])) {
		return false, true
	}
	return summoned || s.word[0] == '@' || strings.Contains(s.word, ":") && s.before[0] == "", false
}

func negative(word string) bool {
	switch word {
	case "no", "not", "don't", "don’t", "dont", "never", "without", "skip", "avoid", "stop":
		return true
	}
	return false
}

func summons(word string) bool {
	switch word {
	case "use", "using", "ask", "have", "let", "get", "with", "via", "run", "invoke", "launch", "spawn", "spawning",
		"call", "load", "dispatch", "try", "delegate", "through", "apply":
		return true
	}
	return false
}
