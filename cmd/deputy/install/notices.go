package install

import (
	"regexp"
	"slices"
	"strings"
	"syscall"

	"deputy/cmd/deputy/install/tables"
	"deputy/hook/upkeep"
	"deputy/sources/diag"
)

// maxFailureLines keeps a toolchain's output from flooding the client.
const maxFailureLines = 8

// noticesOf words what the person should know after a sync that ended in err.
func noticesOf(state *tables.State, err error) []upkeep.Notice {
	var notices []upkeep.Notice
	add := func(n upkeep.Notice) {
		if !slices.Contains(notices, n) {
			notices = append(notices, n)
		}
	}
	if err != nil && strings.Contains(err.Error(), syscall.ENOSPC.Error()) { // the go command's errors are only text
		add(upkeep.Notice{Failure: true, Text: upkeep.DiskFull})
	} else if err != nil {
		add(upkeep.Notice{Failure: true, Text: "the hook was not rebuilt, and the last good one stays: " + steady(err.Error())})
	}
	for _, u := range state.Units {
		if u.Failure != "" {
			lead := "this project is not up to date, though your own policy holds: "
			if u.Root == "" {
				lead = "the rest of your policy holds, but "
			}
			add(upkeep.Notice{Failure: true, Root: u.Root, Text: lead + steady(u.Failure)})
		}
		for _, text := range u.Notices {
			add(upkeep.Notice{Root: u.Root, Text: text})
		}
	}
	return notices
}

// steady makes a failure one printable line, without the random parts of temporary names: one
// fault must read the same each time, or the person would be told of it each time.
func steady(failure string) string {
	failure = regexp.MustCompile(`(build-?|partial-|tables|\.json|[/\\]b|link-)[0-9]{3,}`).ReplaceAllString(failure, "${1}N")
	lines := strings.Split(strings.TrimSpace(failure), "\n")
	if len(lines) > maxFailureLines {
		lines = append(lines[:maxFailureLines-2], "...", lines[len(lines)-1]) // the last line has the advice
	}
	return diag.Printable(strings.Join(lines, "; "))
}

// Notices returns what the last sync had to say.
func (in *Installation) Notices() []upkeep.Notice { return upkeep.Notices(in.path("notices")) }
