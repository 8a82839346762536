package router

import (
	"slices"
	"strings"

	"deputy/hook/event"
	"deputy/hook/table"
	"deputy/hook/terms"
)

// Silence is the reason why no specialist is named.
type Silence string

// The reasons for silence.
const (
	TurnedOff    Silence = "the router is off"
	SlashCommand Silence = "the prompt is a slash command"
	Notification Silence = "the prompt is a notification or another agent's message"
	NoneWanted   Silence = "the person asked for no specialist"
	OtherWanted  Silence = "the person named a specialist that hints leave out"
	NoWork       Silence = "no specialist work is being asked for"
	NoFit        Silence = "no installed entry fits"
	LikeOrdinary Silence = "the prompt is like one of your ordinary turns"
)

const (
	maxNamed  = 3    // candidates that a hint names for one job
	leastFit  = 0.75 // the score below which an entry does not fit
	runnerUp  = 0.25 // the share of the first score that a further candidate needs
	planSlack = 2    // how far below the threshold a prompt may still be a plan
)

// Decision is the answer to a person's prompt.
type Decision struct {
	Ranking
	Picks     []Candidate // whom the hint names, best first
	Silence   Silence     // why there are no picks
	Requested bool        // the person named the picks
	Plan      []Step      // set when the prompt holds several jobs
	Note      table.Path  // a note that answers the prompt
	Alone     Alone       // the person wants the main agent to do the work
	Refused   []string    // the entries that the person does not want
}

// Route decides what to say about a person's prompt.
func (r *Router) Route(prompt string) Decision {
	if event.Relayed(prompt) != "" {
		return Decision{Silence: Notification}
	}
	prompt = strings.TrimPrefix(terms.Typed(prompt), "\ufeff")
	d := Decision{Alone: r.alone(prompt)}
	prompt = strings.TrimSpace(prompt)
	wish := r.wishes(prompt)
	for _, c := range wish.refused {
		d.Refused = append(d.Refused, c.Name)
	}
	switch {
	case r.profile.Policy.Talk == table.TalkOff:
		d.Silence = TurnedOff
	case slashCommand(prompt):
		d.Silence = SlashCommand
	default:
		r.decide(&d, prompt, &wish)
	}
	return d
}

func (r *Router) decide(d *Decision, prompt string, wish *wishes) {
	ts := r.reader.Read(prompt)
	d.Ranking = r.RankTerms(ts)
	if notes := r.notes(ts); len(notes) > 0 {
		d.Note = notes[0]
	}
	if r.recall(d, prompt) {
		return
	}
	d.refuse(wish.refused)
	switch picks := wish.picks(d.Candidates); {
	case picks != nil:
		d.Picks, d.Requested = picks, true
	case wish.other || wish.named != nil:
		d.Silence = OtherWanted
	case wish.none || d.Alone != NotAsked:
		d.Silence = NoneWanted
	default:
		r.choose(d, prompt, wish.refused)
	}
}

// choose names one job's specialists, or plans several jobs. A plan needs less confidence in the
// prompt as a whole, because each of its steps has to convince too.
func (r *Router) choose(d *Decision, prompt string, refused []Candidate) {
	if d.Confidence >= -planSlack {
		d.Plan = r.plan(prompt, refused)
	}
	if d.Confidence >= 0 {
		d.Picks = Picks(d.Candidates)
	}
	switch {
	case d.Plan != nil || d.Picks != nil:
	case d.Confidence < 0 && d.Taught < 0:
		d.Silence = LikeOrdinary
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

// Picks returns the candidates that fit well enough to be named.
func Picks(candidates []Candidate) []Candidate {
	if len(candidates) == 0 || candidates[0].Score < leastFit {
		return nil
	}
	n := 1
	for n < min(maxNamed, len(candidates)) && candidates[n].Score >= runnerUp*candidates[0].Score {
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
