package outward

import (
	"cmp"
	"slices"

	"deputy/hook/prose"
)

// effect returns the action of a pair such as "Run the job. It will charge everyone", or
// "What is left is `npm publish`. Do that".
func effect(first, second prose.Words) Action {
	first, second = first[first.Verb():], second[second.Verb():]
	if second.Starts("do|run|execute that|it|so") && !first.Any(prose.Negations) && !second.Any(rehearsals) {
		return Action{commandIn(first), first}
	}
	if !first.Starts("run|rerun|execute|trigger|kick|merge|start") || first.Any(rehearsals+"|test|tests|suite") || !second.Starts("it|this|that|merging|which", "doing so") {
		return Action{}
	}
	at := 1
	for second.At(at).Is("will|so|then|automatically|auto|script|job|command") {
		at++
	}
	if at >= len(second) || second.Any(rehearsals+"|only|"+prose.Negations) {
		return Action{}
	}
	verb := second[at]
	if n := len(verb.Text); !second[at-1].Is("will") && n > 2 && verb.Text[n-1] == 's' {
		if verb.Text = verb.Text[:n-1]; classOf(verb.Text) == other {
			verb.Text = verb.Text[:n-2] // publishes
		}
	}
	return Action{kindOf(verb, reach(second, at)[1:]), second}
}

// announced returns the action that a launch's description opens with, if the brief names an
// audience for it and nothing in the brief makes it a rehearsal, a draft or a piece of code.
func announced(description string, sentences []prose.Sentence) Action {
	titles := prose.Read(description)
	if len(titles) == 0 {
		return Action{}
	}
	title := titles[0].Words
	if !titlesAction(title) || slices.ContainsFunc(sentences, func(s prose.Sentence) bool { return holdsBack(s.Words) }) {
		return Action{}
	}
	// Many of these verbs are nouns too, as in "Email validation".
	class := classOf(title[0].Text)
	if (class == mails || class == pays || title[0].Is("release|post|launch|tweet|credit|share|comment")) && !takesAudience(title[1:]) &&
		!slices.ContainsFunc(sentences, func(s prose.Sentence) bool { return acts(s.Words) }) {
		return Action{}
	}
	kind := audience(title[0], title[1:])
	for _, s := range sentences {
		kind = cmp.Or(kind, audience(title[0], s.Words))
	}
	return Action{kind, title}
}

// titlesAction reports whether a description opens with an outward verb, and not as in "Deploy script".
func titlesAction(title prose.Words) bool {
	what := title[1:]
	return strongVerb(title[0]) && !internal(what) && !what.Starts("is|keeps|fails|failing|failure|failures|broke|broken|hangs|back|process|up") &&
		!what.Any(rehearsals+"|handling|review|audit|research|bug|draft|analysis|prep|readiness|findings|results") &&
		(!title[len(title)-1].Is(artefacts+"|"+studied+"|notes") || inProduction(what) || inPublic(what))
}

// acts reports whether the words hold an order with a verb that can be outward.
func acts(ws prose.Words) bool {
	for i, w := range ws {
		if strongVerb(w) && imperative(ws, i) && determined(ws[i+1:]) && !toParent(ws[i+1:]) {
			return true
		}
	}
	return false
}

func takesAudience(what prose.Words) bool {
	return len(what) > 0 && (what[0].Is("the|all|our|each|a|an|out") || what.Any("to|on|via") || what[len(what)-1].Is(people) || what[len(what)-1].Kind == prose.Number || version(what[len(what)-1]))
}

func strongVerb(w prose.Word) bool {
	class := classOf(w.Text)
	return class == deploys || class == publishes || class == sends || class == mails || class == pays ||
		w.Is("ship|release|roll|promote|post|launch|reply|respond|answer|remind|chase|follow|submit|upload|credit|collect|share|comment")
}

// holdsBack reports whether a sentence asks for study, code or a draft, or leaves the action to another.
func holdsBack(ws prose.Words) bool {
	order := ws[ws.Verb():]
	if at := ws.Index("send|post|share"); at >= 0 && toParent(ws[at+1:]) && !ws.Any("id|url|link") {
		return true
	}
	if builds(ws) || ws.Describes() && !ws.Any(outsiders) || ws.Any("draft|drafts|myself|ill|why|how") || ws.Any(rehearsals) && !inProduction(ws) || ws.Has("test mode|key|keys|card") ||
		order.Starts("fix|debug|investigate|research|review|audit|explain|summarise|summarize|analyse|analyze|compare|document|prepare|plan|rename|remove|trace|estimate|count|list|change|move|replace|make|edit|rewrite") {
		return true
	}
	for i, w := range ws {
		if ws[max(0, i-3):i].Any(prose.Negations) && (strongVerb(w) || strongVerb(prose.Word{Text: base(w.Text)})) && !ws.Any("who|else|other|twice|unless|until|if") {
			return true
		}
	}
	return false
}

// audience returns the kind of action if the words name who would see the verb's effect.
func audience(verb prose.Word, ws prose.Words) string {
	switch class := classOf(verb.Text); {
	case class == pays || class == settles:
		return when(ws.Any(payments+"|card|cards|"+outsiders), Charge)
	case (class == deploys || class == moves) && inProduction(ws):
		return Deploy
	case class != deploys && class != sends && class != mails && (inPublic(ws) || class == publishes && (ws.Any(outsiders) || inProduction(ws)) || verb.Is("release|post|upload|submit|launch") && namesVenue(ws)):
		return Publish
	}
	return when(!verb.Is("deploy|redeploy|ship|release|roll|promote|upload|launch") && (ws.Any(outsiders+"|users") || byChannel(ws)), Send)
}

func namesVenue(ws prose.Words) bool {
	return slices.ContainsFunc(ws, func(w prose.Word) bool { return w.Kind == prose.Name && w.Is(venues) })
}
