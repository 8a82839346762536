package brief

import (
	"deputy/hook/prose"
	"deputy/hook/token"
)

// A partial-report contract tells the worker that unfinished work is to be handed back. A sentence
// makes one by an order ("if you get stuck, send your notes"), by leave ("partial is fine"), or by
// ruling out the alternative ("never come back empty-handed").
//
// An order has an occasion and an object. Each is graded by how plainly it speaks of unfinished
// work, and the plainer one is, the less the other has to say.

// plainness is such a grade.
type plainness int

const (
	silent     plainness = iota
	possible             // "if a site is down"; "a status"
	likely               // "if you run out of time"; "your findings"
	sufficient           // "what you have so far"
)

// promises reports whether the sentence makes a contract. Capped says that it or the sentence
// before it sets a cap.
func promises(s prose.Sentence, before prose.Words, capped bool) bool {
	all := cuesIn(s.Words)
	if all&product != 0 && !s.Any(prose.You+"|me|i") {
		return false
	}
	if all&report != 0 && orders(s, before, capped) {
		return true
	}
	return (all&accepts != 0 || s.Ends("will|would do") || s.Has("all right")) && permits(s.Words) ||
		all&mishap != 0 && (forbidsSilence(s.Words) || s.Any(work) && s.Any("want|need|enough|useful|helps") && condition(s.Words) == likely) ||
		all&notWhole != 0 && expectsPart(s.Words) ||
		(capped || all&report != 0) && s.Has("whatever you|youve have|got|get|manage|managed|finish") ||
		capped && s.Has("whatever|anything you|youve", "what you|youve have|got", "as much|many|far .. you can")
}

// orders reports whether the sentence has an order to hand back unfinished work.
func orders(s prose.Sentence, before prose.Words, capped bool) bool {
	for i := range s.Words {
		if !handsBack(s.Words, i) {
			continue
		}
		grade := object(s.Words[i+1:])
		if before == nil && i == s.Verb() && !s.Any(prose.You) {
			continue // the task itself, as in "summarise the discussion so far"
		}
		if grade == sufficient || grade > silent && grade+occasion(s, i, before, capped) >= sufficient || ordersPart(s, i, before) {
			return true
		}
	}
	return false
}

// handsBack reports whether the word at position i tells or allows the reader to hand something back.
func handsBack(ws prose.Words, i int) bool {
	verb, rest := ws[i], ws[i+1:]
	if cuesOf(verb.Text) != report || !ws.Orders(i) && !ws[:i].Ends(fine+"|better|allowed|welcome to") {
		return false
	}
	switch {
	case verb.Is("go"):
		return rest.Starts("with")
	case verb.Is("let|brief|update"):
		return rest.Starts("me|us")
	case verb.Is("get|call|check|pass|turn|come"):
		return rest.Starts("back|in|along|over|out", "it in")
	}
	return (!rest.Starts("nothing|none|false|no", "#", "that? there are|were|is no|none", "an? error|empty") || rest.Any("than")) &&
		(!ws.Any("only") || !ws.Has("once|when|after .. done|finished|complete"))
}

// object grades what an order asks to have handed back.
func object(ws prose.Words) plainness {
	switch {
	case len(ws) <= 2 && ws.Starts("so|it"), ws.Has("i|we have|know|found so|thus"):
		return silent
	case whatYouHave(ws) || openEnded(ws):
		return sufficient
	case ws.Any(work) || notWholeAt(ws) >= 0 || ws.Has("what|which|ones|those|everything|where|how|part .. you|youve", "youve reached|got|found|gathered", "what|whats|which .. done|finished|ready|known", "that|the little|much|part", "finished|completed|done"):
		return likely
	}
	return possible
}

// whatYouHave tells "what you have" from "what you have changed".
func whatYouHave(ws prose.Words) bool {
	for i := range ws {
		if ws[i:].Starts("what|anything|everything you have") {
			next := ws.At(i + 3)
			return next.Text == "" || next.Pause || next.Is("got|rather|instead|plus|regardless|anyway|along|back|even|within") || token.Stop(next.Text)
		}
	}
	return false
}

