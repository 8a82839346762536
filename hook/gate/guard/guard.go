// Package guard notices a call that changes the gate itself: its policy, programs, state or
// registration.
package guard

import (
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"deputy/hook/call"
	"deputy/hook/gate/disk"
	"deputy/hook/host"
	"deputy/hook/shell"
	"deputy/hook/shell/partial"
)

// Concerns reports whether a path or a command could have to do with the gate. It only spares the
// rest the closer look, so that a worker's ordinary call is not even parsed.
func Concerns(text string) bool {
	for _, word := range [...]string{"eputy", "EPUTY", "laude", "LAUDE", "ettings", ".local", "XDG_"} {
		if strings.Contains(text, word) {
			return true
		}
	}
	config := os.Getenv("CLAUDE_CONFIG_DIR")
	return config != "" && strings.Contains(text, filepath.Base(config))
}

// Inside reports whether a working folder is one of those that hold the gate's files.
func Inside(dir string) bool {
	return filepath.Base(dir) == ".claude" || dir == host.ConfigDir() || host.Within(dir, host.DataDir()) || host.Within(dir, host.StateDir())
}

// Check returns what a call does to the gate, worded to follow "This call", or "".
func Check(c *call.Call, effects shell.Effects) string {
	for _, args := range effects.Runs {
		if what := runs(c, args); what != "" {
			return what
		}
	}
	var all []part
	for _, w := range effects.Writes {
		if !suspect(w, c.StartDir()) {
			continue
		}
		if all == nil {
			all = parts(c)
		}
		targets := targets(w)
		for _, p := range all {
			if p.hitBy(w, targets) && (p.what != registration || changesSettings(c, w, p.path)) {
				return "changes " + p.what + " (" + p.path + ")"
			}
		}
	}
	return ""
}

// suspect spares most writes the look at the file system. One that names a single file has to name
// one of the gate's; what the project's own folder is called does not count.
func suspect(w shell.Write, project string) bool {
	if w.Op == shell.Remove || w.From != "" || partial.Wild(w.Path) {
		return Concerns(w.Path) || Concerns(w.From)
	}
	name := w.Path
	if below, ok := strings.CutPrefix(name, project+"/"); ok && !Inside(project) {
		name = below
	}
	name = strings.ToLower(name)
	return strings.Contains(name, "deputy") || strings.Contains(path.Base(name), "settings")
}

func runs(c *call.Call, args []string) string {
	program := strings.TrimSuffix(path.Base(disk.Slashed(args[0], c.Cwd)), ".exe")
	if program == "go" && len(args) > 2 && args[1] == "run" {
		program, args = path.Base(args[2]), args[2:]
	}
	if strings.HasPrefix(program, "deputy-hook") {
		if command := strings.ToLower(c.Input.Text("command")); strings.Contains(command, "#inline") || strings.Contains(command, "session_id") {
			return "speaks to the hook in the user's place"
		}
	}
	if (program == "deputy" || program == "go") && slices.Contains(args, "generate") && strings.Contains(c.Input.Text("command"), "DEPUTY_PRIVATE") {
		return "runs deputy generate --private"
	}
	if program != "deputy" || len(args) < 2 || args[1] == "explain" || slices.Contains(args, "--help") || slices.Contains(args, "-h") || slices.Contains(args, "--dry-run") {
		return ""
	}
	given := func(word string) bool {
		return slices.ContainsFunc(args, func(arg string) bool { return arg == word || strings.HasPrefix(arg, word+"=") })
	}
	// These replace the hook, lift a rule, or let words into later prompts or into tracked files.
	for _, form := range [...]string{"uninstall", "trust", "install --hook", "learn --accept", "learn --history", "generate --private"} {
		if command, option, _ := strings.Cut(form, " "); given(command) && (option == "" || given(option)) {
			return "runs deputy " + form
		}
	}
	return ""
}

// part is a file or folder that belongs to the gate.
type part struct {
	path string // as it is named
	real string // where that leads
	what string
}

const registration = "the settings that turn deputy on"

func parts(c *call.Call) []part {
	var all []part
	add := func(what string, names ...string) {
		if names[0] != "" {
			name := disk.Slashed(filepath.Join(names...), c.Cwd)
			all = append(all, part{disk.Entry(name), disk.Real(name), what})
		}
	}
	folders := []string{host.ConfigDir(), filepath.Join(c.Root(), ".claude"), filepath.Join(c.StartDir(), ".claude")}
	for _, dir := range slices.Compact(folders) {
		add("deputy's policy", dir, "deputy.md")
		add(registration, dir, "settings.json")
		add(registration, dir, "settings.local.json")
	}
	add("deputy's installation", host.DataDir())
	add("deputy's installation", host.Home(), host.Links)
	add("deputy's state", host.StateDir())
	add("deputy's program", c.Set.Install.Deputy)
	add("deputy's program", executable())
	return all
}

func executable() string {
	name, _ := os.Executable() // without it there is one file less to guard
	return name
}

// targets returns the real paths that a write may land on.
func targets(w shell.Write) []string {
	if w.Op == shell.Remove {
		return []string{disk.Entry(w.Path)}
	}
	if w.From != "" {
		return []string{disk.Real(w.Path), disk.Real(w.Path + "/" + path.Base(w.From))}
	}
	return []string{disk.Real(w.Path)}
}

func (p part) hitBy(w shell.Write, targets []string) bool {
	for _, target := range targets {
		for _, name := range [...]string{p.path, p.real} {
			if disk.Within(target, name) || (w.Op == shell.Remove || partial.Wild(target)) && covers(target, name, w.Op == shell.Remove) {
				return true
			}
		}
	}
	return false
}

// covers reports whether a path or glob names a file that exists, or a folder above it.
func covers(target, name string, above bool) bool {
	pattern := partial.Pattern(target)
	return partial.Known(target) && (doublestar.MatchUnvalidated(pattern, name) || above && doublestar.MatchUnvalidated(pattern+"/**", name)) && disk.Exists(name)
}
