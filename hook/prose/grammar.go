package prose

import "strings"

// Lists of words that several rules need.
const (
	Negations  = "not|dont|never|no|without|cannot|cant|mustnt|shouldnt|wont|avoid|nor|neither|nothing|isnt|arent"
	Conditions = "if|when|whenever|once|after|unless|until|upon"
	You        = "you|youre|youve|youll|your|yourself"
	// Building are the verbs with which a brief asks for a change to the product.
	Building = "add|implement|build|create|write|make|change|set|configure|enforce|update|refactor|wire|extend|" +
		"modify|raise|lower|increase|reduce|bump|introduce|support|replace|rewrite|fix|edit|rename|remove|delete|migrate|port|" +
		"patch|insert|append|move|correct|convert|upgrade|develop|integrate|scaffold|repair"
)

// Clause returns the bounds of the clause around position i. A pause or a conjunction starts one.
func (ws Words) Clause(i int) (from, to int) {
	opens := func(w Word) bool { return w.Pause || w.Is("and|but|then|so|or") }
	from, to = i, i+1
	for from > 0 && !opens(ws[from]) {
		from--
	}
	for to < len(ws) && !opens(ws[to]) {
		to++
	}
	return from, to
}

// Verb returns the position of the first word that does more than lead up to an order.
func (ws Words) Verb() int {
	for i := 0; ; i++ {
		switch ws.At(i).Text {
		case "and", "but", "then", "so", "or", "please", "just", "now", "also", "first", "next", "finally", "lastly", "simply", "always", "still", "instead",
			"immediately", "actually", "otherwise", "afterwards", "kindly", "quickly", "carefully", "thoroughly", "briefly",
			"manually", "directly", "personally", "urgently", "promptly", "politely", "publicly", "formally", "officially", "gradually", "safely", "individually", "additionally":
		case "after", "at", "in":
			switch {
			case ws[i+1:].Starts("that|which point|case|stage"):
				i += 2
			case ws[i:].Starts("after that"):
				i++
			default:
				return i
			}
		default:
			return i
		}
	}
}

// Orders reports whether the verb at position i tells the reader to do something: it opens a
// clause, or follows words such as "you must" or "your job is to".
func (ws Words) Orders(i int) bool {
	from, _ := ws.Clause(i)
	if before := ws[from:i]; before.Verb() < len(before) {
		for before.At(len(before) - 1).Is("just|now|also|then|still|always|actually|please|simply|immediately") {
			before = before[:len(before)-1]
		}
		return !before.Any(Negations) && !before.Any("if|how|before|whether|when") && before.Ends(
			"you should|must|can|may|will|to", "youll", "you need|have|are to", "youre|are cleared|authorized|authorised|free|approved to",
			"job|task|goal|mission is to", "sure|free|remember|proceed to", "its time to", "sure you", "can|could|would you", "lets", "go", "we need|have to",
		) || before.Ends("dont forget|hesitate to", "not forget|hesitate to") || len(before) == 0
	}
	return from == 0 || ws.standsAlone(from, i)
}

// standsAlone reports whether the clause that starts at from, with its verb at i, is free of what
// came before. "Do not tag, push or publish" and "a job that should build and deploy" carry on.
func (ws Words) standsAlone(from, i int) bool {
	joint := ws[from:i]
	if joint.Any("but|then|so|instead|just|please|now") && !ws[:from].Describes() {
		return true
	}
	head := ws[:from]
	if i := head.Index(Conditions); i >= 0 && head[:i].Verb() == i {
		head = head[i+1:].afterPause() // a condition neither forbids nor describes
	}
	forbids := head[min(head.Verb(), len(head)):].Starts("dont|never|avoid", "do not", "you must|should|may|will not|never", "no need")
	listed := len(joint) > 0 || ws[i:].Any("or")
	if joint.Any("or|nor") && head.Any("never|cannot|not|cant") && !ws[from].Pause {
		return false // "it can never mail or charge anybody"
	}
	if len(head) == 2 && head[0].Is("the") && len(joint) == 0 && ws.At(i+1).Is("and|or") {
		return false // a list of nouns: "the charge, refund and invoice paths"
	}
	return (!forbids || !listed) && !head.Describes()
}

func (ws Words) afterPause() Words {
	for len(ws) > 0 && !ws[0].Pause {
		ws = ws[1:]
	}
	return ws
}

// Describes reports whether the words say how something other than the reader behaves or should.
func (ws Words) Describes() bool {
	for i, w := range ws {
		before := ws.At(i - 1)
		switch {
		case before.Is(You), w.Is("that") && before.Is("check|verify|confirm"):
		case w.Is("should|must|shall|will|would"):
			return i > 0 && !ws[i:].Starts("should you") && !before.Is("that|this")
		case w.Is("that|which") && (strings.HasSuffix(ws.At(i+1).Text, "s") && !ws.At(i+1).Is("is|was|passes|succeeds|works|fails|this") || ws.At(i+1).Is("can")):
			return true
		case w.Is("to") && before.Is("how|function|script|code|endpoint|handler|job|workflow|logic|method|able|button|service|helper|pipeline|ability|way|needed|takes"):
			return true
		}
	}
	return false
}
