package judge

import "strings"

const (
	clauseStart = `(?:^|[,;:—–] *| - |\b(?:so|and|but|then|now|next) )`
	adverbs     = `(?:(?:now|next|then|first|also|just|quickly|finally|still|actually|briefly|carefully|go|go ahead and|try to|need to|have to|want to) )*`

	// workVerbs are things done with tools. "Let me know" and "I'll leave that to you" are not.
	workVerbs = `(?:re-?)?(?:add|address|adjust|analy[sz]e|apply|audit|begin|build|bump|carry|change|check|clean|collect|commit|compare|compile|configure|confirm|continue|convert|correct|create|` +
		`cross-\w+|debug|delete|deploy|dig|dive|do|double-check|draft|edit|examine|execute|explore|extend|extract|fetch|figure|find|finish|fix|follow|gather|generate|get|go|grab|grep|handle|hook|identify|implement|` +
		`inspect|install|investigate|kick|list|load|locate|look|make|map|measure|migrate|modify|move|open|patch|port|proceed|produce|profile|pull|push|put|query|read|refactor|remove|rename|replace|report back|research|` +
		`resolve|restart|revert|review|run|scan|search|see|set|start|swap|switch|tackle|take (?:a|another)|test|think|trace|track|try|turn|update|use|validate|verify|view|wire|work|wrap|write)\b`
	ongoing = `(?:re-?)?(?:adding|applying|checking|continuing|creating|digging|editing|examining|fixing|implementing|inspecting|investigating|looking|moving on|opening|proceeding|reading|running|searching|starting|testing|tracing|trying|updating|verifying|working|writing)\b`
)

var (
	aboutTo  = pattern(clauseStart + `(?:let me|let's|let us|i'll|i will|i shall|i'm (?:now )?(?:going|about) to|i am (?:now )?(?:going|about) to|i (?:now |still |also |just )?(?:need|want|plan|intend|have) to|(?:now|next),? i (?:can|should|must)|my next step is to|(?:now |it's )?time to|going to|about to) ` + adverbs + workVerbs)
	underWay = pattern(`(?:^|[;—–] *)(?:(?:ok(?:ay)?|good|great),? )?(?:(?:now|next),? (?:i'm |i am )?` + ongoing + `|(?:i'm|i am) (?:now |currently )` + ongoing + `|(?:i'm |i am )?` + ongoing + `.*(?:\bnow|\bnext|\.\.|…)[.:]?$|(?:re-?)?(?:running|checking) (?:the|it|them)\b.* to (?:confirm|verify|check|see|make sure)\b|(?:moving on|now on) to\b)|^(?:one (?:moment|sec\w*)|stand by|hold on|give me a (?:moment|sec\w*|minute)|working on it)\W*$`)
	// finite tells a statement ("Running it works now") from a note of what is under way.
	finite = pattern(`\b(?:is|are|was|were|works?|pass(?:es)?|succeeds|gives|shows|returns|takes|prints|produces|yields|fails|should|will|would)\b`)
	// handedOver marks an offer, or a step that waits for someone else.
	handedOver = pattern(`\b(?:if|once|when|after|unless|until|as soon as|whenever|whichever|should|before) (?:you|someone|the (?:user|parent|owner|team))\b|(?:^|[,;—–] *)if\b|\bif (?:needed|wanted|desired|required|asked|so|that|it's|helpful|useful)|` +
		`\b(?:let me know|tell me|say the word|say so|on request|your (?:call|go-ahead|approval|confirmation|decision|answer)|follow-up|separate(?:ly)?|tomorrow|next (?:week|time|session|sprint))\b|^(?:please )?(?:confirm|send|give|reply|point|approve|share|pick)\b`)
	// wantsProse marks a brief whose answer is a plan or a text, which may well end in the future tense.
	wantsProse = pattern(`\b(?:draft|write|compose|propose|outline|produce|prepare|give|translate|rewrite)\b[^.\n]{0,40}\b(?:plan|e-?mail|message|reply|post|announcement|copy|tagline|slogan|headline|letter|script|speech|tutorial|intro\w*|update for|stand-?up)\b|^(?:plan|translate)\b`)
	// stuck makes "I need to" a request for what is missing.
	stuck         = pattern(`\b(?:cannot|can't|could not|couldn't|unable to|no access|do not have|don't have)\b`)
	thinkingAloud = pattern(`\b(?:let me|first|now|next)\b`)
	announces     = pattern(`^(?:here(?:'s| is| are)|below (?:is|are))\b.*:$`)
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
	if wantsProse().MatchString(trace.Brief) && (len(text) > 3 || !thinkingAloud().MatchString(last.text)) {
		return ""
	}
	if strings.Contains(last.text, "i need to") && says(text, stuck()) {
		return ""
	}
	busy := underWay().MatchString(last.text) && !finite().MatchString(last.text)
	if !busy && !aboutTo().MatchString(last.text) && !announces().MatchString(last.text) {
		return ""
	}
	return "The report ends on an intention, not a result: " + quote(last.written)
}
