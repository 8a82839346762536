package jobs

import (
	"slices"

	"deputy/hook/terms"
)

// Past these sizes a prompt is a specification and no list of jobs.
const (
	maxPrompt  = 1000 // bytes
	maxClauses = 8
	maxScene   = 10 // words of context, or half as many as the orders have
	maxHeading = 8  // words before a list
)

// Split returns a prompt's orders in the sequence in which they are to be done, or nil if it has
// fewer than two. A question, a specification, or a prompt that is mostly context is about one thing.
func Split(prompt string, ear Ear) []Clause {
	if len(prompt) > maxPrompt {
		return nil
	}
	r := reader{prompt: prompt}
	if terms.Spans(prompt, false, r.span); r.single || r.count < 2 {
		return nil
	}
	g := grouper{prompt: prompt, independent: r.independent}
	for i := range r.count {
		if !g.take(r.phrases[:r.count], i, ear) {
			return nil
		}
	}
	if g.count < 2 || g.context > min(g.ordered, max(g.ordered/2, maxScene)) {
		return nil
	}
	clauses := slices.Clone(g.clauses[:g.count])
	for i := range g.count - 1 {
		if g.postponed[i] {
			clauses[i], clauses[i+1] = clauses[i+1], clauses[i]
			clauses[i].Link, clauses[i].Refers, clauses[i+1].Link = clauses[i+1].Link, false, Later
		}
	}
	return clauses
}

// grouper joins phrases into clauses.
type grouper struct {
	prompt      string
	independent bool

	clauses          [maxClauses]Clause
	postponed        [maxClauses]bool // the clause is to be done after the next one
	count            int
	ordered, context int // words inside and outside of clauses

	open     bool   // further phrases may join the last clause
	opener   phrase // the first phrase of that clause
	scene    phrase // the statement that a following "fix it" would be about
	next     Link   // what an earlier phrase said about the next clause
	list     bool   // a further "a ..." is another thing wanted, and no part of the last
	bulleted bool   // a list with bullets or numbers has begun
	headed   bool   // a heading has announced a list of jobs
	inner    bool   // the sentence has gone on to describe its order's object
}

// take puts a phrase in its place, and reports whether the prompt may still hold several jobs.
func (g *grouper) take(phrases []phrase, i int, ear Ear) bool {
	p := &phrases[i]
	if g.specifies(p) || i == 1 && g.count == 0 && g.titles(&phrases[0], p, ear) {
		return false
	}
	if p.lead.has(bullet) && !g.bulleted { // what came before was the list's heading
		*g = grouper{prompt: g.prompt, independent: g.independent, bulleted: true}
	}
	g.inner = !p.lead.has(sentence|bullet) && (g.inner || g.open && g.introduces(&phrases[i-1], p))
	switch {
	case g.inner:
		g.extend(p)
	case g.count == 0 && i+1 < len(phrases) && heads(p, &phrases[i+1]):
		g.headed = true
	case p.phase == Chore:
		if g.open = false; p.link() == Later {
			g.next = Later
		}
	case p.orders() && g.completes(p):
		g.extend(p)
	case p.orders() || g.stands(phrases, i) || g.sounds(phrases, i, ear):
		if g.count == maxClauses {
			return false
		}
		g.begin(p)
	case g.open && !p.lead.has(sentence):
		g.extend(p)
	default:
		g.open, g.scene, g.context = false, *p, g.context+p.words
		g.headed = g.headed && !p.lead.has(speaker) // it headed a story
	}
	return true
}

// specifies reports whether a phrase shows the prompt to be a specification: it says what must
// hold, or it starts a list of the details of what came before.
func (g *grouper) specifies(p *phrase) bool {
	if p.lead.has(bullet) && !g.bulleted {
		return g.ordered+g.context > maxHeading || g.open && g.opener.orders() && g.opener.objects > 0
	}
	return p.body.has(demand) || p.lead.has(demand) && p.lead.has(pronoun)
}

// heads reports whether a phrase announces a list: "launch prep:", "I want three things."
func heads(p, next *phrase) bool {
	if p.body.has(counts) {
		return p.objects < 3 && next.lead.has(colon|sentence|comma)
	}
	return next.lead.has(colon) && p.objects < 2 && !p.body.has(indefinite)
}

// introduces reports whether what follows an order only spells out its object, as after "write a
// runbook:", "write a script to parse" or "explain how we".
func (g *grouper) introduces(last, p *phrase) bool {
	if !g.opener.orders() || p.link().Staged() {
		return false
	}
	does := last.phase == Build && last.body.has(device) && !p.body.has(checks|indefinite)
	return p.lead.has(colon) || does || last.body.has(manner) && last.body.has(speaker)
}

