package brief

import "deputy/hook/prose"

// A partial-report contract tells the worker that unfinished work is to be handed back. It is
// worded as an order ("report what you have"), as an order for when things fall short ("if you
// get stuck, send your notes") or as a permission ("partial is fine").
const (
	unfinished = "partial|partials|partially|incomplete|unfinished|interim|preliminary|inconclusive|provisional|degraded|half|imperfect"
	products   = "result|results|answer|answers|report|reports|findings|notes|list|work|progress|coverage|review|draft|summary|output|" +
		"information|info|data|fix|fixes|table|analysis|audit|solution|one|done|finished|complete|completion|picture|map|inventory"
	welcome = "fine|ok|okay|acceptable|welcome|useful|valuable|helpful|allowed|alright|good|better|beats|beat|preferred|preferable|expected|accepted|enough|helps|counts"
)

func reports(word string) bool {
	switch word {
	case "report", "return", "send", "give", "tell", "say", "hand", "write", "deliver", "share", "summarise", "summarize", "list", "answer",
		"reply", "respond", "submit", "provide", "show", "output", "note", "mark", "flag", "explain", "describe", "state", "present", "come",
		"bring", "wrap", "emit", "surface", "document", "leave", "dump", "post", "ship", "turn", "let", "name", "record", "include", "finish", "label":
		return true
	}
	return false
}

// hints reports whether a word could be part of a contract. Most sentences have none, and are
// spared the search for phrases.
func hints(word string) bool {
	switch word {
	case "partial", "partials", "partially", "incomplete", "unfinished", "interim", "preliminary", "inconclusive", "provisional", "degraded",
		"half", "imperfect", "whatever", "far", "progress", "finish", "finished", "complete", "completeness", "nothing", "silence", "silent", "empty",
		"best", "gaps", "part", "some", "rather", "everything", "got", "have", "stands", "reach", "stopped", "subset", "unchecked", "unverified", "managed":
		return true
	}
	return reports(word)
}

// promises reports whether the sentence makes a partial-report contract. Capped says that it or
// the sentence before it sets a cap.
func promises(s prose.Sentence, before prose.Words, capped bool) bool {
	hinted := false
	for _, w := range s.Words {
		hinted = hinted || hints(w.Text)
	}
	if !hinted {
		return false
	}
	for i, w := range s.Words {
		if reports(w.Text) && s.Orders(i) && handsBack(s, i, before, capped) {
			return true
		}
	}
	return !s.Describes() && permits(s.Words) || capped && s.Has("whatever you|youve", "what you|youve have|got")
}

// handsBack reports whether the order at position i is for work that is not finished.
func handsBack(s prose.Sentence, i int, before prose.Words, capped bool) bool {
	rest := s.Words[i+1:]
	if rest.Starts("nothing|none|null|an|early error?", "so") && !rest.Any("what|partial|incomplete|interim|honest|account|update") {
		return false
	}
	if fallsShort(s.Words) || len(s.Lead) > 0 && fallsShort(s.Lead) {
		return true
	}
	if rest.Has("what|whatever|everything|anything you|youve .. far", "what|whatever youve got", "how far you", "where you stopped|got|left", "as it stands",
		"whatever you|youve have|managed|manage|can|could", "what you can|could|managed", "what|which|anything .. you didnt|couldnt|havent reach|get|cover|finish|check",
		"what|which|anything .. you did|could not reach|get|cover|finish|check", "findings|results|progress|notes so far", "even if|when .. "+unfinished, "even if|when .. not complete|finished|done|conclusive") ||
		whatYouHave(rest) {
		return true
	}
	if rest.Has(unfinished+" "+products, "best effort "+products) || rest.Starts("partial|partials") && len(rest) == 1 {
		// "When a shard times out, return partial results" is about the product.
		return !s.Any("if|when|whenever|on") && !before.At(before.Verb()).Is(prose.Building) || capped || s.Any(prose.You+"|needed|necessary|me")
	}
	if capped && (s.Words[:i].Any("then|after|stop|point|there") && !s.Has("done|finished") || s.Any("regardless|anyway")) {
		return rest.Any("what|whatever|progress|best|gaps|status|remaining|left|regardless|anyway")
	}
	return rest.Any("what|whatever|progress|best|gaps") && !s.Any("done") && before.Any("if|when") && fallsShort(before)
}

