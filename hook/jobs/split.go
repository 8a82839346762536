package jobs

import (
	"strings"

	"deputy/hook/terms"
	"deputy/hook/token"
)

// maxClauses is where a prompt stops being a list of jobs and becomes a specification.
const maxClauses = 9

// Split returns a prompt's orders in the sequence in which they are to be done, or nil if it has
// fewer than two. A question, or a prompt that is mostly context, is about one thing.
func Split(prompt string) []Clause {
	head, tail := terms.Ends(prompt)
	if tail != "" {
		return nil
	}
	s := splitter{prompt: head, opening: true}
	terms.Spans(head, false, s.span)
	if s.close(); s.count < 2 || s.count > maxClauses || s.asks || s.ordered < s.context {
		return nil
	}
	clauses := append([]Clause(nil), s.clauses[:s.count]...)
	for i := range s.count - 1 {
		if s.postponed[i] {
			clauses[i], clauses[i+1] = clauses[i+1], clauses[i]
			clauses[i].Link, clauses[i].Refers, clauses[i+1].Link = clauses[i+1].Link, false, Later
		}
	}
	for i := range clauses {
		if s.independent && clauses[i].Link == Listed {
			clauses[i].Link = Parallel
		}
	}
	return clauses
}

type splitter struct {
	prompt           string
	offset           int // of the span being read
	clauses          [maxClauses]Clause
	postponed        [maxClauses]bool // the clause is to be done after the next one
	count            int
	asks             bool // a sentence opens with a question word
	ordered, context int  // words inside and outside of orders
	independent      bool // the prompt says that its jobs have nothing to do with each other

	open       bool // the last clause is still being read
	start, end int  // its text so far
	sentence   int  // clauses that began in this sentence
	describing bool // its order has gone on to describe something, with "that" or a colon
	opening    bool // nothing but connectives has come since the last boundary
	lead            // what those connectives said
}

// lead is what is known of a clause before its first word of substance.
type lead struct {
	link       Link
	premise    premise
	marked     bool // something announces an order: "then", "we need", a list's bullet
	subject    bool // a pronoun has come, so this may be a statement
	indefinite bool // that article was "a": "once a user logs in" is a scene, not an order
	noun       bool // an article has come, so the next word is no verb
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
	startsLine := s.offset == 0 || s.prompt[s.offset-1] == '\n'
	for words, last := token.Scan(text), 0; role == terms.Said && words.Next(); last = words.Pos {
		between := text[min(last, words.Start):words.Start]
		if last > 0 || startsLine {
			s.boundary(words.Gap, between, last == 0)
		}
		s.asks = s.asks || words.Gap == token.End && question(words.Word())
		s.word(words.Word(), s.offset+words.Start, s.offset+words.Pos)
	}
	if s.offset += len(text); role == terms.Quoted && startsLine {
		s.context += strings.Count(text, " ") + 1 // pasted code or output is what one job is about
	}
}

func (s *splitter) boundary(gap token.Gap, between string, startsLine bool) {
	if gap == token.End {
		s.close()
		s.sentence, s.premise = 0, noPremise
	}
	if gap != token.Space {
		s.opening, s.noun = true, false
	}
	s.describing = s.describing || s.open && strings.Contains(between, ":")
	if strings.Contains(between, "->") || strings.Contains(between, "→") {
		s.opening, s.link, s.marked = true, Later, true
	}
	s.marked = s.marked || startsLine && strings.ContainsAny(between, "-*•123456789")
}

func (s *splitter) word(word string, start, end int) {
	if s.connective(word) || s.opening && s.filler(word) {
		return
	}
	if s.opening {
		s.opens(word, start)
	} else if s.open {
		c := &s.clauses[s.count-1]
		s.describing = s.describing || !c.Bare && (word == "that" || word == "which")
		c.Refers = c.Refers || refers(word, c.Bare)
		c.Bare = c.Bare && (token.Stop(word) || refers(word, true))
	}
	if s.opening, s.end = false, end; s.open {
		s.ordered++
	} else {
		s.context++
	}
}

