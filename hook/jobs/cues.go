package jobs

import (
	"sort"
	"strings"
)

// cue is a set of things that small words and punctuation say.
type cue uint64

const (
	// What sets a phrase apart.
	sentence cue = 1 << iota
	comma
	colon
	bullet
	and

	// When it is to be done.
	later
	apart
	beside
	before   // "before X": the neighbouring order comes first
	aside    // "once that is done": words that only say when, up to a comma or a verb
	scenario // "when", "if"
	after    // "after X": the neighbouring order comes second

	// What kind of phrase it is.
	wish       // "we need": a thing may stand for an order
	infinitive // "need to": a verb follows
	speaker    // "I", "we"
	pronoun    // "it", "that"
	definite   // "the"
	indefinite // "a"
	finite     // "is", "keeps": a statement
	question   // "how", at the start of a phrase
	demand     // "must": a specification

	// What its further words say.
	refers      // it leans on an earlier result
	subordinate // "that", "why": the words after it are not the phrase's own
	checks      // "tests", "review": it is a check, whatever its verb
	mends       // "fix": with no object, it finishes the order before it
	detail      // "use", "include": it says how a job is to be done
	parts       // "with a", "including": further things are parts of its object
	lacks       // "the app needs": a statement that asks for something
	counts      // "three things": a list follows
	device      // "a script to parse": it says what its object is to do
	manner      // "how"
	independent // the jobs have nothing to do with each other

	// How a word behaves.
	cuts   // it ends a phrase
	trails // at the end of a phrase it is about that phrase: "add types afterwards"
	leads  // it counts only before a phrase's first word of substance, and is no such word itself

	article = definite | indefinite
	premise = before | after
	staging = later | apart | beside
)

func (c cue) has(some cue) bool { return c&some != 0 }

// cues returns what one word says.
func cues(word string) cue {
	switch word {
	case "and", "n", "but", "plus":
		return and | cuts
	case "then", "finally", "lastly", "subsequently", "thereafter":
		return later | cuts
	case "afterwards", "afterward":
		return later | trails
	case "next", "step":
		return later | leads
	case "meanwhile", "meantime", "additionally":
		return apart | cuts
	case "separately":
		return apart | trails
	case "also", "btw":
		return apart | leads
	case "simultaneously", "independently", "concurrently":
		return beside | trails
	case "unrelated", "independent":
		return independent | leads
	case "before":
		return before | cuts
	case "after":
		return after | cuts
	case "when", "if":
		return scenario | after | leads | subordinate
	case "once", "having":
		return after | leads | subordinate
	case "while":
		return apart | leads | subordinate
	case "need", "want", "like", "love", "have", "start", "first", "can", "could", "lets":
		return wish | leads
	case "i", "im", "ive", "id", "we", "weve", "were":
		return speaker
	case "it", "them", "those", "both", "everything":
		return pronoun | refers
	case "its", "they", "theyre", "this", "thats", "youre", "done":
		return pronoun | leads
	case "that":
		return pronoun | subordinate
	case "the", "our", "my", "these", "each", "every", "all":
		return definite | leads
	case "a", "an", "some":
		return indefinite | leads
	case "is", "are", "was", "has", "keeps", "isnt", "arent", "doesnt", "wont", "cant":
		return finite
	case "how":
		return question | subordinate | manner
	case "what", "whats", "why", "which", "where", "whether":
		return question | subordinate
	case "whatever", "whichever":
		return refers | subordinate
	case "who":
		return device | subordinate
	case "so", "to", "because":
		return subordinate
	case "should", "must":
		return demand
	case "result", "results", "findings", "fixes", "accordingly", "finds", "found", "suggested", "recommendations", "output":
		return refers
	case "tests", "review", "reviewed", "audit", "audited", "tested", "scan", "check", "docs", "documentation", "coverage", "runbook":
		return checks
	case "fix", "resolve", "repair", "patch", "sort", "speed", "optimize", "optimise", "improve", "clean", "pick", "choose", "run", "find", "figure", "track":
		return mends
	case "use", "include", "ensure", "return", "follow", "support", "avoid", "handle", "target", "assume":
		return detail
	case "with", "including", "covering", "showing", "using", "between":
		return parts
	case "needs":
		return finite | lacks
	case "things", "tasks", "todo", "todos", "following":
		return counts
	case "agent", "subagent", "someone", "somebody", "anyone", "one", "another", "second", "third", "youve", "pls", "u", "whenever", "help", "go",
		"ahead", "oh", "hey", "maybe":
		return leads
	}
	return 0
}

