// Package deputy carries the source of the hook's runtime, so that the deputy command can build a
// hook on a machine that has no checkout.
package deputy

import (
	"embed"
	"io/fs"
	"strings"
)

//go:embed go.mod go.sum cmd/deputy-hook/main.go hook
var source embed.FS

// Runtime returns the module that builds a hook, all but its generated folder, by slash path.
// Tests and their data are left out.
func Runtime() (map[string][]byte, error) {
	files := map[string][]byte{}
	err := fs.WalkDir(source, ".", func(path string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
		case entry.Name() == "testdata":
			return fs.SkipDir
		case !entry.IsDir() && !strings.HasSuffix(path, "_test.go"):
			files[path], err = source.ReadFile(path)
		}
		return err
	})
	return files, err
}