// opens takes the first word of substance after a boundary.
func (s *splitter) opens(word string, start int) {
	phase := verb(word)
	if s.premise != noPremise && phase == NoPhase {
		phase = inflected(word)
	}
	switch {
	case phase == Chore && !s.noun:
		s.close()
	case phase != NoPhase && !s.noun:
		s.begin(start, Clause{Phase: phase, Bare: true})
	case s.describing && s.open, s.premise != noPremise && s.noun && s.indefinite:
		s.lead = lead{}
	case s.marked || s.independent || s.premise != noPremise && s.sentence == 0 || s.end == 0 && !s.noun && !s.subject:
		s.begin(start, Clause{Phase: max(phase, Build), Loose: true})
	default:
		s.lead = lead{}
	}
}

// connective takes in a word that joins clauses, and reports whether it was one. After a clause's
// own words, "afterwards" and "in parallel" are about that clause.
func (s *splitter) connective(word string) bool {
	link := Listed
	switch word {
	case "and", "plus", "but":
	case "then", "finally", "lastly":
		s.link, s.marked = Later, true
	case "afterwards", "afterward":
		link = Later
	case "meanwhile", "meantime", "separately", "simultaneously", "independently", "concurrently":
		link = Parallel
	case "parallel", "time":
		if head := s.prompt[:s.end]; !s.opening && !strings.HasSuffix(head, " in") && !strings.HasSuffix(head, " same") || word == "time" && s.opening && !s.noun {
			return false
		}
		link = Parallel
	case "unrelated", "independent":
		s.independent = true
		return s.opening
	case "before":
		s.premise = before
	case "after", "once":
		s.premise = after
	case "while":
		s.link = Parallel
	default:
		return false
	}
	if link != Listed && !s.opening && s.open {
		s.clauses[s.count-1].Link = link
	} else if link != Listed {
		s.link, s.marked = link, true
	}
	s.opening, s.noun = true, false
	return true
}

// filler takes in a word that stands between a boundary and an order, and reports whether it was one.
func (s *splitter) filler(word string) bool {
	switch word {
	case "also":
		s.link = max(s.link, Parallel)
	case "next", "last":
		s.link = Later
	case "step", "finish", "follow":
		s.link, s.marked = Later, true
	case "none":
		s.independent = true
	case "when":
		s.premise = after
	case "need", "want", "like":
		s.marked = s.marked || s.sentence > 0
	case "first", "start":
		s.marked = true
	case "done", "finished", "ready", "going", "running", "happens", "works", "which", "that", "thats":
		if s.noun = false; s.premise == after { // "once that is done" ties the next order to the last
			s.link, s.premise = Later, noPremise
		}
		s.marked = s.marked || s.link != Listed
	case "a", "an", "the", "our", "my", "some":
		s.noun, s.indefinite = true, word[0] == 'a'

	case "agent", "subagent", "someone", "somebody", "one", "another":
		s.noun = false
	case "i", "im", "ive", "we", "were", "weve", "it", "its", "this", "is", "are":
		s.subject = true
	case "second", "third", "pls", "youve", "id", "help", "go", "ahead":
	case "do", "dont", "let":
		return false
	default:
		return token.Stop(word)
	}
	return true
}

func (s *splitter) begin(start int, c Clause) {
	s.close()
	was := s.lead
	s.lead = lead{}
	if s.count++; s.count > maxClauses {
		return
	}
	n := s.count - 1
	c.Link = was.link
	switch leads := s.sentence == 0; {
	case was.premise == before && leads: // "before you deploy, review it"
		s.postponed[n] = true
	case was.premise == after && leads: // "after you review it, deploy"
		s.link, s.marked = Later, true
	case was.premise == before: // "review it before you deploy"
		c.Link = Later
	case was.premise == after && c.Link != Later: // "deploy after you review it"
		s.postponed[n-1] = true
	}
	s.clauses[n], s.start, s.open, s.describing = c, start, true, false
	s.sentence++
}

func (s *splitter) close() {
	if s.open {
		s.clauses[s.count-1].Text, s.open = s.prompt[s.start:s.end], false
	}
}
