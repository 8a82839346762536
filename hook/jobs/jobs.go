// Package jobs cuts a prompt into the things that it tells someone to do, and works out which of
// them wait for which. Whether two clauses are really two jobs is for the router to say.
//
// A prompt is cut into phrases at punctuation and at joining words (read.go), each with the cues
// that its words give (cues.go, verbs.go). The phrases are then grouped into clauses (split.go).
// Where grammar cannot tell a further job from a part of the last, the shape heard in it decides
// (hear.go).
package jobs

import "slices"

// Link is how a clause is tied to the one before it.
type Link uint8

// The links. From Beside on, the person has said how the work is staged.
const (
	Listed Link = iota // a comma, a bullet or a new sentence
	Added              // "and" after a comma or a stop
	Paired             // "and" alone
	Beside             // "in parallel": it starts when the one before it does
	Apart              // "meanwhile", "separately": it is another matter
	Later              // "then", "after that"
)

// Staged reports whether the person said when the clause is to be done.
func (l Link) Staged() bool { return l >= Beside }

func (l Link) listed() bool { return l <= Added }

// Clause is one order: a verb and what follows it up to the next order.
type Clause struct {
	Text   string
	Phase  Phase
	Link   Link
	Refers bool // it leans on an earlier result: "deploy it", "fix the findings"
	Bare   bool // it has no object of its own: "fix it"
	Loose  bool // it opens with no verb, so it may be context and no order

	Business bool // for the caller to set: it is work on a company's affairs, and not on software
}

// Staged reports whether the person laid the work out in stages: by saying when a clause is to be
// done, by having one check or ship the result of another, or by passing results along a list of
// three or more.
func Staged(clauses []Clause) bool {
	return slices.ContainsFunc(clauses, func(c Clause) bool {
		return c.Link.Staged() || c.Refers && (c.Phase >= Check || c.Link.listed() && len(clauses) > 2)
	})
}
