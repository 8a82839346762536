package evaluate

import (
	"context"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"deputy/cmd/deputy/judge"
	"deputy/sources/textfile"
)

// changedProject reports whether the worker changed a file of the project. A file tool's call shows
// that. A command only may have, and is taken to if a file changed while it ran.
func (v *evaluation) changedProject(ctx context.Context, r *record) bool {
	tree := v.workTree()
	edited, chances := r.trace.Changes()
	if slices.ContainsFunc(edited, func(file string) bool { return !filepath.IsAbs(file) || !textfile.Escapes(file, tree) }) {
		return true
	}
	if v.agent() == "Explore" || v.agent() == "Plan" { // these only look, so what changes meanwhile is another's work
		chances = slices.DeleteFunc(chances, func(s judge.Span) bool { return s.Only == nil })
	}
	if len(chances) == 0 {
		return false
	}
	names, err := changedFiles(ctx, tree, chances[0].From)
	if err != nil || chances[0].From.IsZero() { // there is no telling
		return true
	}
	return slices.ContainsFunc(names, func(name string) bool {
		at := changeTime(filepath.Join(tree, name))
		return slices.ContainsFunc(chances, func(s judge.Span) bool { return s.Covers(name, at) })
	})
}

// changedFiles lists what differs from the last commit, and what has been committed since a time.
func changedFiles(ctx context.Context, dir string, since time.Time) (names []string, err error) {
	git := func(args ...string) ([]string, error) {
		cmd := exec.CommandContext(ctx, "git", append([]string{"-c", "core.fsmonitor=false", "--no-optional-locks"}, args...)...)
		cmd.Dir, cmd.Env = dir, append(os.Environ(), "GIT_CEILING_DIRECTORIES="+filepath.Dir(dir)) // not a repository of dotfiles above it
		out, err := cmd.Output()
		return strings.FieldsFunc(string(out), func(r rune) bool { return r == 0 }), err
	}
	lines, err := git("status", "--porcelain", "-z", "--untracked-files=all", "--no-renames")
	for _, line := range lines {
		names = append(names, line[len("?? "):])
	}
	committed, _ := git("log", "-z", "--format=", "--name-only", "--no-renames", "--since="+since.Format(time.RFC3339)) // there may be no commit yet
	return append(names, committed...), err
}

// changeTime is when a file changed. For one that is gone, its folder shows that.
func changeTime(path string) time.Time {
	for ; path != filepath.Dir(path); path = filepath.Dir(path) {
		if info, err := os.Lstat(path); err == nil {
			return info.ModTime()
		}
	}
	return time.Time{}
}
