package table

import (
	"strings"

	"github.com/bmatcuk/doublestar/v4"
)

// NamesAgent reports whether a name or glob in a policy stands for an agent, whatever its letter
// case and with or without its plugin.
func NamesAgent(glob, agent string) bool {
	glob, agent = strings.ToLower(glob), strings.ToLower(agent)
	return doublestar.MatchUnvalidated(glob, agent) || doublestar.MatchUnvalidated(glob, agent[strings.LastIndexByte(agent, ':')+1:])
}
