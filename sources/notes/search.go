package notes

import (
	"fmt"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"deputy/hook/host"
	"deputy/sources/diag"
	"deputy/sources/textfile"
)

// maxFolders bounds the walk of a glob that was written too wide.
const maxFolders = 20_000

// search gathers the files of several sources.
type search struct {
	Found
	files map[string]string // from the real path to the first way it was reached
}

// walk is the search of one source. It is written out, rather than left to a glob library, because
// it must record each folder it lists and judge each link before following it.
type walk struct {
	*search
	Source
	pattern string
	depth   int // the most folders that a match lies below the start; -1 for any
	visited map[string]bool
}

func (s *search) glob(source Source) error {
	base, pattern := doublestar.SplitPattern(source.Glob)
	base = filepath.FromSlash(base)
	w := walk{search: s, Source: source, pattern: pattern, depth: strings.Count(pattern, "/"), visited: map[string]bool{}}
	literal := !strings.ContainsAny(pattern, `*?[{\`)
	if literal {
		base, w.pattern = filepath.Join(base, pattern), "**"
	}
	if strings.Contains(w.pattern, "**") {
		w.depth = -1
	}
	s.Watch, s.Consulted = append(s.Watch, base), append(s.Consulted, base)
	if info, err := os.Stat(base); err != nil || !w.allows(base) {
		return nil
	} else if info.IsDir() {
		w.folder(base, textfile.Real(base), "")
	} else if literal {
		w.add(base, textfile.Real(base))
	}
	if len(w.visited) > maxFolders {
		return diag.Problem{Path: source.Glob, Cause: fmt.Sprintf("the notes span more than the limit of %d folders", maxFolders), Fix: "narrow the glob"}
	}
	return nil
}

func (w walk) allows(path string) bool {
	escapes := w.Confine != "" && textfile.Escapes(path, w.Confine)
	if escapes {
		w.Escaped = append(w.Escaped, path)
	}
	return !escapes
}

func (w walk) folder(dir, realDir, relative string) {
	if w.visited[realDir] || len(w.visited) > maxFolders {
		return
	}
	w.visited[realDir] = true
	w.Consulted = append(w.Consulted, dir)
	entries, err := os.ReadDir(dir)
	if err != nil {
		w.Skipped = append(w.Skipped, textfile.Problem(dir, err))
	}
	for _, entry := range entries {
		w.item(filepath.Join(dir, entry.Name()), filepath.Join(realDir, entry.Name()), path.Join(relative, entry.Name()), entry)
	}
}

func (w walk) item(file, realFile, relative string, entry os.DirEntry) {
	isDir, isLink := entry.IsDir(), entry.Type()&os.ModeSymlink != 0
	if isLink {
		info, err := os.Stat(file)
		isDir = err == nil && info.IsDir()
	}
	if isDir && !w.enters(relative) || !isDir && !w.matches(relative) {
		return
	}
	if isLink {
		w.Consulted = append(w.Consulted, file)
		if realFile = textfile.Real(file); !w.allows(file) || host.Within(textfile.Real(filepath.Dir(file)), realFile) {
			return
		}
		w.Watch = append(w.Watch, realFile)
	}
	if isDir {
		w.folder(file, realFile, relative)
	} else {
		w.add(file, realFile)
	}
}

// enters reports whether a folder may hold a match. Wildcards skip hidden and installed folders.
func (w walk) enters(relative string) bool {
	name, level := path.Base(relative), strings.Count(relative, "/")
	if w.depth >= 0 && level >= w.depth {
		return false
	}
	if name[0] == '.' || name == "node_modules" || name == "vendor" {
		return strings.Contains(w.pattern, name)
	}
	return true
}

func (w walk) matches(relative string) bool {
	extension := strings.ToLower(path.Ext(relative))
	isText := slices.Contains([]string{".md", ".markdown", ".mdx"}, extension) || extension != "" && strings.Contains(w.pattern, extension)
	return isText && path.Base(relative)[0] != '.' &&
		doublestar.MatchUnvalidated(w.pattern, strings.TrimSuffix(relative, path.Ext(relative))+extension)
}

func (s *search) add(file, realFile string) {
	if _, ok := s.files[realFile]; !ok {
		s.files[realFile] = file
	}
}
