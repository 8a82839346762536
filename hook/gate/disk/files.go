package disk

import (
	"errors"
	"io/fs"
	"path"
	"path/filepath"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"deputy/hook/shell"
	"deputy/hook/shell/partial"
)

const maxEntries = 20_000

// ErrTooMany reports a call whose globs and folders hold too much to look through.
var ErrTooMany = errors.New("its globs and folders are over the limit of 20,000 files")

// Search lists the files that the writes of one call touch.
type Search struct {
	Resolver
	Enter func(dir string) bool  // whether a folder may hold anything of interest
	Visit func(file string) bool // takes each file's real path; false ends the search

	entries int
	stopped bool
}

// Files visits the files of one write. It reports whether the search may go on.
func (s *Search) Files(w shell.Write) (bool, error) {
	switch w.Op {
	case shell.Chmod:
	case shell.Remove:
		s.remove(w.Path)
	case shell.Copy, shell.Link:
		s.copy(w)
	case shell.Touch:
		if !Exists(w.Path) && !partial.Wild(w.Path) {
			s.visit(s.Real(w.Path))
		}
	case shell.Change, shell.Replace:
		s.change(w.Path)
	}
	if s.entries > maxEntries {
		return false, ErrTooMany
	}
	return !s.stopped, nil
}

func (s *Search) visit(file string) {
	if file != "" && !s.stopped {
		s.stopped = !s.Visit(file)
	}
}

func (s *Search) change(name string) {
	found := func(match string) { s.visit(s.Real(match)) }
	if strings.Contains(name, partial.Deep) {
		found = s.visit // find and grep -r do not follow the links that they meet
	}
	// A glob that matches nothing is judged by its spelling: it may stand for new names.
	if !s.matches(name, s.Enter, found) {
		s.visit(s.Real(partial.Literal(name)))
	}
}

func (s *Search) remove(name string) {
	all := func(name string) {
		if name = s.Entry(name); !isFolder(name) {
			delete(s.made, name)
			s.visit(name)
			return
		}
		s.tree(name, s.Enter, s.visit)
	}
	literal := partial.Literal(name)
	if !s.matches(name, s.Enter, all) && (!partial.Wild(name) || Exists(literal) || !Exists(fixedPart(name))) {
		all(literal)
	}
}

func (s *Search) copy(w shell.Write) {
	to := s.Real(partial.Literal(w.Path))
	if w.Op == shell.Link && !isFolder(to) {
		to = s.Entry(partial.Literal(w.Path))
	}
	into := strings.HasSuffix(w.Path, "/") || isFolder(to)
	if into && !s.Enter(to) {
		return
	}
	one := func(from string) {
		target := to
		if into {
			target = s.Real(to + "/" + path.Base(from))
		}
		s.copyOne(from, target, w.Op)
	}
	if into && s.matches(w.From, func(string) bool { return true }, one) {
		return
	}
	if into && path.Base(w.From) == partial.Star && !Exists(fixedPart(w.From)) {
		w.From = path.Dir(w.From) + "/."
	}
	one(partial.Literal(w.From))
	if w.Op == shell.Link && !into {
		s.link(to, partial.Literal(w.From))
	}
}

func (s *Search) copyOne(from, to string, op shell.Op) {
	source := s.Real(from)
	switch {
	case op == shell.Copy && isFolder(source):
		landing := func(name string) string { return to + strings.TrimPrefix(name, source) }
		s.tree(source, func(dir string) bool { return s.Enter(landing(dir)) }, func(file string) { s.visit(landing(file)) })
	case !isFolder(to):
		s.visit(to)
	case op == shell.Copy && partial.Known(from) && !Exists(source):
		// The command makes the folder that it copies, so the one that it lands on has to speak for it.
		s.tree(to, s.Enter, s.visit)
	}
}

func (s *Search) tree(dir string, enter func(string) bool, visit func(string)) {
	s.walk(dir, func(name string, folder bool) bool {
		if !folder {
			visit(name)
		}
		return folder && enter(name)
	})
}

// matches calls found with all that a glob matches, and reports whether there was anything.
func (s *Search) matches(glob string, enter func(string) bool, found func(string)) (matched bool) {
	if !partial.Wild(glob) || !partial.Known(glob) {
		return false
	}
	fixed := fixedPart(glob)
	dir, rest := s.Real(fixed), path.Clean(glob[len(fixed):])
	pattern, depth, deep := partial.Pattern(rest), strings.Count(rest, "/"), strings.Contains(rest, partial.Deep)
	s.walk(dir, func(name string, folder bool) bool {
		relative := strings.TrimPrefix(name[len(dir):], "/")
		hidden := !deep && strings.HasPrefix(relative, ".") && !strings.HasPrefix(rest, ".")
		if relative != "" && !hidden && doublestar.MatchUnvalidated(pattern, relative) {
			matched = true
			found(name)
		}
		return folder && (relative == "" || deep || strings.Count(relative, "/") < depth) && enter(name)
	})
	return matched
}

// fixedPart returns the folders of a glob that come before its first wildcard.
func fixedPart(glob string) string {
	return glob[:strings.LastIndexByte(glob[:strings.IndexAny(glob, partial.Star+partial.One+partial.Class)], '/')+1]
}

// walk calls each for a folder and what is in it, going into the folders for which each says so.
func (s *Search) walk(dir string, each func(name string, folder bool) bool) {
	_ = filepath.WalkDir(dir, func(name string, entry fs.DirEntry, err error) error { // what cannot be read is left out
		switch s.entries++; {
		case s.stopped || s.entries > maxEntries:
			return fs.SkipAll
		case err == nil && !each(filepath.ToSlash(name), entry.IsDir()) && entry.IsDir():
			return fs.SkipDir
		}
		return nil
	})
}
