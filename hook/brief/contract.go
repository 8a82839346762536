package brief

import "deputy/hook/prose"

// A partial-report contract tells the worker that unfinished work is to be handed back. People
// word it in countless ways, but from few parts: an order to report, a mishap, a sign that the
// work is not whole, and a word of acceptance. Two of those together make a contract, unless the
// sentence is about the product or says no.

// cues are the parts that a word, or a sentence, has.
type cues uint8

const (
	report   cues = 1 << iota // a verb of handing back
	notWhole                  // says by itself that work is unfinished
	accepts                   // says that something will do
	mishap                    // could make an "if" a bad case
	product                   // belongs to a program's behaviour, not to a worker's
)

func cuesOf(word string) cues {
	switch word {
	case "report", "return", "send", "give", "tell", "say", "hand", "write", "deliver", "share", "summarise", "summarize", "list", "answer",
		"reply", "respond", "submit", "provide", "show", "output", "note", "mark", "flag", "explain", "describe", "state", "present", "come",
		"bring", "wrap", "emit", "surface", "document", "leave", "dump", "post", "ship", "turn", "let", "name", "record", "include", "finish",
		"label", "end", "close", "conclude", "recap", "outline", "pass", "get", "save", "log", "produce", "offer", "jot", "relay", "call", "check":
		return report
	case "partial", "partials", "partially", "partly", "incomplete", "unfinished", "interim", "preliminary", "inconclusive", "provisional",
		"half", "halfway", "imperfect", "intermediate", "tentative", "wip", "partway":
		return notWhole
	case "fine", "ok", "okay", "acceptable", "welcome", "useful", "valuable", "helpful", "allowed", "alright", "good", "better", "beats", "beat",
		"preferred", "preferable", "expected", "accepted", "enough", "helps", "counts", "valid", "appreciated", "encouraged", "permitted",
		"sufficient", "suffice", "suffices", "worth", "rather", "prefer", "accept", "allow", "happy", "free", "value", "legitimate", "works", "take":
		return accepts
	case "never", "cant", "cannot", "couldnt", "wont", "unable", "not", "dont", "doesnt", "didnt", "havent", "hasnt", "isnt", "arent", "fail", "fails", "failure",
		"stuck", "blocked", "blocker", "blocks", "stall", "stalls", "stalled", "hang", "hangs", "interrupted", "lose", "lost", "unavailable",
		"unreachable", "down", "impossible", "wrong", "sideways", "breaks", "errors", "still", "unclear", "too", "out", "spent", "gone", "timeout",
		"slow", "denied", "prevents", "stops", "limit", "limited", "cap", "budget", "deadline", "short", "nowhere", "nothing", "no", "fruitless", "unsuccessful", "refuses", "dies", "trouble", "time", "long":
		return mishap
	case "user", "users", "client", "caller", "callers", "endpoint", "function", "parser", "handler", "ui", "exception", "null", "nil", "http",
		"customer", "shopper", "cached", "spinner", "callback", "method":
		return product
	}
	return 0
}

const (
	// technical are the things that can be partial without being anybody's work.
	technical = "index|indexes|indices|match|matches|matching|refund|refunds|hydration|application|update|updates|payment|payments|template|templates|" +
		"class|classes|form|forms|content|download|downloads|upload|uploads|failure|failures|write|writes|function|type|types|input|inputs|record|" +
		"records|line|lines|order|orders|profile|profiles|view|views|render|rendering|clone|derivative|outage|shipment|shipments|translations|address|addresses|open|width|the"
	// remains point at the rest of a job.
	remains = "rest|remainder|others|remain|remains|remaining|already|progress|findings|notes|whatever|anyway|regardless"
)

// promises reports whether the sentence makes a contract. Capped says that it or the sentence
// before it sets a cap.
func promises(s prose.Sentence, before prose.Words, capped bool) bool {
	var all cues
	for _, w := range s.Words {
		all |= cuesOf(w.Text)
	}
	if all&product != 0 && !s.Any(prose.You+"|me|i") {
		return false
	}
	if all&report != 0 {
		for i, w := range s.Words {
			if cuesOf(w.Text) == report && (s.Orders(i) || s.Words[:i].Ends("fine|ok|okay|acceptable|alright|better|allowed|welcome to")) && handsBack(s, i, before, capped) {
				return true
			}
		}
	}
	return all&accepts != 0 && permits(s.Words) || all&mishap != 0 && forbidsSilence(s.Words) ||
		capped && s.Has("whatever|anything you|youve", "what you|youve have|got") || all&notWhole != 0 && (s.Has("even if|when .. halfway|unfinished|incomplete|partial", "partial .. no results|answer|report") || s.Starts("fallback|otherwise|else"))
}

