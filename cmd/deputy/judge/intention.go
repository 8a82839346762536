package judge

import "strings"

const (
	clauseStart = `(?:^|[,;:—–] *| - |\b(?:so|and|but|then|now|next) |^(?:\w+, )?now that .* )`
	adverbs     = `(?:(?:now|next|then|first|also|just|still|go ahead and|try to|need to|have to|want to|\w{4,}ly) )*`
	ongoing     = `(?:re-?)?(?:adding|applying|building|compiling|installing|rebuilding|reviewing|scanning|wiring|checking|continuing|creating|digging|editing|examining|fixing|implementing|inspecting|investigating|looking|moving on|opening|proceeding|reading|running|searching|starting|testing|tracing|trying|updating|verifying|working|writing)\b`
)

var (
	// aboutTo captures what the worker says it will do, from the verb on.
	aboutTo = pattern(clauseStart + `(?:(?:^will|let me|let's|let us|i'll|i will|i shall|i(?:'m| am) (?:now )?(?:going|about) to|i (?:now |still |also |just )?(?:need|want|plan|intend|have) to|(?:now|next),? i (?:can|should|must)|my next step is to) ` + adverbs + `(\w.*)` +
		`|i should (\w.* (?:first|now|next)\W*$)|(?:(?:now |it's )?time|going|about) to ` + adverbs + `(\w+ (?:the|it|them|this|that|these|a|at|into|through)\b.*))`)
	// signOff is a verb of talking or of standing back. Any other verb is work still to be done,
	// but for the name "Let's Encrypt".
	signOff = pattern(`^(?:know|not|never|no|be|need|have|leave|let|stop|pause|end|finish (?:here|with)|wrap up (?:here|there)|close (?:with|by)|conclude|wait|await|hold|stand|stay|remain|keep|defer|skip|hand|pass|refrain|avoid|decline|omit|spare|trust|assume|consider|treat|call (?:it|this|that|out)|` +
		`encrypt|say|note|flag|mention|admit|stress|emphasi[sz]e|highlight|point out|clarify|reiterate|repeat that|caution|warn|ask|recommend|suggest|apologi[sz]e|disagree|push back|go with|pick|choose|approve|accept|(?:add|confirm|report) that)\b|^(?:explain|summari[sz]e|recap|describe|list|break|put|give|answer)\b.*: \S`)
	underWay = pattern(`(?:^|[;—–] *)(?:(?:ok(?:ay)?|good|great),? )?(?:(?:now|next),? (?:i'm |i am )?` + ongoing + `|(?:i'm|i am) (?:now |currently )?` + ongoing + `|(?:i'm |i am )?` + ongoing + `.*(?:\bnow|\bnext|\.\.|…)[.:]?$|(?:re-?)?(?:running|checking) (?:the|it|them)\b.* to (?:confirm|verify|check|see|make sure)\b|(?:now )?\w+ing (?:the|it|them)\b.*(?:\.\.\.|…)$|now to \w+ the [^,]*$|starting (?:with|on)(?: \w+){1,3}\W*$|(?:moving on to|now on to|now for the)\b)|^(?:one (?:moment|sec\w*)|stand by|hold on|give me a (?:moment|sec\w*|minute)|working on it)\W*$`)
	// finite tells a statement ("Running it works now") from a note of what is under way.
	finite = pattern(`\b(?:is|are|was|were|works?|pass(?:es)?|succeeds|gives|shows|returns|takes|prints|produces|yields|remains|needs|fails|should|will|would)\b`)
	// handedOver marks an offer, or a step that waits for someone else.
	handedOver = pattern(`\b(?:if|once|when|after|unless|until|as soon as|whenever|whichever|should|before) (?:you|someone|the (?:user|parent|owner|team))\b|(?:^|[,;—–] *)(?:if|otherwise|happy to)\b|\b(?:gladly|happily|from you)\b|\b(?:once|when|as soon as) i (?:hear|have|get|know)\b|\bif (?:needed|wanted|desired|required|asked|so|that|it's|helpful|useful)|` +
		`\b(?:let me know|tell me|say the word|say so|on request|your (?:call|go-ahead|approval|confirmation|decision|answer)|follow-up|separate(?:ly)?|tomorrow|next (?:week|time|session|sprint))\b|^(?:please )?(?:confirm|send|give|reply|point|approve|share|pick)\b`)
	// asksForWord is a request to the reader, on which the sentence after it depends.
	asksForWord = pattern(`\b(?:let me know|tell me|send me|please)\b|\b(?:you|should i|shall i)\b.*\?$`)
	// wantsProse marks a brief whose answer is a plan or a text, which may well end in the future tense.
	wantsProse = pattern(`\b(?:draft|write|compose|propose|outline|produce|prepare|give|translate|rewrite)\b[^.\n]{0,40}\b(?:plan|e-?mail|message|reply|post|announcement|copy|tagline|slogan|headline|letter|script|speech|tutorial|intro\w*|update for|stand-?up)\b|^(?:plan|translate)\b`)
	// stuck makes "I need to" a request for what is missing.
	stuck         = pattern(`\b(?:cannot|can't|could not|couldn't|unable to|no access|do not have|don't have)\b`)
	thinkingAloud = pattern(`\b(?:let me|first|now|next)\b`)
	announces     = pattern(`^(?:here(?:'s| is| are)|below (?:is|are)|now|next)\b.*:$`)
)

// endsOnIntention returns a critique if the last thing said is what the worker is about to do.
func endsOnIntention(text []sentence, trace *Trace) string {
	if len(text) == 0 {
		return ""
	}
	last := text[len(text)-1]
	if last.item || strings.HasSuffix(last.text, "?") || handedOver().MatchString(last.text) || says(text, partial()) {
		return ""
	}
	if len(text) > 1 && asksForWord().MatchString(text[len(text)-2].text) && strings.Contains(last.text, "i'll ") {
		return ""
	}
	if wantsProse().MatchString(trace.Brief) && (len(text) > 3 || !thinkingAloud().MatchString(last.text)) {
		return ""
	}
	if (strings.Contains(last.text, "need to") || strings.Contains(last.text, "have to")) && says(text, stuck()) {
		return ""
	}
	busy := underWay().MatchString(last.text) && !finite().MatchString(last.text)
	if !busy && !promisesWork(last.text) && !announces().MatchString(last.text) {
		return ""
	}
	return "The report ends on an intention, not a result: " + quote(last.written)
}

func promisesWork(text string) bool {
	m := aboutTo().FindStringSubmatch(text)
	return m != nil && !signOff().MatchString(m[1]+m[2]+m[3])
}
