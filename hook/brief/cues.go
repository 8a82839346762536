package brief

import "deputy/hook/prose"

// cues are the parts of a contract that a word, or a sentence, has.
type cues uint8

const (
	report   cues = 1 << iota // a verb of handing back
	notWhole                  // says by itself that work is unfinished
	accepts                   // says that something will do
	mishap                    // could make an "if" a bad case
	product                   // belongs to a program's behaviour, not to a worker's
)

const (
	fine      = "fine|ok|okay|acceptable|alright|right|free"
	allowance = "cap|limit|budget|ceiling|deadline|timebox|allowance|cutoff|time|calls|searches|fetches|turns|steps|context|attempts|clock|tokens|either"
	// work are the words for what a worker has to show, or has yet to do.
	work = "rest|remainder|others|remain|remains|remaining|left|already|progress|findings|notes|results|leads|gaps|anyway|regardless|best|" +
		"status|state|handoff|handover|evidence|hypothesis|suspects|skipped|missing|outstanding|unknown|unverified|unchecked|anything|something"
	// technical are the things that can be partial without being anybody's work.
	technical = "index|indexes|indices|match|matches|matching|refund|refunds|hydration|application|update|updates|payment|payments|template|templates|" +
		"class|classes|form|forms|content|download|downloads|upload|uploads|failure|failures|write|writes|function|type|types|input|inputs|record|" +
		"records|line|lines|order|orders|profile|profiles|view|views|render|rendering|clone|derivative|outage|shipment|shipments|translations|address|addresses|open|width|the"
)

func cuesIn(ws prose.Words) (all cues) {
	for _, w := range ws {
		all |= cuesOf(w.Text)
	}
	return all
}

func cuesOf(word string) cues {
	switch word {
	case "report", "return", "send", "give", "tell", "say", "hand", "write", "deliver", "share", "summarise", "summarize", "list", "answer",
		"reply", "respond", "submit", "provide", "show", "output", "note", "mark", "flag", "explain", "describe", "state", "present", "come",
		"bring", "wrap", "emit", "surface", "document", "leave", "dump", "post", "ship", "turn", "let", "name", "record", "include", "finish",
		"label", "end", "close", "conclude", "recap", "outline", "pass", "get", "save", "log", "produce", "offer", "jot", "relay", "call", "check", "go", "brief", "update":
		return report
	case "partial", "partials", "partially", "partly", "incomplete", "unfinished", "interim", "preliminary", "inconclusive", "provisional",
		"half", "halfway", "imperfect", "intermediate", "tentative", "wip", "partway", "midway", "fragmentary", "patchy", "sketchy":
		return notWhole
	case "fine", "ok", "okay", "acceptable", "welcome", "useful", "valuable", "helpful", "allowed", "alright", "good", "better", "beats", "beat",
		"preferred", "preferable", "expected", "accepted", "enough", "helps", "help", "counts", "count", "valid", "appreciated", "encouraged", "permitted",
		"sufficient", "suffice", "suffices", "worth", "rather", "prefer", "accept", "allow", "happy", "free", "value", "legitimate", "works", "take", "tolerated", "settle":
		return accepts
	case "never", "cant", "cannot", "couldnt", "wont", "unable", "not", "dont", "doesnt", "didnt", "havent", "hasnt", "isnt", "arent", "neednt",
		"fail", "fails", "failure", "stuck", "blocked", "blocker", "blocks", "stall", "stalls", "stalled", "hang", "hangs", "interrupted", "lose", "lost",
		"unavailable", "unreachable", "inaccessible", "unresponsive", "paywalled", "down", "impossible", "wrong", "breaks", "errors", "crashes", "dies",
		"still", "unclear", "unresolved", "too", "out", "spent", "gone", "timeout", "slow", "denied", "refuses", "prevents", "stop", "stops", "stopped",
		"capped", "limit", "limited", "cap", "budget", "deadline", "short", "long", "time", "nowhere", "nothing", "no", "none", "little", "only", "some",
		"fruitless", "unsuccessful", "trouble", "spinning", "circles", "stumped", "bigger", "larger", "harder", "abandon", "abort", "dry", "dries", "snag", "obstacle", "wall", "worst":
		return mishap
	case "user", "users", "client", "caller", "callers", "endpoint", "function", "parser", "handler", "ui", "exception", "null", "nil", "http",
		"customer", "shopper", "cached", "spinner", "callback", "method":
		return product
	}
	return 0
}

// notWholeAt returns the position of a word that calls somebody's work unfinished, or -1.
func notWholeAt(ws prose.Words) int {
	for i, w := range ws {
		if cuesOf(w.Text) != notWhole || ws.At(i+1).Is(technical) && !ws[i+1].Pause && !ws.At(i-1).Is("however") {
			continue
		}
		if w.Text != "half" || !ws.At(i-1).Is("first|second|other|in|by") && !ws[i:].Starts("half an hour", "half of|are|the") {
			return i
		}
	}
	return -1
}

// partAt is like notWholeAt, but also finds the phrases that mean a part of the work only where it is accepted.
func partAt(ws prose.Words) int {
	if at := notWholeAt(ws); at >= 0 {
		return at
	}
	for i := range ws {
		if ws[i:].Starts("part|subset|fraction of", "a|any subset|fragment") && !ws.At(i-1).Is("thats|is|its|as|be") || ws[i:].Starts("only|just some|part", "in progress", "early findings|results",
			"whatever|anything|what you|youve have|get|got|manage|can|finish|find", "gaps|unknowns|blanks|holes are|in", "with gaps|holes|unknowns", "rough|shorter notes|answer|list|findings", "stopping early|short", "any .. progress") {
			return i
		}
	}
	return -1
}