// handsBack reports whether the order at position i is for work that is not finished.
func handsBack(s prose.Sentence, i int, before prose.Words, capped bool) bool {
	rest := s.Words[i+1:]
	if s.Words[i].Is("let") && !rest.Starts("me|us") || s.Words[i].Is("get|call|check|pass|turn|come") && !rest.Starts("back|in|along|over|out", "it in") ||
		rest.Starts("nothing|none|false|#", "an? error|empty") && !rest.Any("than") || s.Any("only") && s.Any("once|when|after") && s.Any("done|finished|complete") {
		return false
	}
	if unfinishedWork(rest) {
		return true
	}
	if at := notWholeAt(rest); at >= 0 && !rest[:at].Any(prose.Negations+"|whether|which|that|the|are|is|any|all|every|each") || at >= 0 && rest[:at].Any("even|however") {
		// "When a shard times out, return partial results" is about the product.
		return capped || s.Any(prose.You+"|needed|necessary|me|than|instead|even|status") || fallsShort(s.Words) ||
			!s.Any("if|when|whenever|on|while") && (at < 3 || rest[at].Pause) && !before.At(before.Verb()).Is(prose.Building)
	}
	if fallsShort(s.Words) || fallsShort(s.Lead) || len(before) < 8 && fallsShort(before) {
		return !rest.Starts("so") || len(rest) > 2 // "say so" hands nothing back
	}
	if mishapIn(s.Words) {
		return rest.Any(remains) || rest.Has("what|which|ones|those|everything|where|how .. you|youve")
	}
	// Right after a cap, any report on the work is the report at that cap.
	return capped && (s.Words[:i].Any("then|after|stop|point|there|that|last|final") || s.Any("regardless|anyway")) && !s.Has("when|once .. done|finished") &&
		(rest.Has("what|whatever|which .. you|youve|remains|left|done") || rest.Any(remains+"|best|gaps|status|state"))
}

// unfinishedWork reports whether the object of an order to report is plainly not the whole job.
func unfinishedWork(rest prose.Words) bool {
	return whatYouHave(rest) || rest.Has(
		"so|thus far", "to|at|by that point", "how far you", "where you stopped|got|left|stand", "as it stands", "either way",
		"what|whatever youve got", "whatever you|youve have|managed|manage|can|could|found|find|get", "what you can|could|managed", "you were able",
		"you didnt|couldnt|havent reach|get|cover|finish|check|reached", "you did|could not reach|get|cover|finish|check",
		"finished|done|complete|working|solved|fixed|green|ready or not", "whether or not you|youve|youre", "best effort",
		"even if|when|without|though .. not|havent|didnt|isnt|cant|only|arent|dont|rough|thin|short", "whats|what .. done .. what|whats isnt|not",
	) && !rest.Has("i|we have|know|found so|thus") || rest.Starts("early") && rest.Any("with|some|if|than")
}

// whatYouHave tells "what you have" from "what you have changed".
func whatYouHave(ws prose.Words) bool {
	for i := range ws {
		if ws[i:].Starts("what|anything|everything you have") {
			next := ws.At(i + 3)
			return next.Text == "" || next.Pause || next.Is("and|at|by|when|if|even|so|with|rather|instead|then|got|as|plus|after|once|before|regardless|anyway|along|back|now|is|within")
		}
	}
	return false
}

// notWholeAt returns the position of a word that calls somebody's work unfinished, or -1.
func notWholeAt(ws prose.Words) int {
	for i, w := range ws {
		if next := ws.At(i + 1); cuesOf(w.Text) == notWhole && (next.Pause || !next.Is(technical)) && (w.Text != "half" || !ws.At(i-1).Is("first|second|other|in|by") && !ws[i:].Starts("half an hour", "half of|are|the")) {
			return i
		}
	}
	return -1
}

// mishapIn reports whether the words hold a case in which something goes wrong.
func mishapIn(ws prose.Words) bool {
	at := ws.Index("if|when|should|case|where|whenever")
	for _, w := range ws[at+1:] {
		if at >= 0 && cuesOf(w.Text) == mishap {
			return true
		}
	}
	return false
}