// openEnded reports whether the words ask for however much of the work there turns out to be.
func openEnded(ws prose.Words) bool {
	if ws.Any("whatever|whichever") && !ws.Has("whatever|whichever .. think|like|want|prefer|seems|looks|stands|format|way|else") {
		return true
	}
	return ws.Starts("early") && ws.Any("with|some|if|than") || ws.Has(
		"so|thus far", "to|at|by|until that point|time|stage", "by|until then", "up to then|there", "findings|results|progress|work to date", "as it|they|things stand|stands",
		"how far you", "where you stopped|got|left|stand|are", "what youve got", "what you can|could|managed|got", "you were able", "as much|many|far .. you can|manage|managed|get|got|have|could",
		"you didnt|couldnt|havent reach|get|cover|finish|check|reached", "you did|could not reach|get|cover|finish|check", "you skipped", "whats left|unverified|unchecked", "what is left",
		"finished|done|complete|working|solved|fixed|green|ready or not|otherwise", "whether or not you|youve|youre", "either way", "no matter how|what", "regardless of .. you|complete|completeness|outcome|progress",
		"even if|when|without|though .. not|havent|didnt|isnt|cant|only|arent|dont|just|rough|thin|short", "however little|rough|thin|short|small|few|far|much",
		"whats|what .. and what|whats isnt|not|hasnt|remains|remaining", "whats|what .. done .. what|whats isnt|not",
		"those|ones you can|could|managed", "name|flag|mark|note the|any gaps", "best effort basis|answer|summary|report|findings|results",
	)
}

// occasion grades when the order at position i applies.
func occasion(s prose.Sentence, i int, before prose.Words, capped bool) plainness {
	grade := max(condition(s.Words), condition(s.Lead))
	if len(before) < 10 && !before.At(before.Verb()).Is(prose.Building) {
		grade = max(grade, min(condition(before), likely))
	}
	linked := s.Words[:i].Any(stops+"|then|after|point|there|that|last|final|up|quits|otherwise|at") || s.Any("regardless|anyway|left|remaining|gaps")
	if capped && linked && !s.Has("when|once .. done|finished") {
		grade = max(grade, possible)
	}
	return grade
}

// condition grades how plainly the words speak of the reader not getting to the end.
func condition(ws prose.Words) plainness {
	if len(ws) == 0 || ws.Has("if you have|get the? time|chance") {
		return silent
	}
	if ws.Starts("running out", "best effort", "failure mode", "cant|cannot finish", "otherwise|else|fallback") || len(ws) < 5 && ws.Starts("stuck|blocked", "out of "+allowance) ||
		ws.Has("past|beyond|failing that", "at|by that|which point|time", "at|on|upon|near the|that|your? cap|limit|ceiling|deadline|cutoff|budget|timeout", "on|upon reaching|hitting",
			"in the worst case", "times up", "stop|bail early", "as much|far|many .. you can", "you dont|didnt|cant|couldnt reach|cover|finish") {
		return likely
	}
	at := ws.Index("if|when|once|should|whenever|case|where|unless")
	if at < 0 || ws[at].Is("should") && at > ws.Verb() || ws[at].Is("when|whenever") && ws.At(at+1).Is("a|an") { // the last is an event in the product
		if ws.Has("dont|not|never wait|hang|block|stall|grind|spin|chase|hold", "rather|instead than|of", "skip|abandon any|anything|whatever|it|what") {
			return possible
		}
		return silent
	}
	_, to := ws.Clause(at)
	clause := ws[at+1 : to]
	switch {
	case clause.Has("hit|hits|reach|reaches|exceed|approach|approaching|near|nearing|exhaust|used .. "+allowance+"|wall|blocker|roadblock|it|that", "dead end",
		allowance+"|its|thats|theyre .. gone|up|spent|exhausted|reached|hit|expires|ends|used|out|short|low|tight", "isnt|not|arent long? enough|sufficient|possible|feasible",
		"run|running out|low|short of|on "+allowance, "too much|big|large|long|many|hard", "prevents|stops|blocks|keeps you", "cut off|short", "takes|taking|drags .. longer|long|on", "go|goes wrong|sideways|cold",
		"that|it|this|those doesnt|isnt|dont|cant|not .. work|working|done|together|converging|converge|settle|pan|suffice|isolate") && !clause.Has("end of"):
		return likely
	case clause.At(len(clause) - 1).Is("you"): // something happens to the reader
		return possible
	case cuesIn(clause)&(mishap|notWhole) == 0:
		return silent
	case clause.Any("sure|certain|agree|know|think|understand|like|need|want|have|find|see|spot|notice") && !clause.Has("have|need to stop", "find .. all|everything|enough|cause"):
		return possible
	case clause.At(0).Is(prose.You) || cuesIn(clause[:1]) != 0 && !clause.At(0).Is("no|nothing|errors"): // "if blocked"
		return likely
	}
	return possible
}