// completes reports whether an order is one with the clause before it: "find and fix the crash",
// "find the leak and fix it".
func (g *grouper) completes(p *phrase) bool {
	if !g.open || p.lead.has(premise|bullet) {
		return false
	}
	last := &g.clauses[g.count-1]
	if p.objects == 0 && (p.body.has(mends) || last.Loose && p.phase == Build && !p.link().Staged()) {
		return p.words > 1
	}
	lone := p.words == 1 && p.phase < Check // as likely a noun: "for the web, the api and search"
	return !p.link().Staged() && (last.Bare && !last.Refers || lone)
}

// stands reports whether a phrase without a verb of order stands where a job is expected.
func (g *grouper) stands(phrases []phrase, i int) bool {
	p := &phrases[i]
	ordersNext := i+1 < len(phrases) && phrases[i+1].orders() && !phrases[i+1].lead.has(sentence)
	switch {
	case p.lead.has(premise): // "once the cluster is written, package the app"
		return g.count == 0 && p.lead.has(after) && p.lead.has(definite) && ordersNext
	case p.lead.has(bullet):
		return true
	case g.independent && i > 0 && p.lead.has(sentence|independent|article) && !p.body.has(independent) && !p.lead.has(pronoun):
		return true
	case i == 0 && p.body.has(wish) && phrases[1].link() == Later: // "wireframes first, then the page"
		return !p.states()
	case p.body.has(lacks):
		return true
	case p.lead.has(wish):
		return !p.lead.has(finite) && !p.body.has(detail)
	case p.body.has(detail), p.lead.has(speaker):
		return false
	case p.link().Staged():
		// "then loads it" goes on with a description, where "then a dashboard" is a job.
		thing := p.plain || p.lead.has(article) || p.link() != Later || g.list
		return thing && p.objects > 0 && (g.count > 0 || i == 0)
	}
	wanted := g.open && g.opener.lead.has(wish) && !g.opener.orders() && p.lead.has(comma)
	return (g.list || wanted) && p.lead.has(indefinite) || g.headed && p.lead.has(sentence|colon|comma) && !p.lead.has(pronoun)
}

func (g *grouper) begin(p *phrase) {
	c := p.clause()
	c.Link = max(c.Link, g.next)
	if g.scene.words > 0 && c.Bare && c.Phase <= Build { // "the build is slow, fix it"
		p.start, c.Bare, c.Refers = g.scene.start, false, false
		g.context, g.ordered = g.context-g.scene.words, g.ordered+g.scene.words
	}
	if g.independent && !c.Link.Staged() && !c.Refers {
		c.Link = Apart
	}
	if g.next = Listed; g.count == 0 && c.Link == Apart && c.Loose { // "while one agent does this, ..."
		g.next = Apart
	}
	g.sequence(p, &c)
	c.Text = g.prompt[p.start:p.end]
	g.clauses[g.count] = c
	g.count++
	g.open, g.opener, g.scene, g.ordered = true, *p, phrase{}, g.ordered+p.words
	if c.Loose {
		g.list = g.list || p.lead.has(wish)
	} else {
		g.list = p.body.has(indefinite)
	}
	g.list = g.list && !p.body.has(parts|subordinate)
}

// sequence notes what "before" and "after" say about a new clause and its neighbour.
func (g *grouper) sequence(p *phrase, c *Clause) {
	opens := g.count == 0 || p.lead.has(sentence|bullet|later) || p.lead.has(and) && p.lead.has(after) && p.lead.has(comma)
	switch {
	case !p.lead.has(premise):
	case p.lead.has(before) && p.lead.has(pronoun) && g.count > 0: // "deploy it, but before that review it"
		g.postponed[g.count-1] = true
	case p.lead.has(before) && opens: // "before you deploy, review it"
		g.postponed[g.count] = true
	case p.lead.has(before): // "review it before you deploy"
		c.Link = Later
	case opens: // "after you review it, deploy"
		g.next = Later
	default: // "deploy after you review it"
		g.postponed[g.count-1] = true
	}
}

func (g *grouper) extend(p *phrase) {
	c := &g.clauses[g.count-1]
	c.Text, g.ordered = g.prompt[g.opener.start:p.end], g.ordered+p.words
	if c.Bare || p.link() == Paired && !p.orders() { // "the models and serializers for it"
		c.Refers = c.Refers || p.body.has(refers)
	}
	c.Bare = c.Bare && p.objects == 0 && p.orders()
}
