// Package jobs cuts a prompt into the things that it tells someone to do, and works out which of
// them wait for which. It reads grammar only: whether two clauses are really two jobs is for the
// router to say.
package jobs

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
	Loose  bool // it opens with no known verb, so it may be context and no order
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
