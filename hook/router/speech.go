package router

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"deputy/hook/prose"
)

// speech is a line as the person wrote it, in lower case. Unlike terms, its words are not stemmed
// and keep the marks of a name: "@ui:code-reviewer". Punctuation stands among them.
type speech []string

const (
	comma = ","
	stop  = "." // any other mark that ends a clause, and each end of the line
)

// split appends the words and marks of a line.
func (s speech) split(line string) speech {
	for line = strings.ToLower(line); line != ""; {
		end := 0
		for end < len(line) && line[end]-'a' < 26 {
			end++
		}
		if end > 0 && end < len(line) && line[end] == ' ' { // a plain word, as nearly all are
			s, line = append(s, line[:end]), line[end+1:]
			continue
		}
		if end = strings.IndexFunc(line, breaksName); end < 0 {
			end = len(line)
		}
		if word := strings.TrimRight(line[:end], ".:-'’"); word != "" {
			s, line = append(s, strings.TrimLeft(word, "'")), line[len(word):]
			continue
		}
		mark, size := utf8.DecodeRuneInString(line)
		switch line = line[max(size, end):]; mark {
		case ',':
			s = append(s, comma)
		case '.', ':', ';', '!', '?', '(', ')', '-', '–', '—':
			s = append(s, stop)
		}
	}
	return s
}

func breaksName(r rune) bool {
	switch r {
	case '-', '_', ':', '.', '/', '@', '#', '\'', '’':
		return false
	}
	return !unicode.IsLetter(r) && !unicode.IsDigit(r)
}

func (s speech) at(i int) string {
	if i < 0 || i >= len(s) {
		return stop
	}
	return s[i]
}

func (s speech) is(i int, words ...string) bool { return slices.Contains(words, s.at(i)) }

// opens reports whether a clause starts at i, and closes whether one ends before i.
func (s speech) opens(i int) bool  { return s.closes(i - 1) }
func (s speech) closes(i int) bool { return s.is(i, stop, comma, "and", "but", "so", "then", "just") }

// reach is how many words a negative or a question's first word may stand before what it governs.
const reach = 8

// after reports whether one of words comes shortly before i in its clause.
func (s speech) after(i int, words ...string) bool {
	for at := i; at > i-reach && !s.opens(at); at-- {
		if s.is(at-1, words...) {
			return true
		}
	}
	return false
}

// object returns where the noun that follows i starts, past its articles.
func (s speech) object(i int) int {
	for i++; s.is(i, "the", "a", "an", "any", "my", "our", "your", "up", "more"); {
		i++
	}
	return i
}

// negated reports whether the verb at i is something not to do. "Why not ask" and "don't forget to
// ask" are requests.
func (s speech) negated(i int) bool {
	verb := i
	for i--; i > verb-reach && s.is(i, "to", "you", "need", "want", "bother", "try", "ever", "even", "be", "go"); {
		i--
	}
	return s.negative(i) && !s.after(i, "why")
}

func (s speech) negative(i int) bool {
	switch s.at(i) {
	case "no", "not", "don't", "don’t", "dont", "never", "shouldn't", "shouldn’t", "without", "w/o", "skip", "avoid":
		return true
	case "didn't", "didn’t":
		return s.is(i-2, "rather")
	case "stop", "quit":
		return strings.HasSuffix(s.at(i+1), "ing")
	case "of":
		return s.is(i-1, "instead")
	case "than":
		return s.is(i-1, "rather")
	}
	return false
}

// reported reports whether the verb at i tells or asks what happened, or what the person does.
func (s speech) reported(i int) bool {
	return s.is(i-1, "i", "me", "i'll", "they") && !s.is(i, "want", "need") ||
		s.after(i, "did", "didn't", "does", "doesn't", "tried", "how", "was", "were") && !s.is(i-1, "about")
}

// summons is how firmly a word calls for whoever is named after it.
type summons uint8

const (
	uncalled summons = iota
	loosely          // "with X": X may as well describe the noun after it
	plainly          // "use X": X may be any tool
	toAct            // "have X look": X is an agent, or the verb means something else
	inPerson         // "ask X": X is somebody
	byTitle          // "the agent called X"
)

func (s speech) summons(i int) summons {
	switch s[i] {
	case "ask", "asking", "spawn", "spawning", "dispatch":
		return inPerson
	case "to":
		if s.after(i, "delegate", "hand") {
			return inPerson
		} else if s.after(i, "give", "send", "pass") {
			return plainly
		}
	case "use", "using", "run", "running", "invoke", "invoking", "launch", "launching", "spin", "call", "load", "try", "apply", "via":
		return plainly
	case "want", "need", "let", "can", "could":
		return toAct
	case "have", "get":
		if !s.is(i-1, "we", "you") || s.is(i-2, "can", "could") {
			return toAct
		}
	case "with", "through":
		if !s.is(i-1, "wrong", "up", "problem", "problems", "issue", "issues", "bug", "on") {
			return loosely
		}
	}
	return uncalled
}

// title returns the length of the words at i that mean a specialist of any name, or 0.
func (s speech) title(i int) int {
	switch strings.TrimSuffix(s.at(i), "s") {
	case "agent", "task":
		if s.is(i+1, "tool") {
			return 2
		} else if s[i][0] == 'a' {
			return 1
		}
	case "sub":
		if s.is(i+1, "agent", "agents") {
			return 2
		}
	case "subagent", "sub-agent", "skill", "specialist":
		return 1
	}
	return 0
}

// declines reports whether the word at i asks that no agent be used.
func (s speech) declines(i int) bool {
	switch s[i] {
	case "inline":
		return s.is(i-2, "do", "handle") && s.is(i-1, "it", "this", "that") && !s.negated(i-2)
	case "yourself", "urself":
		return !s.is(i-1, "for", "to", "of") && s.alone(i)
	case "own":
		return s.is(i-2, "on") && s.is(i-1, "your") && s.alone(i-2)
	case "delegate", "delegating", "delegation":
		return s.negated(i) && s.ends(i+1)
	case "hand":
		return s.negated(i) && (s.is(i+1, "off") || s.is(i+2, "off"))
	}
	return false
}

// alone reports whether the words before i order a change. It tells "fix it yourself" from "don't fix
// it yourself", "run the tests yourself" and "why did you do it yourself".
func (s speech) alone(i int) bool {
	for at := i - 1; at > i-2*reach && (!s.closes(at) || s.is(at, "and") && s.object(at) > at+1); at-- {
		noun := s.is(at-1, "the", "a", "your", "this", "that") || s.is(at+1, "sure")
		if !noun && at < i-1 && (prose.Word{Text: s[at]}).Is(prose.Building+"|do|doing|making|fixing|writing|editing|handle|handling|take|finish|code|apply|solve|resolve|tackle|tweak") {
			// A bare "no" before an order answers what went before.
			return !s.reported(at) && (!s.negated(at) || s.is(at-1, "no"))
		}
	}
	return false
}

// ends tells "no agents for this" from "no agents directory": what stands at i does not carry on
// the words before it.
func (s speech) ends(i int) bool {
	return s.closes(i) || s.is(i, "or", "please", "pls", "thanks", "for", "on", "to", "at", "here", "now", "this", "it", "that",
		"anything", "needed", "allowed", "today", "necessary", "required", "though", "do", "when", "if", "unless")
}
