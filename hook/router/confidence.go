package router

import (
	"deputy/hook/shape"
	"deputy/hook/table"
	"deputy/hook/terms"
)

// leastTaught is the log-odds from which a text counts as like the user's own examples.
const leastTaught = 1

// hear fills in how a text sounds. The user's own shapes and examples outrank the lexicon.
func (r *Router) hear(k *Ranking, ts []terms.Term) {
	reading := r.classifier.Read(&r.lexicon.Model, ts)
	k.Work = reading.Work
	for i, g := range reading.Shapes {
		k.Shapes[i] = Shape{r.lexicon.Model.Classes[g.Class], g.P}
		k.doubt += g.P * float64(r.lexicon.Doubt[g.Class]) / shape.Unit
	}
	personal := r.catalog.Personal
	if personal == nil {
		return
	}
	reading = r.classifier.Read(personal, ts)
	switch top := reading.Shapes[0]; {
	case reading.Work <= leastTaught || top.P <= 0.5:
	case personal.Classes[top.Class] == table.SilenceClass:
		k.Taught = -reading.Work
	default:
		k.Taught = reading.Work
		k.Shapes = [3]Shape{{personal.Classes[top.Class], 1}, {k.Shapes[0].Name, k.Shapes[0].P / 2}}
	}
}

// The weights of confidence, on the scale of Ranking.Work. docs/figures.md says how they were chosen.
const (
	evidenceWeight = 3.8 // the lexicon cannot know a catalog's jargon, so shared words make up for it
	halfEvidence   = 8   // at this many words they count half: a short remark may just name its subject
	scoreWeight    = 2   // the first candidate's score
	fitWeight      = 1.8 // its fit to the shapes
	rambling       = 1.5 // several sentences have more chances to sound like something
	silenceWeight  = 3   // likeness to the user's own ordinary turns
	quieter        = 2
	keener         = 1.5
)

// judge decides whether work is being asked for, as Ranking.Confidence.
func (r *Router) judge(k *Ranking, ts []terms.Term) {
	k.Confidence = k.Work + k.Shapes[0].P + evidenceWeight*k.Evidence*k.words/(k.words+halfEvidence) -
		k.doubt - r.catalog.Threshold
	if len(ts) > 0 && ts[0].Sentence != ts[len(ts)-1].Sentence {
		k.Confidence -= rambling
	}
	if len(k.Candidates) > 0 {
		first := k.Candidates[0]
		k.Confidence += scoreWeight*first.Score + fitWeight*(first.Score-first.Words)/shapeWorth(k.Evidence)
	}
	switch r.profile.Policy.Talk {
	case table.TalkQuiet:
		k.Confidence -= quieter
	case table.TalkEager:
		k.Confidence += keener
	}
	if k.Taught > 0 {
		k.Confidence = max(k.Confidence, k.Taught)
	} else {
		k.Confidence += silenceWeight * k.Taught
	}
}
