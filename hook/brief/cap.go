package brief

import (
	"math"
	"strings"

	"deputy/hook/ledger"
	"deputy/hook/prose"
)

// A quantity is a cap when its sentence makes it a limit, and the limit is the reader's own.
// "Stop after 12 queries" is one; "the page should make at most 3 queries" is the task.
const (
	limits = "cap|caps|capped|limit|limits|bounds|limited|budget|budgeted|ceiling|max|maximum|maxturns|maxtoolcalls|tops|timebox|timeboxed|box|boxed|deadline|" +
		"allowance|quota|most|within|under|below|fewer|less|only|allowed|restrict|restricted|cutoff|bound|bounded|allotted|outside|inside"
	stops   = "stop|halt|quit|quits|abort|bail|wrap|finish|conclude|cease|abandon"
	exceeds = "exceed|exceeding|more|longer|beyond|past|over|above|further"
	// ownWork are the verbs for what a worker does with its allowance.
	ownWork = "use|using|spend|spending|take|taking|make|making|run|running|do|doing|try|trying|perform|issue|go|work|working|stay|" +
		"keep|keeping|give|get|have|aim|allow|search|searching|iterate|retry|rerun|attempt|burn|invest|allocate|be|come|hold|stick"
	reading = "read|reading|open|opening|fetch|fetching|visit|consult|check|look|inspect|examine|skim|scan|sample|browse|review|explore"
	// glue holds a limit together without naming anything else.
	glue = "never|around|roughly|approx|total|overall|whole|entire|hard|strict|firm|absolute|upper|time|wall|clock|t|elapsed|runtime|effort|task|job|" +
		"research|investigation|exploration|tool|web|need|got|hit|reach|reached|used|made|spent|done|finished|completed|back|report|reply|answer|respond|return|want|" +
		"giving|condition|constraint|constraints|rule|rules|note|important|number|usage|boxing|set|yourselves|permitted|takes|things|everything|soft|mark|thing|later|" +
		"combined|altogether|quick|anything|long|end|ends|terminate|treat|spare|cut|consider|available|whichever|comes|first|sharp|exceptions|circumstances|account|" +
		"plenty|complete|applies|apply|expect|expected|id|like|remember|mind|granted|given|left|period|unit|worker|assignment|effect|place|negotiable|non|count|runs|pull|plug|passed|digging|looking|investigating|timer|window|lot"
	// inquiries open a task that takes time, rather than one that is about time.
	inquiries = "research|review|validate|verify|check|audit|find|locate|investigate|explore|summarise|summarize|survey|compare|read|skim|" +
		"scan|analyse|analyze|trace|triage|diagnose|debug|answer|report|complete|finish|do|look|identify|evaluate|map|gather|collect|list|draft|" +
		"fix|reproduce|search|assess|inventory|explain|figure|work|get|give|tell|deliver|proofread|translate|resolve|determine|confirm"
	// mechanisms are parts of programs that have limits of their own.
	mechanisms = "retry|retries|backoff|timeout|timeouts|throttle|throttling|limiter|lockout|poll|polling|poller|ttl|expiry|debounce|" +
		"reconnect|countdown|timer|quota|breaker|loop|wizard|cron|tier|plan|session|sessions|lock|cache|upload|uploads|rate"
)

// limitReader collects the caps of a brief.
type limitReader struct {
	cap    ledger.Cap
	capped bool
}

// read reports whether the sentence sets a cap. Before is the sentence that precedes it.
func (r *limitReader) read(s prose.Sentence, before prose.Words) bool {
	found, last := false, -1
	for i := 0; i < len(s.Words); i++ {
		if w := s.Words[i]; w.Kind == prose.Number && deadline(s.Words, i) {
			found = true
		}
		q, ok := amount(s.Words, i)
		if !ok {
			continue
		}
		joined := last >= 0 && q.from-last <= 2 && q.measure > material && !s.Words[last:q.from].Any("at|least|of|for|per|in|within") // "12 searches and 8 minutes"
		if joined || limiting(s, before, q) && own(s, before, q) {
			found, last = true, q.to
			if whole(s.Words, q) {
				r.keep(q)
			}
		}
		i = q.to - 1
	}
	r.capped = r.capped || found
	return found
}

// capLine reads a line such as "Cap: 20 tool calls", which leaves no doubt about what is meant.
func capLine(line string) (ledger.Cap, bool) {
	value, ok := prose.Field(line, "cap")
	if !ok {
		value, ok = prose.Field(line, "hard cap")
	}
	if !ok {
		return ledger.Cap{}, false
	}
	var r limitReader
	for _, s := range prose.Read("Cap: " + value) {
		r.read(s, nil)
	}
	r.cap.By = ledger.ByBrief
	return r.cap, r.cap.Calls > 0
}

// whole reports whether a cap is on the whole task, rather than on each item or on a first step.
func whole(ws prose.Words, q quantity) bool {
	right := ws[q.to:]
	if ws[:q.from].Any("each|per|every") || right.Starts("max|maximum? per|each", "on|for each|every|any") {
		return false
	}
	next := right.Index("then|before")
	return next < 0 || !right.At(next+1).Is(prose.Building+"|start|begin|proceed|editing|implementing|starting") || right.Has("write up")
}

