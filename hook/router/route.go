package router

import (
	"math"
	"slices"
	"strings"

	"deputy/hook/event"
	"deputy/hook/table"
	"deputy/hook/terms"
	"deputy/hook/tune"
)

// Silence is the reason why no specialist is named.
type Silence string

// The reasons for silence.
const (
	TurnedOff    Silence = "the router is off"
	SlashCommand Silence = "the prompt is a slash command"
	Notification Silence = "the prompt is a task's notification"
	NoneWanted   Silence = "the person asked for no specialist"
	NoWork       Silence = "no specialist work is being asked for"
	NoFit        Silence = "no installed entry fits"
	LikeOrdinary Silence = "the prompt is like one of your ordinary turns"
)

// maxNamed is the most candidates that a hint names for one job.
const maxNamed = 3

// Decision is the answer to a person's prompt.
type Decision struct {
	Ranking
	Picks      []Candidate // whom the hint names, best first
	Silence    Silence     // why there are no picks
	Requested  bool        // the person named the picks
	Confidence float64     // above zero, work is being asked for
	Plan       []Step      // set when the prompt holds several jobs
	Note       table.Path  // a note that answers the prompt
}

// Route decides what to say about a person's prompt.
func (r *Router) Route(prompt string) Decision {
	prompt = strings.TrimSpace(prompt)
	if r.profile.Policy.Talk == table.TalkOff {
		return Decision{Silence: TurnedOff}
	}
	if (&event.Event{Prompt: prompt}).IsNotification() {
		return Decision{Silence: Notification}
	}
	if slashCommand(prompt) {
		return Decision{Silence: SlashCommand}
	}
	ts := r.reader.Read(prompt)
	d := Decision{Ranking: r.rank(ts)}
	if notes := r.notes(ts); len(notes) > 0 {
		d.Note = notes[0]
	}
	d.Confidence = r.confidence(&d.Ranking)
	wish := r.wishes(prompt)
	d.refuse(wish.refused)
	switch {
	case len(wish.named) > 0:
		d.Picks, d.Requested = wish.named, true
	case wish.none:
		d.Silence = NoneWanted
	case d.Taught == TaughtSilence:
		d.Silence = LikeOrdinary
	default:
		r.choose(&d, prompt, wish.refused)
	}
	return d
}

// choose names one job's specialists, or plans several jobs. A plan needs less confidence in the
// prompt as a whole, because each of its steps has to convince too.
func (r *Router) choose(d *Decision, prompt string, refused []Candidate) {
	if d.Confidence >= -tune.P("planSlack", 3) {
		d.Plan = r.plan(prompt, refused)
	}
	if d.Confidence >= 0 {
		d.Picks = Picks(d.Candidates)
	}
	switch {
	case d.Plan != nil || d.Picks != nil:
	case d.Confidence < 0:
		d.Silence = NoWork
	default:
		d.Silence = NoFit
	}
}

func (k *Ranking) refuse(refused []Candidate) {
	k.Candidates = slices.DeleteFunc(k.Candidates, func(c Candidate) bool { return slices.ContainsFunc(refused, c.same) })
}

// slashCommand tells "/ship v2" from a prompt that starts with a path.
func slashCommand(prompt string) bool {
	rest, ok := strings.CutPrefix(prompt, "/")
	if end := strings.IndexAny(rest, " \t\r\n"); end >= 0 {
		rest = rest[:end]
	}
	return ok && !strings.Contains(rest, "/")
}

// confidence weighs how a prompt sounds against how much it shares with one entry. The lexicon
// cannot know a catalog's own jargon, so strong evidence makes up for a prompt that sounds ordinary.
func (r *Router) confidence(k *Ranking) float64 {
	P := tune.P
	confidence := min(P("workCap", 20), max(k.Work, -P("workFloor", 5))) + P("evW", 2.3)*k.Evidence*(k.words+0.01)/(k.words+0.01+P("damp", 8)) - P("theta", 4.7) - r.catalog.Threshold
	if len(k.Candidates) > 0 {
		confidence += P("fitW", 1.8)*(k.Candidates[0].Score-k.Candidates[0].Words)/k.lambda + P("topW", 2)*k.Candidates[0].Score + P("pW", 0)*k.Shapes[0].P
	}
	confidence -= P("lnW", 0) * math.Log(k.words+1)
	switch r.profile.Policy.Talk {
	case table.TalkQuiet:
		confidence -= 2
	case table.TalkEager:
		confidence += 1.5
	}
	if k.Taught == TaughtWork {
		return max(confidence, 1)
	}
	return confidence
}

// Picks returns the candidates that fit well enough to be named.
func Picks(candidates []Candidate) []Candidate {
	if len(candidates) == 0 || candidates[0].Score < tune.P("minFit", 0.75) {
		return nil
	}
	n := 1
	for n < min(maxNamed, len(candidates)) && candidates[n].Score >= tune.P("near", 0.25)*candidates[0].Score {
		n++
	}
	return candidates[:n]
}

// Names returns the specialists that the hint names, in its order.
func (d *Decision) Names() []string {
	names := []string{}
	for _, step := range d.Plan {
		names = append(names, step.Entry.Name)
	}
	if d.Plan == nil {
		for _, c := range d.Picks {
			names = append(names, c.Name)
		}
	}
	return names
}

// Confidence is how far a text is above the threshold for speaking. It is false where no entry
// fits. The compiler sets the threshold by asking about ordinary turns.
func (r *Router) Confidence(ts []terms.Term) (float64, bool) {
	k := r.rank(ts)
	return r.confidence(&k) + tune.P("theta", 4.7), Picks(k.Candidates) != nil
}
