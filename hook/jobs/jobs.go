// Package jobs cuts a prompt into the things that it tells someone to do, and works out which of
// them wait for which. It reads grammar only: whether two clauses are really two jobs is for the
// router to say.
package jobs

import (
	"strings"

	"deputy/hook/terms"
	"deputy/hook/token"
)

// Link is how a clause is tied to the one before it.
type Link uint8

// The links, weakest first.
const (
	Listed   Link = iota // a comma, "and" or a new sentence
	Parallel             // "meanwhile", "also"
	Later                // "then", "after that"
)

// Clause is one order: a verb and what follows it up to the next order.
type Clause struct {
	Text   string
	Phase  Phase
	Link   Link
	Refers bool // it leans on an earlier result: "deploy it", "fix the findings"
	Bare   bool // it has no object of its own: "fix it"
}

// maxClauses is where a prompt stops being a list of jobs and becomes a specification.
const maxClauses = 9

// Split returns a prompt's orders in the sequence in which they are to be done, or nil if it has
// fewer than two.
func Split(prompt string) []Clause {
	head, tail := terms.Ends(prompt)
	if tail != "" {
		return nil
	}
	s := splitter{prompt: head, opening: true}
	terms.Spans(head, false, s.span)
	if s.count < 2 || s.count > maxClauses {
		return nil
	}
	s.close(len(head))
	clauses := append([]Clause(nil), s.clauses[:s.count]...)
	for i := range s.count - 1 {
		if s.postponed[i] {
			clauses[i], clauses[i+1] = clauses[i+1], clauses[i]
			clauses[i].Link, clauses[i].Refers, clauses[i+1].Link = clauses[i+1].Link, false, Later
		}
	}
	return clauses
}

type splitter struct {
	prompt    string
	offset    int // of the span being read
	clauses   [maxClauses]Clause
	postponed [maxClauses]bool // the clause is to be done after the next one
	count     int

	start    int  // where the open clause began
	open     bool // the last clause is still being read
	end      int  // where its last word of substance ended
	opening  bool // nothing but connectives has come since the last boundary
	link     Link
	premise  premise
	sentence int // clauses that began in this sentence
}

// premise is a conjunction that puts the clause after it before or after its neighbour.
type premise uint8

const (
	noPremise premise = iota
	before
	after
)

func (s *splitter) span(text string, role terms.Role) {
	s.offset += strings.Index(s.prompt[s.offset:], text)
	if role == terms.Said {
		for words := token.Scan(text); words.Next(); {
			gap := words.Gap
			if lead := s.prompt[:s.offset]; words.Start <= 1 && lead != "" && !strings.HasSuffix(lead, "\n") && gap == token.End {
				gap = token.Space // the span goes on from a quotation
			}
			s.word(words.Word(), gap, s.offset+words.Start, s.offset+words.Pos)
		}
	}
	s.offset += len(text)
}

func (s *splitter) word(word string, gap token.Gap, start, end int) {
	if gap == token.End {
		s.sentence, s.premise = 0, noPremise
	}
	s.opening = s.opening || gap != token.Space
	if s.connective(word) {
		return
	}
	phase := verb(word)
	if s.premise != noPremise && phase == NoPhase {
		phase = inflected(word)
	}
	switch {
	case s.opening && phase == Chore:
		s.close(s.end)
	case s.opening && phase != NoPhase:
		s.begin(start, phase)
	case s.open:
		c := &s.clauses[s.count-1]
		c.Refers = c.Refers || refers(word, c.Bare)
		c.Bare = c.Bare && (token.Stop(word) || refers(word, true))
	}
	if s.opening && s.premise != noPremise && phase == NoPhase && s.sentence == 0 {
		s.link = max(s.link, Later) // "once that is done, ..."
	}
	s.opening, s.premise, s.end = false, noPremise, end
}

// connective takes in a word that joins clauses or softens an order, and reports whether it was one.
func (s *splitter) connective(word string) bool {
	switch word {
	case "and", "plus", "but":
	case "then", "afterwards", "afterward", "finally", "lastly":
		s.link = Later
	case "meanwhile", "separately", "parallel", "simultaneously", "independently", "unrelated":
		s.link = Parallel
		if s.open && !s.opening && word == "parallel" {
			s.clauses[s.count-1].Link, s.link = Parallel, Listed
		}
	case "before":
		s.premise = before
	case "after", "once", "when":
		s.premise = after
	default:
		return s.opening && s.filler(word)
	}
	s.opening = true
	return true
}

func (s *splitter) filler(word string) bool {
	switch word {
	case "also", "while":
		s.link = max(s.link, Parallel)
	case "next", "last":
		s.link = Later
	case "first", "second", "third", "please", "pls", "can", "could", "you", "youve", "we", "i", "id", "lets", "need", "want",
		"like", "to", "should", "now", "ok", "so", "help", "me", "someone", "in", "just", "go", "ahead":
	default:
		return false
	}
	return true
}

func (s *splitter) begin(start int, phase Phase) {
	s.close(s.end)
	if s.count++; s.count > maxClauses {
		return
	}
	n := s.count - 1
	s.clauses[n] = Clause{Phase: phase, Link: s.link, Bare: true}
	s.start, s.open, s.link = start, true, Listed
	switch leads := s.sentence == 0; {
	case s.premise == before && leads: // "before you deploy, review it"
		s.postponed[n] = true
	case s.premise == after && leads: // "after you review it, deploy"
		s.link = Later
	case s.premise == before: // "review it before you deploy"
		s.clauses[n].Link = Later
	case s.premise == after && s.clauses[n].Link != Later: // "deploy after you review it"
		s.postponed[n-1] = true
	}
	s.sentence++
}

func (s *splitter) close(end int) {
	if s.open {
		s.clauses[s.count-1].Text, s.open = s.prompt[s.start:max(s.start, end)], false
	}
}

// Needs returns, for each clause, the earlier ones whose output it needs. A clause waits when the
// prompt says so, when it refers back, or when it belongs to a later phase of the work.
func Needs(clauses []Clause) [][]int {
	needs := make([][]int, len(clauses))
	var loose []int // clauses that nothing has waited for yet
	for i, c := range clauses {
		switch {
		case i == 0:
		case c.Link == Later || c.Link == Listed && (c.Refers || c.Phase > clauses[i-1].Phase):
			needs[i], loose = loose, nil
		case c.Link == Listed:
			needs[i] = needs[i-1]
		case c.Refers:
			needs[i] = []int{i - 1}
		}
		loose = append(loose, i)
	}
	return needs
}
