// Package jobs cuts a prompt into the things that it tells someone to do, and works out which of
// them wait for which. It reads grammar only: whether two clauses are really two jobs is for the
// router to say.
//
// A prompt is cut into phrases at punctuation and at joining words (read.go), each with the cues
// that its words give (cues.go, verbs.go). The phrases are then grouped into clauses (split.go).
package jobs

import (
	"slices"
	"strings"

	"deputy/hook/token"
)

// Link is how a clause is tied to the one before it.
type Link uint8

// The links. From Beside on, the person has said how the work is staged.
const (
	Listed Link = iota // a comma, a bullet or a new sentence
	Paired             // "and" alone
	Beside             // "in parallel": it starts when the one before it does
	Apart              // "meanwhile", "separately": it is another matter
	Later              // "then", "after that"
)

// Staged reports whether the person said when the clause is to be done.
func (l Link) Staged() bool { return l >= Beside }

// Clause is one order: a verb and what follows it up to the next order.
type Clause struct {
	Text   string
	Phase  Phase
	Link   Link
	Refers bool // it leans on an earlier result: "deploy it", "fix the findings"
	Bare   bool // it has no object of its own: "fix it"
	Loose  bool // it opens with no verb, so it may be context and no order
}

// Needs returns, for each clause, the earlier ones whose output it needs.
func Needs(clauses []Clause) [][]int {
	needs := make([][]int, len(clauses))
	var open []int // clauses that nothing has waited for yet
	for i, c := range clauses {
		switch {
		case i == 0, c.Link == Apart && !c.Refers:
		case c.Link == Later, waits(clauses, i, needs[i-1] != nil):
			needs[i], open = open, nil
		default:
			needs[i] = needs[i-1]
		}
		open = append(open, i)
	}
	return needs
}

// waits reports whether a clause builds on the one before it although the prompt does not say
// "then". Chained says that the one before it builds on another.
func waits(clauses []Clause, i int, chained bool) bool {
	c, last := clauses[i], clauses[i-1]
	switch {
	case c.Link == Beside:
		return false
	case chained: // tests, reviews and documents of one thing do not wait for each other
		return c.Phase == Ship || c.Link == Listed && last.Phase != Check
	case c.Refers:
		return true
	}
	// A later phase of the same work waits. Of two clauses alone, the second may be another matter.
	same := len(clauses) > 2 || last.Phase == Study || strings.Count(c.Text, " ") < shortClause || shareWord(last.Text, c.Text)
	return same && c.Phase > last.Phase && slices.IsSortedFunc(clauses[:min(i+2, len(clauses))], byPhase)
}

// shortClause is the number of words up to which a clause names no subject of its own: "add unit tests".
const shortClause = 4

func shareWord(a, b string) bool {
	for x := token.Scan(a); x.Next(); {
		for y := token.Scan(b); !token.Stop(x.Word()) && y.Next(); {
			if x.Word() == y.Word() {
				return true
			}
		}
	}
	return false
}

func byPhase(a, b Clause) int { return int(a.Phase) - int(b.Phase) }

// Staged reports whether the person laid the work out in stages: by saying when a clause is to be
// done, by having one check or ship the result of another, or by passing results along a list of
// three or more.
func Staged(clauses []Clause) bool {
	return slices.ContainsFunc(clauses, func(c Clause) bool {
		return c.Link.Staged() || c.Refers && (c.Phase >= Check || c.Link == Listed && len(clauses) > 2)
	})
}
