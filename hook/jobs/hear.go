package jobs

// Ear tells what kind of work a few words are about.
type Ear interface {
	// Shape returns the task shape that is clearly heard in a text, or "".
	Shape(text string) string
}

// The items of a list of objects are short. From these numbers of words a phrase can name a job.
const (
	leastWords = 4
	leastAside = 6 // after a list of parts
)

// sounds reports whether a phrase with no verb of order is a job all the same, as a symptom or a
// thing wanted can be: it stands where a job may, and is about other work than its neighbour.
// Grammar goes first, because listening costs far more.
func (g *grouper) sounds(phrases []phrase, i int, ear Ear) bool {
	p := &phrases[i]
	if p.objects == 0 || p.body.has(detail) || p.lead.has(question|premise|pronoun) {
		return false
	}
	if g.count > 0 {
		return g.follows(&phrases[i-1], p) && differs(ear, g.text(p), g.clauses[g.count-1].Text)
	}
	// An opening runs on over a bare "and": "compute CAC and LTV by channel, then ...".
	next := i + 1
	for next+1 < len(phrases) && phrases[next].link() == Paired && !phrases[next].orders() && !phrases[next].lead.has(article) {
		next++
	}
	return next < len(phrases) && precedes(p, &phrases[next]) &&
		differs(ear, g.prompt[p.start:phrases[next-1].end], g.text(&phrases[next]))
}

// differs reports whether a text has a clear shape that its neighbour has not.
func differs(ear Ear, text, neighbour string) bool {
	shape := ear.Shape(text)
	return shape != "" && shape != ear.Shape(neighbour)
}

// follows reports whether a phrase is set off from the clause before it as a further job would be.
func (g *grouper) follows(last, p *phrase) bool {
	switch {
	case p.lead.has(speaker):
		return false
	case p.states(): // a symptom is context unless it is added on
		return p.link() == Added && !last.states()
	case !p.plain && !p.lead.has(article) && (last.body.has(subordinate) || !p.lead.has(and)): // "that reads a file, parses it"
		return false
	case g.opener.body.has(parts): // "with a hero, a form"
		added := last.start == g.opener.start && p.lead.has(and) && p.lead.has(indefinite) && p.words >= leastAside
		return added || p.body.has(refers) && p.lead.has(comma)
	}
	return p.lead.has(comma|sentence|indefinite) && p.words >= leastWords
}

// precedes reports whether the phrase after a prompt's opening sets it off as a job of its own.
func precedes(p, next *phrase) bool {
	if p.states() || p.lead.has(speaker) {
		return next.link() == Apart
	}
	return next.orders() && next.link().Staged() ||
		next.lead.has(comma) && next.lead.has(and) && next.lead.has(indefinite) && !p.body.has(parts) && p.words >= leastWords
}

// titles reports whether a prompt opens with the name of one piece of work and a colon, so that the
// orders after it are its contents: "playwright test: sign up, then check out".
func (g *grouper) titles(title, p *phrase, ear Ear) bool {
	return p.lead.has(colon) && !p.lead.has(bullet) && p.orders() &&
		title.objects > 0 && !title.body.has(counts) && !title.states() && ear.Shape(g.text(title)) != ""
}

func (g *grouper) text(p *phrase) string { return g.prompt[p.start:p.end] }
