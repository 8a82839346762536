package catalog

import (
	"cmp"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"deputy/hook/table"
	"deputy/sources/diag"
	"deputy/sources/textfile"
)

// search is one discovery. It first lists candidates in order of precedence, then reads them in
// parallel, then gives each name to the first candidate that claims it.
type search struct {
	*Finder
	Catalog
	settings   settings
	candidates []candidate
	walked     []string // the folders of agents and commands
}

// candidate is a file that may define an entry.
type candidate struct {
	origin
	kind      table.Kind
	path      string
	realPath  string // the same for two ways to one file
	name      string // what its place on disk calls it, without the prefix
	selfName  bool   // a name in its frontmatter wins over that
	described bool   // its manifest gives it a description
	file      *definition
	err       error
}

// origin is what the candidates of one folder share.
type origin struct {
	scope  string
	plugin string
	bounds string // the real folder inside which a plugin's links are followed
	prefix string // of their names, ending in a colon
}

func (o origin) below(folder string) origin {
	o.prefix += folder + ":"
	return o
}

func newSearch(f *Finder) *search { return &search{Finder: f, settings: newSettings()} }

func (s *search) consult(path string) { s.Consulted = append(s.Consulted, path) }

func (s *search) watch(path string) { s.Watch = append(s.Watch, path) }

func (s *search) skip(path, cause, fix string) {
	s.Skipped = append(s.Skipped, diag.Problem{Path: path, Cause: cause, Fix: fix})
}

func (s *search) add(c candidate) {
	s.consult(c.path)
	c.realPath = cmp.Or(c.realPath, c.path)
	s.candidates = append(s.candidates, c)
}

func (s *search) full() bool { return len(s.candidates) > MaxFiles || len(s.walked) > maxFolders }

func (s *search) finish() (*Catalog, error) {
	if len(s.walked) > maxFolders {
		return nil, fmt.Errorf("more than the limit of %d folders of agents and commands, reached at %s", maxFolders, diag.Printable(s.walked[maxFolders]))
	}
	if len(s.candidates) > MaxFiles {
		last := s.candidates[len(s.candidates)-1].path
		return nil, fmt.Errorf("more than the limit of %d agent, skill and command files, reached at %s", MaxFiles, diag.Printable(filepath.Dir(last)))
	}
	s.readCandidates()
	s.claimNames()
	found := s.Catalog
	for _, rule := range s.settings.denials {
		if !strings.HasPrefix(rule.Str, "Skill") {
			found.Denied = append(found.Denied, rule.Str)
		}
	}
	slices.SortFunc(found.Entries, func(a, b Entry) int { return cmp.Or(strings.Compare(a.Name, b.Name), cmp.Compare(a.Kind, b.Kind)) })
	found.Notices = sortedProblems(found.Notices)
	found.Skipped = sortedProblems(append(found.Skipped, found.Notices...))
	found.Recovered = sortedProblems(found.Recovered)
	slices.Sort(found.Consulted)
	slices.Sort(found.Watch)
	found.Consulted, found.Watch = slices.Compact(found.Consulted), slices.Compact(found.Watch)
	return &found, nil
}

func (s *search) readCandidates() {
	textfile.Parallel(len(s.candidates), func(i int) {
		if c := &s.candidates[i]; c.file == nil {
			c.file, c.err = s.definitions.Get(c.path, loadDefinition)
			if c.kind == table.Skill {
				c.realPath, _ = s.linkTargets.Get(c.realPath, linkTarget)
			}
		}
	})
}

// claimNames turns candidates into entries. Skills and commands share one set of names, and a
// file that is reached in two ways counts once.
func (s *search) claimNames() {
	type claim struct {
		agent       bool
		plugin, key string
	}
	owners, loaded := map[claim]string{}, map[claim]string{}
	for _, c := range s.candidates {
		if c.kind == table.Skill && filepath.Base(c.realPath) != skillFile {
			s.watch(c.realPath)
		}
		entry, problem := c.entry()
		if problem == nil {
			problem = s.settings.hides(c, entry.Name)
		}
		name, file := claim{c.kind == table.Agent, "", entry.Name}, claim{c.kind == table.Agent, c.plugin, c.realPath}
		switch {
		case loaded[file] == c.path:
		case loaded[file] != "":
			s.skip(c.path, "the same file as "+loaded[file], "")
		case problem != nil:
			s.Skipped = append(s.Skipped, *problem)
		case owners[name] != "":
			s.skip(c.path, fmt.Sprintf("the name %q is taken by %s", entry.Name, owners[name]), "rename one of them")
		default:
			owners[name] = c.path
			s.Entries = append(s.Entries, entry)
			if fault := c.file.Fault; fault != nil {
				s.Recovered = append(s.Recovered, c.at(*fault))
			}
		}
		loaded[file] = cmp.Or(loaded[file], c.path)
	}
}

func sortedProblems(problems []diag.Problem) []diag.Problem {
	slices.SortFunc(problems, func(a, b diag.Problem) int {
		return cmp.Or(strings.Compare(a.Path, b.Path), cmp.Compare(a.Line, b.Line), strings.Compare(a.Cause, b.Cause))
	})
	return slices.Compact(problems)
}
