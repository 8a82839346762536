package table

import (
	"strconv"
	"strings"
	"unicode"

	"github.com/bmatcuk/doublestar/v4"
)

// Inert returns a name or a path for one of deputy's messages. A cloned project chooses these, so
// one that could read as a sentence is quoted. It may have the given number of spaces.
func Inert(text string, spaces int) string {
	odd := func(r rune) bool {
		return !unicode.IsLetter(r) && !unicode.IsDigit(r) && !strings.ContainsRune(` /\._-:@+#*~`, r)
	}
	if strings.Count(text, " ") > spaces || strings.Contains(text, ". ") || strings.Contains(text, ": ") || strings.ContainsFunc(text, odd) {
		return strconv.Quote(text)
	}
	return text
}

// NamesAgent reports whether a name or glob in a policy stands for an agent, whatever its letter
// case and with or without its plugin.
func NamesAgent(glob, agent string) bool {
	glob, agent = strings.ToLower(glob), strings.ToLower(agent)
	return doublestar.MatchUnvalidated(glob, agent) || doublestar.MatchUnvalidated(glob, agent[strings.LastIndexByte(agent, ':')+1:])
}
