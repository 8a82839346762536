package jobs

import "deputy/hook/token"

// phrase is a run of words between two commas, stops or joining words.
type phrase struct {
	start, end int   // from its head, the first word of substance
	lead       cue   // what came before the head
	body       cue   // the head and what came after it
	phase      Phase // NoPhase unless it has a verb of order
	words      int   // counted from the head
	objects    int   // the words of substance after the head
	to         int   // the number of words up to the last "to", or 0
	thing      bool  // an "a" came before that "to"
	plain      bool  // the head could be a verb that is not known
}

// add takes in a word after the head.
func (p *phrase) add(word string, c cue, end int) {
	object := c.has(article|pronoun) && !c.has(subordinate) || particle(word) // what follows a verb
	if p.words == 1 && p.plain && p.phase == NoPhase && !p.body.has(detail) {
		p.phase = unlisted(word, object)
	}
	if p.words == 1 && p.body.has(detail) && c.has(refers) && word != "it" { // "use them as a basis"
		p.phase = Build
	}
	if p.to > 0 && (p.words == p.to && verb(word) != NoPhase || p.words == p.to+1 && object) {
		if p.thing {
			c |= device
		}
		if p.body.has(detail) && p.phase == NoPhase { // "use the results to write"
			p.phase, c = Build, c|refers
		}
	}
	if p.body.has(subordinate) {
		c &^= finite | lacks | demand | checks
	}
	if c.has(checks) && p.phase == Build && p.objects < 3 { // "write unit tests"
		p.phase = Check
	}
	if c.has(indefinite) && p.objects > 0 {
		c |= parts
	}
	if c.has(pronoun) && p.objects == 0 && p.phase != NoPhase || word == "its" {
		c |= refers
	}
	if !token.Stop(word) && !particle(word) && !c.has(refers) && word != "one" {
		p.objects++
	}
	p.body |= c &^ (staging | mends | detail)
	if p.words, p.end = p.words+1, end; word == "to" {
		p.to, p.thing = p.words, p.body.has(indefinite)
	}
}

// orders reports whether the phrase tells someone to do something.
func (p *phrase) orders() bool {
	return p.phase != NoPhase && !p.states() && !p.lead.has(question) && (!p.lead.has(speaker) || p.lead.has(wish))
}

// states reports whether the phrase says how things are.
func (p *phrase) states() bool {
	return (p.lead | p.body).has(finite) || p.lead.has(pronoun) && !p.lead.has(before)
}

// link returns how the phrase is tied to what came before it.
func (p *phrase) link() Link {
	switch c := p.lead | p.body&staging; {
	case c.has(later):
		return Later
	case c.has(beside):
		return Beside
	case c.has(apart | independent):
		return Apart
	case c.has(and) && !c.has(comma|sentence|bullet):
		return Paired
	case c.has(and):
		return Added
	}
	return Listed
}

// clause returns what the phrase alone says of the clause that it opens.
func (p *phrase) clause() Clause {
	c := Clause{Phase: p.phase, Link: p.link(), Refers: p.body.has(refers), Bare: p.objects == 0}
	if !p.orders() {
		c.Phase, c.Bare, c.Loose = Build, false, true
		if p.body.has(checks) {
			c.Phase = Check
		}
	}
	return c
}