// whatYouHave tells "what you have" from "what you have changed".
func whatYouHave(ws prose.Words) bool {
	for i := range ws {
		if ws[i:].Starts("what you have") {
			next := ws.At(i + 3)
			return next.Text == "" || next.Pause || next.Is("and|at|by|when|if|even|so|with|rather|instead|then|got|as|plus|after|once|before|regardless|anyway|along|back|now")
		}
	}
	return false
}

// fallsShort reports whether the words speak of the reader not getting to the end.
func fallsShort(ws prose.Words) bool {
	const cannot, allowance = "cant|cannot|dont|couldnt|wont|unable|not|havent|arent|fail", "cap|limit|budget|ceiling|deadline|timebox|allowance|time|calls|searches|turns|steps|context|attempts|clock"
	if ws.Has("past|beyond that", "at that point", "at|on|upon|near the|that|your? cap|limit|ceiling|deadline|cutoff", "failing that", "on|upon reaching|hitting", "skip .. and report|return", "failure mode", "times up", "you dont|didnt|cant|couldnt reach|cover|finish") {
		return true
	}
	at := ws.Index("if|when|once|should|whenever|case|upon|on|as")
	if at < 0 {
		return false
	}
	ws = ws[at+1:]
	if ws.Any("user|users|client|caller|request|server|endpoint|function") && !ws.Any(prose.You+"|me") {
		return false
	}
	return ws.Starts("blocked|stuck|unfinished|incomplete|interrupted|unable|inconclusive", "not done|finished", "things|anything|something go|goes wrong|sideways") || ws.Has(
		"you|youre .. stuck|blocked|interrupted|stall|stalled",
		"you|youre .. "+cannot+" .. finish|finished|complete|done|reach|cover|through|everything|all|further|progress|proceed|continue|resolve|solve|fix|isolate|pin|time|working|green",
		"out|short|low of|on "+allowance, "run|runs|running|ran out|long|short|low|over",
		"hit|hits|hitting|reach|reaches|reaching|exceed|approach|approaching|near|nearing|exhaust .. "+allowance+"|wall|blocker|roadblock|end|either",
		allowance+" .. gone|up|spent|exhausted|reached|hit|expires|ends|used", "isnt|not enough", "too much|big|large|long|many",
		"prevents|stops|blocks|keeps you", "cut off|short", "stop early", "have to stop",
		"that|it|this|those doesnt|isnt|dont|does|is .. isolate|work|working|enough|together|converging|converge|settle|pan|suffice|anywhere",
		"it|this takes|taking|drags .. longer|long|on",
	)
}

// permits reports whether the words accept unfinished work.
func permits(ws prose.Words) bool {
	if ws.Has("dont|not|never .. withhold|withholding", "dont|not|never hold|sit back|on", "dont|not|never|than .. empty handed", "dont|not|never|than go|going|stay|staying silent|dark|quiet",
		"never|not|than silence", "dont|not|never come|return back? with? nothing", "dont|not|no need|have to finish|complete", "dont|not|no need|have to be complete|exhaustive",
		"fine|ok|okay|acceptable|alright .. not .. finish|complete|everything", "fine|ok|okay|acceptable|alright if you dont|cant .. finish|complete|everything",
		"fine|ok|okay|acceptable|alright to stop early|short|partway", "best effort is|answer|results .. fine|ok|okay|acceptable", "whatever you|youve .. is "+welcome,
		"something|anything|some .. better|beats than? nothing|none") {
		return true
	}
	at := ws.Index(unfinished + "|part|subset|gaps")
	if at < 0 || ws[:at].Any(prose.Negations) && !ws[:at].Any("if") {
		return false
	}
	if ws[:at].Has("id|i|ill|we|wed .. rather|prefer|take|accept", "prefer|accept", "fine|ok|okay|acceptable|better|happy to|with") && !ws[:at].Any("than") {
		return ws.At(at+1).Is(products) || at == len(ws)-1 || ws.At(at+1).Is("than|over|to|but")
	}
	rest := ws[at+1:]
	verdict := rest.Index(welcome)
	named := rest.At(0).Is(products) || rest.Starts("is|are|of|but|or|and", "a|an "+products) || verdict == 0
	return verdict >= 0 && named && !rest[:verdict].Any(prose.Negations+"|worse|useless") && !ws[:at].Any("whether|check|than") && !rest[verdict:].Starts("expected to")
}