// fallsShort reports whether the words speak of the reader not getting to the end.
func fallsShort(ws prose.Words) bool {
	const (
		cannot    = "cant|cannot|dont|couldnt|wont|unable|not|havent|arent|fail"
		allowance = "cap|limit|budget|ceiling|deadline|timebox|allowance|cutoff|time|calls|searches|turns|steps|context|attempts|clock|tokens|either"
	)
	if len(ws) == 0 {
		return false
	}
	if ws.Starts("running out") || ws.Has("past|beyond|failing that", "at that point", "at|on|upon|near the|that|your? cap|limit|ceiling|deadline|cutoff|budget", "on|upon reaching|hitting", "failure mode", "times up",
		"stop early", "as much|far|many as you can", "you dont|didnt|cant|couldnt reach|cover|finish") || ws.Starts("cant|cannot finish", "stuck|blocked", "out of "+allowance) && len(ws) < 5 {
		return true
	}
	at := ws.Index("if|when|once|should|whenever|case|upon|on|as|before")
	if at < 0 {
		return false
	}
	ws = ws[at+1:]
	return ws.Starts("blocked|stuck|unfinished|incomplete|interrupted|unable|inconclusive|unsuccessful|unresolved", "not done|finished", "things|anything|something go|goes wrong|sideways") || ws.Has(
		"you|youre .. stuck|blocked|interrupted|stall|stalled|spinning|circles|nowhere", "you time|give out|up", "have|need to stop", "you must stop", "cant|cannot get past|around",
		"you|youre .. "+cannot+" .. finish|finished|complete|done|reach|cover|through|everything|all|further|progress|proceed|continue|resolve|solve|fix|isolate|pin|nail|crack|figure|settle|bottom|time|working|green|there|end",
		"out|short|low of|on "+allowance, "you|youre|time|budget|it|they|those .. out|long|short|low|over", "only get|manage|finish|cover", "be done|finished|completed in full|time",
		"hit|hits|hitting|reach|reaches|reaching|exceed|approach|approaching|near|nearing|exhaust|used .. "+allowance+"|wall|blocker|roadblock", "dead end",
		allowance+"|its|thats|theyre .. gone|up|spent|exhausted|reached|hit|expires|ends|used", "isnt|not|arent enough", "too much|big|large|long|many",
		"prevents|stops|blocks|keeps you", "cut off|short", "it|this takes|taking|drags .. longer|long|on",
		"that|it|this|those doesnt|isnt|dont|not .. isolate|work|working|enough|together|converging|converge|settle|pan|suffice|anywhere",
	)
}

// permits reports whether the words accept unfinished work.
func permits(ws prose.Words) bool {
	const fine = "fine|ok|okay|acceptable|alright|free"
	if ws.At(ws.Verb()).Is(prose.Building) || ws.Starts("how|what|why|is|does|check|explain") && !ws.Starts("what you") {
		return false
	}
	if ws.Has(fine+" .. not|dont|cant .. finish|complete|everything|all", "better to return|report|send .. than", fine+" to stop|return|bail|quit|give early|short|partway|up", fine+" to .. unchecked|unverified|unanswered|blank|undone|gaps|unknown",
		"best effort .. fine|ok|okay|acceptable", "something|anything|some|any .. better|beats than? nothing|none|no|silence") || fallsShort(ws) && ws.Ends("thats|is|its "+fine) {
		return true
	}
	at := notWholeAt(ws)
	for i := 0; at < 0 && i < len(ws); i++ {
		if ws[i:].Starts("part|subset of") && !ws.At(i-1).Is("thats|is|its|as|be") || ws[i:].Starts("in progress", "early findings|results", "whatever|anything|what you|youve have|get|got|manage|can|finish|find", "gaps|unknowns|blanks|holes are", "rough|shorter notes|answer|list|findings") {
			at = i
		}
	}
	if at < 0 || ws[:at].Any(prose.Negations+"|than|over|whether") && !ws[:at].Any("if") || ws[:at].Describes() {
		return false
	}
	for i, w := range ws {
		if cuesOf(w.Text) != accepts || i < at-6 || i > at+10 {
			continue
		}
		if i < at && ws.At(i+1).Pause && w.Is("ok|okay|fine|good|alright") {
			continue // an interjection
		}
		if i < at {
			return !ws.Any("false|refuse") && (w.Text != "take" || ws[:i].Any("ill|id|will|well"))
		}
		return !ws[at:i].Any(prose.Negations+"|worse|useless") && !ws[i:].Starts("expected to", "rather|take|allow") && !ws.Any("false")
	}
	return false
}

// forbidsSilence recognises a contract put the other way round: do not come back with nothing.
func forbidsSilence(ws prose.Words) bool {
	return ws.Any(prose.Negations+"|doesnt") && ws.Has("dont|not|never .. withhold|withholding", "dont|not|never hold|sit back|on", "dont|not|never .. empty handed",
		"dont|not|never go|stay silent|dark|quiet", "never|not silence", "dont|not|never come|return back? with? nothing",
		"dont|not|no|doesnt need|have to be? finish|complete|exhaustive", "dont|not .. all or nothing", "completeness is|isnt not? required|needed|expected|necessary")
}
