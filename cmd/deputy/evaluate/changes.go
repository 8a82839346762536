package evaluate

import (
	"context"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"deputy/sources/textfile"
)

// changedProject reports whether the worker changed a file of the project. A file tool's call shows
// that. A command only may have, and then the files' own times decide.
func (v *evaluation) changedProject(ctx context.Context, r *record) bool {
	tree := v.workTree()
	edited, wrote, mayHave := r.trace.Changes()
	if slices.ContainsFunc(edited, func(file string) bool { return !filepath.IsAbs(file) || !textfile.Escapes(file, tree) }) {
		return true
	}
	reads := v.worker.Reads > 0 || v.agent() == "Explore" || v.agent() == "Plan" // what changes meanwhile is another's work
	return (wrote || mayHave && !reads) && touchedSince(ctx, tree, r.since)
}

// touchedSince reports whether a file that git does not ignore, or a folder of such files, has
// changed since a time. Where git cannot say, one may have.
func touchedSince(ctx context.Context, dir string, since time.Time) bool {
	// The project need not be trusted, and its settings can name a monitor for git to run.
	git := exec.CommandContext(ctx, "git", "-c", "core.fsmonitor=false", "ls-files", "-z", "--cached", "--others", "--exclude-standard")
	git.Dir = dir
	listing, err := git.Output()
	if err != nil {
		return true
	}
	seen := map[string]bool{}
	for name := range strings.SplitSeq(strings.TrimSuffix(string(listing), "\x00"), "\x00") {
		// A file that was moved or removed shows only in the times of the folders.
		for ; !seen[name]; name = filepath.Dir(name) {
			seen[name] = true
			if info, err := os.Lstat(filepath.Join(dir, name)); err == nil && !info.ModTime().Before(since) {
				return true
			}
		}
	}
	return false
}
