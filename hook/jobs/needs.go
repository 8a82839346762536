package jobs

import (
	"slices"
	"strings"

	"deputy/hook/token"
)

// Needs returns, for each clause, the earlier ones whose output it needs.
func Needs(clauses []Clause) [][]int {
	needs := make([][]int, len(clauses))
	var open []int // clauses that nothing has waited for yet
	for i, c := range clauses {
		switch {
		case i == 0, another(clauses, i):
		case c.Link == Later, waits(clauses, i, needs[i-1] != nil):
			needs[i], open = open, nil
		default:
			needs[i] = needs[i-1]
		}
		open = append(open, i)
	}
	return needs
}

// another reports whether a clause is another matter than those before it: the person says so, or
// it turns from code to business with nothing to tie the two.
func another(clauses []Clause, i int) bool {
	c := clauses[i]
	turns := c.Business && !slices.ContainsFunc(clauses[:i], func(c Clause) bool { return c.Business || c.Phase == Study })
	return !c.Refers && (c.Link == Apart || turns && (c.Link.listed() || c.Link == Paired && i == 1))
}

// waits reports whether a clause builds on the one before it although the prompt does not say
// "then". Chained says that the one before it builds on another.
func waits(clauses []Clause, i int, chained bool) bool {
	c, last := clauses[i], clauses[i-1]
	switch {
	case c.Link == Beside:
		return false
	case chained && last.Phase == Check: // tests, reviews and documents of one thing do not wait for each other
		return c.Phase == Ship
	case chained:
		return c.Phase > last.Phase || c.Link.listed()
	case c.Refers:
		return true
	case c.Phase == last.Phase:
		return c.Phase < Check && !c.Loose && !last.Loose && shareWord(last.Text, c.Text)
	}
	// A later phase of the same work waits. It is the same work if it follows a study or a design,
	// which is made to be built on, or stands in a list that keeps to the usual course.
	prepares := last.Phase == Study || last.Phase == Draft && !last.Business
	course := len(clauses) > 2 && (i+1 == len(clauses) || clauses[i+1].Phase >= c.Phase || clauses[i+1].Business || clauses[i+1].Refers)
	same := course || prepares || strings.Count(c.Text, " ") < shortClause || shareWord(last.Text, c.Text)
	return same && c.Phase > last.Phase
}

// shortClause is the number of words up to which a clause names no subject of its own: "add unit tests".
const shortClause = 4

// shareWord reports whether two texts have a word of substance in common that is no verb of order.
func shareWord(a, b string) bool {
	for x := token.Scan(a); x.Next(); {
		if token.Stop(x.Word()) || verb(x.Word()) != NoPhase {
			continue
		}
		for y, stem := token.Scan(b), token.Stem(x.Word()); y.Next(); {
			if stem == token.Stem(y.Word()) {
				return true
			}
		}
	}
	return false
}
