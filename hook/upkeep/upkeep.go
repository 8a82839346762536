// Package upkeep is the hook's part in staying current: it tells the client what to watch, and
// tells the person, once, what went wrong in a rebuild.
package upkeep

import (
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"deputy/hook/call"
	"deputy/hook/event"
	"deputy/hook/host"
)

// Start answers SessionStart. A hook that no installation built has nothing to say.
func Start(c *call.Call) event.Reply {
	reply := Tell(c)
	if c.Set.Install.Deputy == "" {
		return reply
	}
	reply.WatchPaths = c.Set.Install.Watch
	if c.Project != nil {
		reply.WatchPaths = slices.Concat(reply.WatchPaths, c.Project.Watch)
	}
	if dir := c.StartDir(); filepath.IsAbs(dir) && dir != host.Home() && (c.Project == nil || c.Project.Dir != dir) {
		reply.WatchPaths = slices.Concat(reply.WatchPaths, usualSources(dir), usualSources(host.Repository(dir)))
	}
	reply.WatchPaths = slices.Compact(slices.Sorted(slices.Values(reply.WatchPaths)))
	return reply
}

// usualSources is what to watch in a project that is not compiled in yet. The .claude folder as a
// whole is too busy, since it holds worktrees.
func usualSources(dir string) []string {
	paths := []string{"agents", "skills", "commands", "knowledge", "deputy.md", "settings.json", "settings.local.json"}
	for i, name := range paths {
		paths[i] = filepath.Join(dir, ".claude", name)
	}
	return paths
}

// shownNotices is how many notices are spelled out at one time.
const shownNotices = 3

// Tell shows the person the notices for this project that no session has shown yet. It answers
// SessionStart and Stop, since prompts and tool calls must not open a file.
func Tell(c *call.Call) event.Reply {
	var lines []string
	for _, n := range Notices(c.Set.Install.Notices) {
		if (n.Root == "" || host.Within(c.StartDir(), n.Root)) && n.claim() {
			lines = append(lines, "deputy: "+n.Text)
		}
	}
	if more := len(lines) - shownNotices; more > 0 {
		lines = append(lines[:shownNotices], "`deputy doctor` lists "+strconv.Itoa(more)+" more.")
	}
	return event.Reply{Notice: strings.Join(lines, "\n")}
}
