package textfile

import (
	"bytes"
	"context"
	"errors"
	"os"
	"os/exec"
	"path/filepath"
)

// Committable reports whether the path's Destination is in a git work tree that tracks it or does
// not ignore it. Where git is missing or will not answer, any place below a ".git" counts.
func Committable(ctx context.Context, path string) bool {
	const notIgnored = 1 // which is also said of a tracked file that a pattern matches
	path = Destination(path)
	git := exec.CommandContext(ctx, "git", "check-ignore", "-q", path)
	git.Dir, git.Env = nearestWith(path, "."), append(os.Environ(), "LC_ALL=C")
	said, err := git.CombinedOutput()
	if exit, ok := errors.AsType[*exec.ExitError](err); ok && exit.ExitCode() == notIgnored {
		return true
	}
	return err != nil && !bytes.Contains(said, []byte("not a git repository")) && nearestWith(path, ".git") != ""
}

// Destination returns the absolute place that writing to path would reach. The path need not
// exist, and unlike Real it follows a last link whose target does not exist yet.
func Destination(path string) string {
	const mostLinks = 40
	if abs, err := filepath.Abs(path); err == nil {
		path = abs
	}
	for range mostLinks {
		path = Real(path)
		target, err := os.Readlink(path)
		if err != nil {
			break
		}
		if !filepath.IsAbs(target) {
			target = filepath.Join(filepath.Dir(path), target)
		}
		path = target
	}
	return path
}

// nearestWith returns the nearest folder above path that has an entry of that name, or "".
func nearestWith(path, name string) string {
	for dir := filepath.Dir(path); dir != path; path, dir = dir, filepath.Dir(dir) {
		if _, err := os.Stat(filepath.Join(dir, name)); err == nil {
			return dir
		}
	}
	return ""
}
