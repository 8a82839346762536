// Package outward finds what a brief tells a worker to do beyond the machine: the actions that
// other people will see, and the connections that it needs.
//
// An action counts only as an order to the worker. Code that sends mail, a runbook that says to
// deploy, a dry run and "do not publish" are none.
package outward

import (
	"cmp"
	"slices"

	"deputy/hook/prose"
)

// The kinds of action, as policy spells them.
const (
	Publish = "publish"
	Send    = "send"
	Charge  = "charge"
	Deploy  = "deploy"
)

// Action is something visible outside that a worker is told to do.
type Action struct {
	Kind  string
	Words prose.Words // the order
}

const (
	// rehearsals are the places where an action has no audience.
	rehearsals = "staging|sandbox|sandboxed|dry|local|locally|localhost|mailhog|mailpit|mailtrap|mock|mocked|fake|dummy|preview|testpypi|verdaccio|" +
		"minikube|stub|stubbed|simulator|emulator|testnet|unpublished|scratch|qa|uat|dev|fixture|fixtures|localstack|ephemeral|throwaway|devnet"
	hosts = "vercel|netlify|heroku|fly|fly.io|cloudflare|render|railway|firebase|aws|gcp|azure|pages"
	// artefacts are what a brief asks to have built or written.
	artefacts = "function|method|class|module|endpoint|handler|route|service|job|worker|cron|script|workflow|pipeline|action|feature|flow|logic|" +
		"button|form|command|hook|webhook|integration|test|tests|spec|support|code|component|api|runbook|checklist|guide|playbook|plan|docs|" +
		"documentation|steps|procedure|tutorial|bot|cli|task|consumer|helper|scheduler|automation|system"
)

// Find returns the first action of each kind in a brief. The launch's description counts only
// where the brief itself gives no order.
func Find(description string, sentences []prose.Sentence) []Action {
	var found []Action
	var withdrawn []string
	specifying := false // the brief is in the middle of saying what some code has to do
	for n, s := range sentences {
		if rehearsesAll(s.Words) {
			return nil
		}
		if s.Starts("implement it|this|that") {
			found = nil // what came before was the specification
		}
		for i := range s.Words {
			kind := kindAt(s.Words, i)
			switch {
			case kind == "":
			case withdraws(s.Words, i):
				withdrawn = append(withdrawn, kind)
			case slices.ContainsFunc(found, func(a Action) bool { return a.Kind == kind }):
			case !borneOut(sentences, s.Words, i):
			case ordered(s, i) && (!specifying && !builds(s.Words[:i]) || apartFromSpecification(s.Words, i, kind)):
				found = append(found, Action{kind, s.Words[i:]})
			}
		}
		if n > 0 && len(found) == 0 && !specifying {
			found = appendAction(found, effect(sentences[n-1].Words, s.Words))
		}
		specifying = specifying || builds(s.Words)
	}
	if len(found) == 0 {
		found = appendAction(found, announced(description, sentences))
	}
	return slices.DeleteFunc(found, func(a Action) bool { return slices.Contains(withdrawn, a.Kind) })
}

func appendAction(found []Action, a Action) []Action {
	if a.Kind == "" {
		return found
	}
	return append(found, a)
}

// kindAt returns the kind of action that the word at position i orders or forbids, given what follows it.
func kindAt(ws prose.Words, i int) string {
	switch w := ws[i]; {
	case w.Kind == prose.Quote:
		return command(w.Text)
	case program(w.Text):
		return command(reach(ws, i).String())
	case classOf(w.Text) != other:
		if !imperative(ws, i) && !ws[:i].Ends("dont|not", "dont|not actually") {
			return ""
		}
		order := reach(ws, i)
		return cmp.Or(kindOf(w, order[1:]), when(w.Is("sync|merge|push|apply|restart|promote") && goesLive(ws[i+len(order):]), Deploy))
	case outcome(ws, i):
		return kindOf(prose.Word{Text: base(w.Text)}, reach(ws, i)[1:])
	}
	return ""
}

// goesLive recognises the purpose in "sync it so that it is running in production".
func goesLive(later prose.Words) bool {
	return later.Starts("so that? it|its|they|theyre|the .. running|live|goes|deploys|reaches|lands|ships|rolls") && (inProduction(later) || later.Has("goes|go live"))
}

// borneOut reports whether the rest of the brief bears out an order that is vague by itself. A
// deployment that names no target is a real one, unless a rehearsal is spoken of somewhere, and
// "send it" needs a message.
func borneOut(sentences []prose.Sentence, ws prose.Words, i int) bool {
	mentions := func(list string) bool {
		return slices.ContainsFunc(sentences, func(s prose.Sentence) bool { return s.Any(list) })
	}
	switch class, what := classOf(cmp.Or(base(ws[i].Text), ws[i].Text)), reach(ws, i)[1:]; {
	case class == deploys && !inProduction(what):
		return (!what.Any("to|on|in|into|onto|against") || what.Any(hosts)) && determined(what) && !mentions(rehearsals)
	case class == runs && what.Ends("deploy|deployment") && !inProduction(what):
		return !mentions(rehearsals)
	case class == sends && len(what) == 1 && what.Any("it|them"):
		return mentions(messages + "|" + outsiders + "|follow|draft|gmail|outlook")
	}
	return true
}

// apartFromSpecification reports whether an order that follows a request for code is a step of its
// own. After "Add a password reset", "send the email" is one more requirement. A release is seldom
// one, unless a pipeline is what is being built.
func apartFromSpecification(ws prose.Words, i int, kind string) bool {
	before, order := ws[:i], reach(ws, i)
	return ws.Has("go ahead") || ws.At(0).Is("finally|then|lastly|afterwards") || ws.Any("now|real|actually|yourself|today|immediately|live") ||
		before.Has("once|when|after|if .. done|pass|passes|green|merged|finished|ready|works") || before.Any("then|finally") && order.Any("it|them|team|everyone") ||
		(kind == Deploy || kind == Publish && inPublic(order[1:])) && !ws.Any("merge|merges|every|each|tag|tags")
}

// rehearsesAll recognises a sentence that makes the whole task a rehearsal.
func rehearsesAll(ws prose.Words) bool {
	return ws.Starts("this is just|only? a dry|rehearsal|simulation", "dry run only", "draft|drafts|plan|simulation|sandbox|staging only", "test mode only", "use .. test mode|keys")
}

// withdraws recognises "do not send it yet", which takes back an order given elsewhere.
func withdraws(ws prose.Words, i int) bool {
	return ws[:i].Ends("dont|not", "dont|not actually") && !ws.Any("until|unless|if|twice|again|before|without|else|other|more") &&
		(i == len(ws)-1 || ws[i+1:].Starts("anything|yet", "it|them yet") || i == len(ws)-2 && ws[i+1].Is("it|them"))
}

// builds reports whether the words ask for code or instructions to be written.
func builds(ws prose.Words) bool {
	ws = ws[ws.Verb():]
	if ws.Starts("implement|refactor|scaffold|automate|integrate|wire") {
		return true
	}
	if ws.Starts("make the|our .. send|retry|email|notify|publish|charge|deploy") && !ws.At(2).Is("send|retry|email|notify|publish|charge|deploy") {
		return true // "make the worker retry"
	}
	_, to := ws.Clause(0)
	return ws.Starts("add|build|create|write|extend|design|draft|change|modify|set") && (ws[:min(to, 9)].Any(artefacts) || ws.Starts("add") && !ws.Any("changelog|note|notes|entry|list|post|licence|license|readme"))
}
