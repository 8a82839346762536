// Package outward finds what a brief tells a worker to do beyond the machine: the actions that
// other people will see, and the connections that it needs.
//
// An action counts only as an order to the worker. Code that sends mail, a runbook that says to
// deploy, a dry run and "do not publish" are none.
package outward

import (
	"cmp"
	"slices"
	"strings"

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

// Find returns the first action of each kind in a brief.
func Find(sentences []prose.Sentence) []Action {
	var found []Action
	var withdrawn []string
	specifying := false // the brief is in the middle of saying what some code has to do
	for _, s := range sentences {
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
		specifying = specifying || builds(s.Words)
	}
	return slices.DeleteFunc(found, func(a Action) bool { return slices.Contains(withdrawn, a.Kind) })
}

// kindAt returns the kind of action that the word at position i orders or forbids, given what follows it.
func kindAt(ws prose.Words, i int) string {
	switch w := ws[i]; {
	case w.Kind == prose.Quote:
		return command(w.Text)
	case program(w.Text):
		return command(reach(ws, i).String())
	case classOf(w.Text) != other:
		if !ws.Orders(i) && !byMeans(ws, i) && !ws[:i].Ends("cross|dont|not", "dont|not actually") {
			return ""
		}
		return kindOf(w, reach(ws, i)[1:])
	case outcome(ws, i):
		return kindOf(prose.Word{Text: base(w.Text)}, reach(ws, i)[1:])
	}
	return ""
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
		return (!what.Any("to|on|in|into|onto|against") || what.Any(hosts)) && !what.At(0).Is(artefacts+"|times|time|keys|key|frequency") && !mentions(rehearsals)
	case class == sends && len(what) == 1 && what.Any("it|them"):
		return mentions(messages)
	}
	return true
}

// ordered reports whether the action at position i is for the worker to carry out, for real.
func ordered(s prose.Sentence, i int) bool {
	before, order := s.Words[:i], reach(s.Words, i)
	if !s.Orders(i) && !byMeans(s.Words, i) && !outcome(s.Words, i) && !before.Ends("cross") || rehearsed(before, order) || forbidden(s.Lead) || before.Any("ill") && !before.Any(prose.You) {
		return false
	}
	asks := s.At(s.Verb()).Is("how|what|why|should|would|does|did|is") && !s.Any(prose.You)
	noun := order.At(1).Is("is|are|was|were|has|fails|failed|keeps|button|script|job|step") || order.Has("to production|prod is|was|has|fails|failed|keeps")
	narrates := before.At(0).Is("we|users|they|customers") && !before.Any(prose.You+"|please|so|then") && !before.Ends("need|want|have to") || before.Starts("as a|an .. i want")
	if s.Words[i].Kind == prose.Quote && len(s.Words) > 1 && !before.Any("run|ahead|then|passes|green|execute|finally") {
		return false // a command that is only named
	}
	later := s.Words[i+len(order):]
	reacts := later.Starts("when|whenever a|an|they|the|their") && !later.Any("done|pass|passes|green|merged|finished|ready|works|approved|complete|finishes|completes")
	return !asks && !noun && !reacts && !narrates && !builds(s.Lead) && !describes(s.Lead) && !describes(before) && !event(before)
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

// reach returns the order at position i, up to the next one.
func reach(ws prose.Words, i int) prose.Words {
	for end := i + 2; end < len(ws); end++ {
		if ws[end].Is("then|but|once|after|if|when|because|so|not|dont|never|instead|rather|since|which") || ws[end-1].Is("and") && ws[end].Is("report|verify|check|confirm|tell|run|update") {
			return ws[i:end]
		}
	}
	return ws[i:]
}

func rehearsed(before, order prose.Words) bool {
	if inProduction(order[1:]) && !order.Any("dry") {
		return false
	}
	return order.Any(rehearsals) && !order.Has("dev|qa|local team|channel|list|mailing|lead|newspaper|blog") ||
		order.Has("test mode|card|cards|key|keys|account|environment|inbox|registry|clock|customer|email|charge|payment", "in the|a unit|integration test|tests", "as a? draft|drafts") ||
		before.Has("in|on|using|against|with .. "+rehearsals, "test mode|card|keys") && !before.Any(prose.Conditions+"|then|verified|tested")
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
	_, to := ws.Clause(0)
	return ws.Starts("add|build|create|write|extend|design|draft|change|modify|set") && (ws[:to].Any(artefacts) || ws.Starts("add") && !ws.Any("changelog|note|notes|entry|list|post|licence|license"))
}

// describes reports whether the words introduce a list of things that are not for the worker to do.
func describes(ws prose.Words) bool {
	return ws.Describes() && ws.Any("should|must|will") && !ws.Any(prose.Conditions+"|then") ||
		ws.Starts("cover|include|sections|requirements|acceptance|behaviour|behavior|example|examples|explain|describe|document|outline|background|context|history") && !ws.Any("then") ||
		ws.Has("steps to reproduce", "how we|to|it", "i|we will", "currently|usually|normally")
}

func forbidden(lead prose.Words) bool {
	return lead.Any("not|dont|never|forbidden|prohibited|donts") || lead.Has("out of scope", "non goals")
}

// event recognises a condition that a program meets, as in "when a user signs up".
func event(before prose.Words) bool {
	return before.Has("when|whenever|if|after|once a|an|someone|users|customers", "when|whenever|if the user|customer|form|order|payment|webhook", "whenever", "each|every time|night|day|week|morning|month",
		"on signup|success|failure|submit|checkout|merge|push|error|each|every") && !before.Any(prose.You)
}

// byMeans recognises "use the Gmail tool to send" and "run the script to deploy".
func byMeans(ws prose.Words, i int) bool {
	if !ws.At(i - 1).Is("to") {
		return false
	}
	from, _ := ws.Clause(i - 1)
	verb := from + ws[from:].Verb()
	return ws.At(verb).Is("use|run|call|execute|trigger|log|open") && ws.Orders(verb) && !ws[verb:i].Any("how|whether|what|see|needed")
}

// outcome reports whether the word at position i is a verb in another form that still gives an
// order: "get it deployed", "you have published", "finish by posting".
func outcome(ws prose.Words, i int) bool {
	before := ws[:i]
	if base(ws[i].Text) == "" || before.Any(prose.Negations+"|if|before|whether") {
		return false
	}
	if strings.HasSuffix(ws[i].Text, "ing") {
		return before.Ends("finish|end|start|begin|conclude|up|off by", "ahead|proceed with", "responsible for", "task|job is") || before.Ends("handle") && i == 1
	}
	return before.Ends("you have", "have it|them") || before.Has("get it|this|them|the") && ws.At(i-1).Text != "was" || before.Has("i|we need|want it|this|them|the") && i <= 6 ||
		before.Ends("needs|need|has|have to be") && ws.Any("today|now|tonight|asap")
}
