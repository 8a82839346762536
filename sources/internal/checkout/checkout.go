// Package checkout relates a linked git worktree to the checkout that it belongs to.
package checkout

import (
	"path/filepath"
	"strings"

	"deputy/hook/host"
	"deputy/sources/textfile"
)

// Main returns the root of the repository around dir, and for a linked worktree the root of the
// checkout that it says it belongs to.
func Main(dir string) string {
	main, _ := follow(host.Repository(dir))
	return main
}

// Confirmed returns the main checkout of the worktree at root if that checkout lists the worktree,
// and root otherwise. Any downloaded folder can claim to be a worktree.
func Confirmed(root string) string {
	main, gitDir := follow(root)
	if main != root && textfile.Real(pointer(filepath.Join(gitDir, "gitdir"))) == textfile.Real(filepath.Join(root, ".git")) {
		return main
	}
	return root
}

func follow(root string) (main, gitDir string) {
	gitDir = pointer(filepath.Join(root, ".git"))
	if main, _, linked := strings.Cut(filepath.ToSlash(gitDir), "/.git/worktrees/"); linked {
		return filepath.FromSlash(main), gitDir
	}
	return root, ""
}

// pointer returns the path that one of git's one-line files holds, or "".
func pointer(file string) string {
	text, _ := textfile.Read(file) // outside worktrees, .git is a folder
	path := strings.TrimPrefix(strings.TrimSpace(text), "gitdir: ")
	if path == "" || filepath.IsAbs(path) {
		return path
	}
	return filepath.Join(filepath.Dir(file), path)
}