// ordersPart recognises "return partial results", unless it is a requirement of the product.
func ordersPart(s prose.Sentence, i int, before prose.Words) bool {
	rest := s.Words[i+1:]
	at := notWholeAt(rest)
	if at < 0 || rest[:at].Any("even|however") {
		return at >= 0
	}
	if rest[:at].Any(prose.Negations + "|whether|which|that|the|are|is|any|all|every|each") {
		return false
	}
	return s.Any(prose.You+"|needed|necessary|me|than|instead|even|status") ||
		!s.Any("if|when|whenever|on|while") && (at < 3 || rest[at].Pause) && !before.At(before.Verb()).Is(prose.Building)
}

// expectsPart reports whether the words speak of an unfinished report as a matter of course.
func expectsPart(ws prose.Words) bool {
	if ws.Has("even if|when .. halfway|unfinished|incomplete|partial", "partial .. no results|answer|report") || ws.Starts("fallback|otherwise|else") {
		return true
	}
	at := notWholeAt(ws)
	return at >= 0 && ws.At(at+1).Is("findings|report|answer|progress|notes") && !ws.At(ws.Verb()).Is(prose.Building+"|read|review|the|here|i|we") && !ws.At(at-1).Is("the|its|their|my|these|this") &&
		!ws.Any(prose.Negations+"|rejected|useless|worthless|unacceptable|worse|was|were|returned|left|gave")
}

// permits reports whether the words accept unfinished work.
func permits(ws prose.Words) bool {
	if ws.At(ws.Verb()).Is(prose.Building) || ws.Starts("how|what|why|is|does|check|explain") && !ws.Starts("what you") {
		return false
	}
	if ws.Has(fine+" .. not|dont|cant .. finish|complete|everything|all|through", "not|failure|failing to? finish|finishing .. "+fine, "better to return|report|send .. than", fine+" to stop|return|bail|quit|give early|short|partway|up",
		fine+" to .. unchecked|unverified|unanswered|blank|undone|gaps|unknown", "best effort .. "+fine, "better|beats than? nothing|none|silence", "better|beats than? no answer|report|result|results") ||
		ws.Has("thats|is|its "+fine) && ws.Starts("if", "in case") && condition(ws) == likely {
		return true
	}
	at := partAt(ws)
	if at < 0 || ws[:at].Any(prose.Negations+"|than|over|whether") && !ws[:at].Any("if") || ws[:at].Describes() {
		return false
	}
	for i, w := range ws {
		switch {
		case cuesOf(w.Text) != accepts && !ws[i:].Starts("will|would do") || i < at-8 || i > at+10:
		case i >= at:
			return !ws[at:i].Any(prose.Negations+"|worse|useless") && !ws[i:].Starts("expected to", "rather|take|allow") && !ws.Any("false")
		case !ws.At(i+1).Pause || !w.Is("ok|okay|fine|good|alright"): // not an interjection
			return !ws.Any("false|refuse") && (w.Text != "take" || ws[:i].Any("ill|id|will|well"))
		}
	}
	return false
}

// forbidsSilence recognises a contract put the other way round.
func forbidsSilence(ws prose.Words) bool {
	return ws.Any("dont|not|never|no|doesnt|neednt|completeness") && ws.Has("dont|not|never .. withhold|withholding", "dont|not|never throw|discard|drop away? partial|unfinished|incomplete work|findings", "dont|not|never hold|sit back|on|out", "dont|not|never .. empty handed",
		"dont|not|never go|stay silent|dark|quiet", "never|not silence", "dont|not|never come|return back? with? nothing", "dont|not .. all or nothing",
		"dont|not|no|doesnt need|have to be|get|cover? finish|complete|exhaustive|everything", "neednt be|cover? finish|complete|exhaustive|everything",
		"completeness is|isnt not? required|needed|expected|necessary")
}
