package brief

import (
	"strings"

	"deputy/hook/prose"
	"deputy/hook/token"
)

// own reports whether a limit is on the reader's work.
func own(s prose.Sentence, before prose.Words, q quantity) bool {
	from, to := s.Clause(q.from)
	left, right := s.Words[from:q.from], s.Words[min(q.to, to):to]
	if q.measure == material && !left.Any(reading) && !right.Starts("read|opened|fetched") && !s.Any("budget|stop|yourself") {
		return false
	}
	if left[max(0, len(left)-8):].Any(prose.You) && !left.Any("that|which|whether|see|notice|why|been") {
		return !left.Has("your answer|report|summary|reply|plan|response|code|script|solution|tests|implementation")
	}
	if s.Words[q.to:].Has("you must|should? stop") || s.Words[:from].Ends("for you") || timed(left, q) {
		return true
	}
	toolCalls := q.measure == effort && s.Words[max(q.from-3, 0):q.to].Any("tool|web")
	if earlier := s.Words[:from]; earlier.Describes() || s.Lead.Describes() || !toolCalls && specifies(earlier, before, s.Lead) {
		return false
	}
	if plain(left) {
		// In "It makes 41 queries. It should make at most 3", the subject is not the reader.
		if left.Has("get|bring|cut it under|below|to", "requests|queries|calls|runs|builds|searches|retries are") && !toolCalls || left.Has("it should|must|can|may|will") && (q.measure != duration || before.Any("takes|took|runs|makes")) {
			return false
		}
		return (aboutWork(right) || len(left) > 0 && !aboutProduct(right)) && (!left.Has("set|make the|it", "cap|limit retries|requests|attempts") || toolCalls)
	}
	return onTask(s.Words, q, toolCalls)
}

// onTask reports whether a limit hangs on the task itself, as in "check the links in under 5 minutes".
func onTask(ws prose.Words, q quantity, toolCalls bool) bool {
	from, to := ws.Clause(q.from)
	left, right, later := ws[from:q.from], ws[min(q.to, to):to], ws[to:]
	verb := left.At(left.Verb())
	subject := left.Any("that|which|why|whether|if|how|where|when|should|must|is|are|was|were|takes|makes|runs") || thirdPerson(left)
	switch {
	case left.Any("if") && givesUp(later) && later.Verb() == later.Index(stops+"|give|move|report"):
		return left.Any("it|this|nothing|havent|still|stuck") || q.measure == effort
	case left.Has("using|spending|in|within at|no|under|fewer|up") && q.measure == effort, toolCalls && left.Any("within|in|using"):
		return !left.Describes() && (verb.Is(inquiries) || verb.Is(prose.Building) || from > 0)
	case toolCalls && !subject && !verb.Is(prose.Building) && !ws.Any("agent|agents|loop|bot|model|runner"):
		return true
	case subject || !aboutWork(right) || pastTense(left):
		return false
	case verb.Is("keep|limit|cap|timebox|restrict|stop|spend|budget"):
		return left.Any("research|searching|investigation|exploration|review|audit|digging|exploring|looking|work|yourself|timebox|spend")
	case q.measure == tries && verb.Is("run|re|rerun|try|retry"):
		return left.Any("most|than|up") || right.Any("most|max|tops")
	}
	return verb.Is(inquiries) && left.Any("within|in|inside|using|for|with") && (!verb.Is("get|fix") || left.Any("done|back|it|this")) &&
		q.measure != material && (q.measure != tries || left.Any("using|within"))
}

// specifies reports whether the words around a limit ask for a mechanism that could have it.
func specifies(earlier, before, lead prose.Words) bool {
	if len(earlier) > 0 && plain(earlier) {
		return false // a label, as in "Budget: 5 minutes"
	}
	for _, ws := range [...]prose.Words{earlier, before, lead} {
		if ws.Any(mechanisms) && ws.At(ws.Verb()).Is(prose.Building) {
			return true
		}
	}
	// "Lambda timeout: 15 minutes max" labels something else.
	if earlier.Has("the|a|our|its .. limit|timeout|cap|budget") && !earlier.Any(prose.You) && earlier.At(len(earlier)-1).Is(limits) && earlier.At(0).Is(prose.Building+"|show|display") {
		return true // "the quiz's time limit (20 minutes)"
	}
	return len(earlier) > 0 && (earlier.Any(mechanisms) && !earlier.At(earlier.Verb()).Is(inquiries) || earlier.At(0).Is("the|our|each|users"))
}

// plain reports whether the words name nothing but a limit on the reader's work.
func plain(ws prose.Words) bool {
	for i, w := range ws {
		if token.Stop(w.Text) && (!w.Is("each|they|their|we|our|was|were|why|how|which|where|what|whether|has|had|did") || ws[:i].Ends("this task|job")) || strings.HasSuffix(w.Text, "ly") {
			continue
		}
		known := w.Is(glue) || w.Is(limits) || w.Is(ownWork) || w.Is(stops) || w.Is(exceeds) || w.Is(reading) || w.Is(prose.You)
		if _, next := number(ws, i); !known && next == i && unitOf(w.Text).measure == noMeasure {
			return false
		}
	}
	return true
}

// aboutWork reports whether what follows a quantity leaves it a measure of the reader's work.
func aboutWork(right prose.Words) bool {
	if right.At(0).Is("max|maximum|total|tops") {
		right = right[1:]
	}
	if right.Any("hit|fails|are|were") && !right.Starts("are allowed|permitted|plenty|enough") {
		return false
	}
	return plain(right) || strings.HasSuffix(right[0].Text, "ing") || right.Starts("on|for|to|before|across|from|per|each|whichever|regardless|even",
		"limit|budget|cap on|for|to|before|across|per", "in total", "at most", "of research|work|effort|digging|searching|investigation") &&
		!right.Any("user|users|customers|clients|should|is")
}

// aboutProduct reports whether what follows a quantity ties it to something other than the reader.
func aboutProduct(right prose.Words) bool {
	return right.Starts("of|after|between|long|until|timeout|delay|interval|window|ttl|video|talk") && !right.Any("fix|run|edit|test|debugging|review|trial|testing") ||
		right.Any("user|users|customers|clients|should|are|is|was|were")
}

// thirdPerson recognises "check the handler responds within 2 seconds".
func thirdPerson(ws prose.Words) bool {
	return ws.Any("responds|returns|loads|finishes|completes|starts|expires|renders|exits|recovers|fires|arrives|stays|retries|stops|passes")
}

// pastTense recognises "orders created within 10 minutes".
func pastTense(ws prose.Words) bool {
	i := ws.Index("within|in|inside|for")
	return i > 0 && strings.HasSuffix(ws[i-1].Text, "ed")
}
