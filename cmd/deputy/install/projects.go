package install

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/natefinch/atomic"

	"deputy/hook/host"
	"deputy/sources/catalog"
	"deputy/sources/textfile"
)

// Limits on the projects that are compiled in.
const (
	keepProjects = 30 * 24 * time.Hour
	maxProjects  = 200 // the most recently used
)

// mark notes that the client is in use in dir, and so in its repository, under both names if a
// link leads there. It takes no lock, so it never waits for a rebuild.
func (in *Installation) mark(dir string) error {
	dir, err := catalog.Project(in.ConfigDir, dir)
	if err != nil || dir == "" {
		return err
	}
	resolved := textfile.Real(dir)
	for _, dir := range []string{dir, host.Repository(dir), resolved, host.Repository(resolved)} {
		path, now := filepath.Join(in.path("projects"), nameFor(dir)), time.Now()
		if os.Chtimes(path, now, now) == nil {
			continue
		}
		_ = os.Mkdir(filepath.Dir(path), 0o700) // if it is still missing, the write says so
		if err := atomic.WriteFile(path, strings.NewReader(dir)); err != nil {
			return err
		}
	}
	return nil
}

// projects returns the folders to compile in, sorted, and forgets those that are gone or unused.
func (in *Installation) projects() []string {
	type project struct {
		dir  string
		used time.Time
	}
	var found []project
	marks, _ := os.ReadDir(in.path("projects")) // no folder, no projects
	for _, mark := range marks {
		path := filepath.Join(in.path("projects"), mark.Name())
		dir, _ := os.ReadFile(path)
		info, err := mark.Info()
		if err != nil {
			continue
		}
		whole, age := mark.Name() == nameFor(string(dir)), time.Since(info.ModTime())
		if whole && age <= keepProjects && exists(string(dir)) {
			found = append(found, project{string(dir), info.ModTime()})
		} else if whole || age > time.Minute { // a younger one is still being written
			_ = os.Remove(path) // left out either way
		}
	}
	slices.SortFunc(found, func(a, b project) int { return b.used.Compare(a.used) })
	var dirs []string
	for _, p := range found[:min(len(found), maxProjects)] {
		dirs = append(dirs, p.dir)
	}
	slices.Sort(dirs)
	return dirs
}
