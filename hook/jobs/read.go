package jobs

import (
	"strings"

	"deputy/hook/terms"
	"deputy/hook/token"
)

const maxPhrases = 24

// reader cuts a prompt into phrases, without allocating.
type reader struct {
	prompt      string
	offset      int // of the span being read
	phrases     [maxPhrases]phrase
	count       int
	inside      bool // the last phrase is still being read
	lead        cue  // of the next phrase
	independent bool // the prompt says that its jobs are unrelated
	single      bool // the prompt is about one thing, whatever else it holds
}

func (r *reader) span(text string, role terms.Role) {
	r.offset += strings.Index(r.prompt[r.offset:], text)
	startsLine := r.offset == 0 || r.prompt[r.offset-1] == '\n'
	switch {
	case role == terms.Said:
		r.said(text, startsLine)
	case startsLine && strings.TrimSpace(text) != "", strings.HasPrefix(text, "`") && strings.Contains(text, "("):
		r.single = true // pasted code or output is what one job is about
	}
	r.offset += len(text)
}

func (r *reader) said(text string, startsLine bool) {
	for s, last := token.Scan(text), 0; !r.single && s.Next(); last = s.Pos {
		marks := text[min(last, s.Start):s.Start]
		if last == 0 && !startsLine {
			s.Gap = afterQuotation(marks)
		}
		if marks != " " {
			r.gap(s.Gap, punctuation(marks, last == 0 && startsLine))
		}
		c, size := idiom(text[s.Start:])
		switch rest := text[s.Pos:]; {
		case size > 0:
			s.Pos = s.Start + size
		case strings.HasPrefix(rest, "(") && !strings.HasPrefix(rest, "(s)"):
			r.single = true // a signature or a call: the prompt specifies code
		case len(s.Word()) == 1 && strings.HasPrefix(rest, ") "):
			c = bullet | cuts
		case marks != "-" && !strings.HasPrefix(rest, "-") || strings.HasPrefix(rest, "->"): // not "follow-up"
			c = cues(s.Word())
		}
		r.word(s.Word(), c, r.offset+s.Start, r.offset+s.Pos)
	}
}

// afterQuotation returns the gap that the scanner takes for the start of a text.
func afterQuotation(marks string) token.Gap {
	switch {
	case strings.ContainsAny(marks, ".!?;"):
		return token.End
	case strings.Contains(marks, ","):
		return token.Pause
	}
	return token.Space
}

func (r *reader) gap(gap token.Gap, c cue) {
	switch gap {
	case token.End:
		c |= sentence
		r.lead &^= premise | scenario | wish | speaker | pronoun | finite
	case token.Pause:
		c |= comma
	case token.Space:
	}
	if c != 0 {
		r.inside, r.lead = false, r.lead&^(article|aside)|c
	}
}

func (r *reader) word(word string, c cue, start, end int) {
	r.independent = r.independent || c.has(independent)
	switch {
	case r.inside && c.has(trails):
		p := &r.phrases[r.count-1]
		p.body |= c & staging
		r.independent = r.independent || c.has(beside) && p.objects == 0 && p.lead.has(sentence) // "Run them in parallel."
	case r.inside && word == "so" && r.phrases[r.count-1].states(): // "it is slow so tune it"
		r.gap(token.Pause, 0)
	case r.inside && !c.has(cuts):
		r.phrases[r.count-1].add(word, c, end)
	case r.lead.has(aside) && (verb(word) == NoPhase && word != "have" || r.lead.has(article) || word == "find"):
		r.skip(word, c)
	case c.has(article) && r.lead.has(scenario) && r.count == 0:
		r.single = true // "when a user saves, validate the form" says how one thing is to behave
	case c.has(pronoun) && r.lead.has(after|apart), c.has(article) && r.lead.has(after) && r.lead.has(and|sentence) && r.count > 0:
		if r.lead |= aside | c&article; r.lead.has(after) {
			r.lead = r.lead&^(after|finite) | later
		}
	case c.has(cuts|trails|leads) || filler(word):
		r.single = r.single || c.has(question) && r.lead.has(sentence|comma) && word != "which"
		r.inside, r.lead = false, r.lead|c
	default:
		r.head(word, c, start, end)
	}
}

// filler reports whether a word may stand before an order without being its verb.
func filler(word string) bool {
	adverb := len(word) > len("supply") && strings.HasSuffix(word, "ly") // short ones are verbs: apply, reply
	return adverb || token.Stop(word) && verb(word) == NoPhase
}

// skip passes over a word of an aside, which a participle ends: "once that is merged".
func (r *reader) skip(word string, c cue) {
	if r.lead = r.lead&^article | c&article; word == "done" || strings.HasSuffix(word, "ed") {
		r.lead &^= aside
	}
}

func (r *reader) head(word string, c cue, start, end int) {
	if r.count == maxPhrases {
		r.single = true
		return
	}
	p := phrase{start: start, end: end, lead: r.lead, body: c &^ refers, words: 1}
	if !r.lead.has(article) && (!c.has(detail) || r.lead.has(later)) {
		if p.phase, p.plain = verb(word), plain(word); p.phase == NoPhase && r.lead.has(premise) {
			p.phase = inflected(word)
		}
		if p.phase == NoPhase && p.plain && r.lead.has(infinitive) {
			p.phase = Build
		}
	}
	r.phrases[r.count] = p
	r.count++
	r.inside, r.lead = true, 0
}
