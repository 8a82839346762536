package host

import (
	"os"
	"path/filepath"
)

// Repository returns the root of the git repository or worktree around dir, or dir if there is
// none. A repository at the home folder holds dotfiles, not a project, and does not count.
// It looks at the file system, so the hook calls it only once it has found work to do.
func Repository(dir string) string {
	home := Home()
	for at := dir; at != home; at = filepath.Dir(at) {
		if _, err := os.Lstat(filepath.Join(at, ".git")); err == nil {
			return at
		}
		if at == filepath.Dir(at) {
			break
		}
	}
	return dir
}
