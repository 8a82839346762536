package gen

import (
	"bytes"
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"

	"github.com/bmatcuk/doublestar/v4"
)

// Read returns the generated files in dir, with Unix line endings whatever a checkout made of
// them. Other files are not its business.
func Read(dir string) (Files, error) {
	if dir == "" {
		return nil, errors.New("the folder's name is empty")
	}
	paths, err := doublestar.Glob(os.DirFS(dir), "{tables.go,"+ManifestFile+",*/table.go}", doublestar.WithFilesOnly())
	if err != nil {
		return nil, err
	}
	files := Files{}
	for _, path := range paths {
		content, err := os.ReadFile(filepath.Join(dir, path))
		if err != nil {
			return nil, err
		}
		if bytes.Contains(content[:min(len(content), 200)], []byte(Marker)) {
			files[path] = bytes.ReplaceAll(content, []byte("\r\n"), []byte("\n"))
		}
	}
	return files, nil
}

// Write makes dir hold files. It replaces and removes only what was generated before.
func Write(dir string, files Files) error {
	old, err := Read(dir)
	if err != nil {
		return err
	}
	for path := range files {
		if _, err := os.Lstat(filepath.Join(dir, path)); err == nil && old[path] == nil {
			return fmt.Errorf("%s was not written by deputy; move it, or choose another folder", filepath.Join(dir, path))
		}
	}
	for _, path := range Differing(old, files) {
		if err := replace(filepath.Join(dir, path), files[path]); err != nil {
			return err
		}
	}
	return nil
}

// replace writes content under a temporary name and renames it into place. Nil content removes
// the file, and its folder if that is left empty.
func replace(path string, content []byte) error {
	if content == nil {
		err := os.Remove(path)
		_ = os.Remove(filepath.Dir(path))
		return err
	}
	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		return err
	}
	if err := os.WriteFile(path+".tmp", content, 0o644); err != nil {
		return err
	}
	return os.Rename(path+".tmp", path)
}

// Differing returns the sorted paths at which two sets of files differ.
func Differing(a, b Files) []string {
	all := maps.Clone(a)
	maps.Copy(all, b)
	return slices.DeleteFunc(slices.Sorted(maps.Keys(all)), func(path string) bool { return bytes.Equal(a[path], b[path]) })
}
