package textfile

import (
	"path/filepath"

	"deputy/hook/host"
)

// Escapes reports whether the clean path lies outside root, as written or through a symbolic link.
func Escapes(path, root string) bool {
	return !host.Within(Real(path), Real(root))
}

// Real follows the symbolic links in as much of the clean path as exists.
func Real(path string) string {
	if resolved, err := filepath.EvalSymlinks(path); err == nil {
		return resolved
	}
	if parent := filepath.Dir(path); parent != path {
		return filepath.Join(Real(parent), filepath.Base(path))
	}
	return path
}