// idioms are runs of words that act as one. They are in the order of the alphabet, except that each
// comes before those that it starts with.
var idioms = [...]struct {
	text string
	cue
}{
	{"after that is", later | aside | cuts},
	{"after that", later | cuts},
	{"after which", later | cuts},
	{"any order", independent},
	{"as soon as", after | leads},
	{"as well as", apart | cuts},
	{"at the same time", beside | trails},
	{"based on", later | aside | refers | leads},
	{"before and after", 0}, // a comparison, which says nothing of order
	{"before/after", 0},
	{"but first", before | pronoun | cuts},
	{"can i", question | leads},
	{"comes after", later | trails},
	{"depending on", later | aside | refers | leads},
	{"does this", question | leads},
	{"each other", independent},
	{"finish by", later | leads},
	{"finish with", later | cuts},
	{"follow up with", later | leads},
	{"followed by", later | cuts},
	{"from that", later | leads},
	{"from there", later | leads},
	{"give me", wish | leads},
	{"i have", speaker | leads},
	{"in a separate track", apart | cuts},
	{"in addition", apart | cuts},
	{"in parallel", beside | trails},
	{"in the meantime", apart | trails},
	{"is it", question | leads},
	{"is there", question | leads},
	{"make it", detail},
	{"make sure to", wish | infinitive | leads},
	{"make sure", detail},
	{"need to", wish | infinitive | leads},
	{"oh and", apart | cuts},
	{"on a separate note", apart | cuts},
	{"on another note", apart | cuts},
	{"on top of that", apart | cuts},
	{"on top", refers},
	{"prior to", before | cuts},
	{"requirements:", demand},
	{"should i", question | leads},
	{"should we", question | leads},
	{"show me how", question | leads},
	{"show me", detail},
	{"side by side", beside | trails},
	{"to match", refers},
	{"to reproduce:", demand},
	{"using that", later | leads},
	{"using the", refers | parts},
	{"using those", later | leads},
	{"walk me", question | leads},
	{"want to", wish | infinitive | leads},
	{"we have", speaker | leads},
	{"we should", wish | leads},
	{"what you", refers | subordinate},
	{"while another", apart | cuts},
	{"while someone else", apart | cuts},
	{"while you're at it", apart | trails},
	{"while you", apart | cuts},
	{"with that", later | aside | leads},
	{"with those", later | aside | leads},
}

// idiom returns the cue and the length of the idiom that text starts with, if any.
func idiom(text string) (cue, int) {
	initial := text[0] | 0x20
	first := sort.Search(len(idioms), func(i int) bool { return idioms[i].text[0] >= initial })
	for i := first; i < len(idioms) && idioms[i].text[0] == initial; i++ {
		words := idioms[i].text
		if len(text) < len(words) || !strings.EqualFold(text[:len(words)], words) {
			continue
		}
		if len(text) == len(words) || strings.IndexByte(" ,.;:!?\r\n", text[len(words)]) >= 0 {
			return idioms[i].cue, len(words)
		}
	}
	return 0, 0
}

// punctuation returns what the marks between two words say.
func punctuation(marks string, startsLine bool) (c cue) {
	if strings.Contains(marks, ":") {
		c |= colon
	}
	if strings.Contains(marks, "->") || strings.Contains(marks, "→") {
		c |= later
	}
	if !startsLine && (strings.Contains(marks, " - ") || strings.Contains(marks, " / ")) {
		c |= comma
	}
	if strings.Contains(marks, " & ") || strings.Contains(marks, " + ") {
		c |= and
	}
	label := strings.Trim(marks, " \t,;.:(")
	if startsLine && label != "" && strings.ContainsAny(marks, "-*•.)]") || len(label) == 2 && label[0]-'1' < 9 && label[1] == ')' {
		c |= bullet
	}
	return c
}