// keep takes the largest of like caps, so that a cap on one step never stops the whole task.
func (r *limitReader) keep(q quantity) {
	switch n := int(math.Ceil(q.value)); {
	case q.measure == duration:
		r.cap.Minutes = max(r.cap.Minutes, int(math.Ceil(q.value*q.minutes-1e-9)))
	case q.calls:
		r.cap.Calls = max(r.cap.Calls, n)
	case q.kind != "" && n > r.cap.Count:
		r.cap.Count, r.cap.Of = n, q.kind
	}
}

// deadline recognises "finish by 14:30" and "report back before 5 pm".
func deadline(ws prose.Words, i int) bool {
	if !strings.Contains(ws[i].Text, ":") && !ws.At(i+1).Is("am|pm") {
		return false
	}
	from, _ := ws.Clause(max(i-1, 0))
	left := ws[from:i]
	return left.Any("by|before|until|deadline|stop|than") && left.Any(stops+"|done|back|report|deadline|have") && plain(left)
}

// limiting reports whether the sentence makes the quantity an upper limit.
func limiting(s prose.Sentence, before prose.Words, q quantity) bool {
	from, _ := s.Clause(q.from)
	left, right := s.Words[from:q.from], s.Words[q.to:]
	negated := left.Any(prose.Negations)
	switch {
	case left.Ends("at least", "minimum of", "minimum|every|last|these|those|next", "the past|first") && !left.Has("than|most the first") ||
		right.Starts("ago|minimum|old|earlier|apart", "at least", "or more", "per|a|an|each|every second|minute|hour|day|month|user|request|client|load|ip|account|key|tenant|page"):
		return false
	case s.Has("ignore|disregard|forget|lift|lifted|waive|waived|removed .. limit|cap|budget|usual|earlier|previous", "limit|cap|budget .. lifted|waived", "limit|cap|budget .. not|doesnt|longer apply|applies", "not a hard? limit|cap", "feel free to exceed|go"):
		return false
	case left.Any(exceeds) && !left.Any("within"):
		return negated || right.Starts("is too") || left.Any("if|once|when|past|beyond") && givesUp(s.Words)
	case negated && !left.Any("if|later") && !left.Starts("no matter"):
		return false
	case bounded(s.Words, q) || s.Lead.Any(limits) || left.Ends("up to") || s.Has("hard stop", "all you|youve get|have|got", "thats it|all", "is your lot|allowance", "timeout for you", "and not one|a", "dont|not|never .. exceed|past|over|beyond that|it|this|them") || s.Ends("go over"):
		return true
	case len(s.Words) == q.to-q.from && q.measure >= duration && before != nil, s.Words[:q.from].Any("yourself") && q.measure > material:
		return true
	case len(s.Words) <= q.to-q.from+2 && (q.calls || len(before) < 5 && before.Any(limits+"|calls")): // a row of a table
		return true
	case q.measure == material:
		return left.Any("after|at") && givesUp(s.Words)
	}
	return givesUp(s.Words) || timed(left, q) || s.Words[:q.from].Has("you|youve have|get|got|may|can", "expect .. back", "give|allow yourself", "giving|give|grant|allow you", "spend|aim|allot", "keep|hold|stick .. to") ||
		q.measure == effort && allots(left, right)
}

// allots reports whether a number of calls or searches is given to be spent. Few sentences name
// one for any other reason, so no word of limit is needed.
func allots(left, right prose.Words) bool {
	if left.Verb() == len(left) {
		return len(right) == 0 || right.Starts("total|or|and|then", "in total", "should|will|is .. do|enough|suffice|plenty")
	}
	return (left.Any("use|using") || left.Ends("after|in|to|at|with")) && !left.At(left.Verb()).Is(prose.Building) && !left.Any("stopped|quit|gave|last|was|were|did")
}

// timed recognises "complete this in 5 minutes".
func timed(left prose.Words, q quantity) bool {
	return q.measure >= duration && left.Starts("finish|complete|do|get|have this|it done|finished? in")
}

// bounded reports whether a word of limit applies to the quantity, rather than to another number.
func bounded(ws prose.Words, q quantity) bool {
	for i, w := range ws {
		if !w.Is(limits) && !ws[i:].Starts("no|not more|longer|later", "cut off") {
			continue
		}
		from, to := ws.Clause(i)
		if from <= q.from && q.from < to || !ws[from:to].Any("words|lines|sentences|bullets|items|findings|characters|paragraphs|results") {
			return true
		}
	}
	return false
}

func givesUp(ws prose.Words) bool {
	return ws.Any(stops) || ws.Has("give up", "be done", "cut yourself|it off", "your run|turn|time ends", "clock|time runs|is out|up", "pull the plug", "end|terminate your|the run|turn|work|search|task", "need|want .. back", "move on", "call it", "come|report|check back", "then|after .. report|answer|return|summarise|summarize|write|reply")
}
