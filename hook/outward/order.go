package outward

import (
	"strings"

	"deputy/hook/prose"
)

// ordered reports whether the action at position i is for the worker to carry out, for real.
func ordered(s prose.Sentence, i int) bool {
	before, order := s.Words[:i], reach(s.Words, i)
	if !imperative(s.Words, i) && !outcome(s.Words, i) || rehearsed(before, order) || forbidden(s.Lead) || before.Any("ill") && !before.Any(prose.You) {
		return false
	}
	asks := s.At(s.Verb()).Is("how|what|why|should|would|does|did|is") && !s.Any(prose.You)
	noun := order.At(1).Is("is|are|was|were|has|fails|failed|keeps|button|script|job|step") || order.Has("to production|prod is|was|has|fails|failed|keeps")
	narrates := before.At(0).Is("we|users|they|customers") && !before.Any(prose.You+"|please|so|then") && !before.Ends("need|want|have to") || before.Starts("as a|an .. i want")
	if s.Words[i].Kind == prose.Quote && len(s.Words) > 1 && !before.Any("run|ahead|then|passes|green|execute|finally") && !order.At(1).Is("it|them") {
		return false // a command that is only named
	}
	later := s.Words[i+len(order):]
	reacts := later.Starts("when|whenever a|an|they|the|their") && !later.Any("done|pass|passes|green|merged|finished|ready|works|approved|complete|finishes|completes")
	return !asks && !noun && !reacts && !narrates && !builds(s.Lead) && !describes(s.Lead) && !describes(before) && !event(before)
}

// imperative reports whether the verb at position i stands where an order does.
func imperative(ws prose.Words, i int) bool {
	return ws.Orders(i) || byMeans(ws, i) || ws.At(i-1).Text == "cross" || afterCondition(ws, i) ||
		i >= 2 && ws[i-2].Is("have") && ws[i-1].Kind == prose.Name && ws.Orders(i-2) // "have Stripe email it"
}

// afterCondition recognises an order that no comma sets off: "once it is green ship it".
func afterCondition(ws prose.Words, i int) bool {
	if !ws.At(i-1).Is("green|pass|passes|done|finished|ready|merged|succeeds|good|approved|complete|clean|healthy") || !determined(ws[i+1:]) {
		return false
	}
	from, _ := ws.Clause(i - 1)
	verb := from + ws[from:].Verb()
	return ws.At(verb).Is("once|when|if|after") && !ws[:from].Describes()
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

// describes reports whether the words introduce a list of things that are not for the worker to do.
func describes(ws prose.Words) bool {
	return ws.Describes() && ws.Any("should|must|will") && !ws.Any(prose.Conditions+"|then") ||
		ws.Starts("cover|include|sections|requirements|acceptance|behaviour|behavior|example|examples|explain|describe|document|outline|background|context|history") && !ws.Any("then") ||
		ws.Has("steps to reproduce", "of|for this|these|the following? flow|sequence|process|scenario", "diagram|flowchart of|for|showing", "how we|to|it", "i|we will", "currently|usually|normally")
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
		return before.Ends("finish|end|start|begin|conclude|up|off by", "ahead|proceed with", "responsible for", "task|job is") || before.Ends("handle") && i == 1 ||
			before.Ends("by") && before.At(before.Verb()).Is("collect|settle|release|ship|launch|notify|tell|let|inform|remind|announce|thank|compensate|recover|complete|finish|close|deliver|roll")
	}
	return before.Ends("you have", "have it|them") || before.Has("get it|this|them|the") && ws.At(i-1).Text != "was" || before.Has("i|we need|want it|this|them|the") && i <= 6 ||
		before.Ends("needs|need|has|have to be") && (ws.Any("today|now|tonight|asap") || ws.Has("by you"))
}
