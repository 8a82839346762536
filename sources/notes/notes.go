// Package notes finds and reads the Markdown notes that may answer a prompt before a worker does.
package notes

import (
	"cmp"
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"deputy/sources/diag"
	"deputy/sources/front"
	"deputy/sources/textfile"
)

// MaxNotes is the most notes that one project may have, the user's included.
const MaxNotes = 20_000

// Note is one Markdown file.
type Note struct {
	Path        string // absolute
	Title       string // from the frontmatter, else the first heading, else the file's name
	Description string // from the frontmatter; may be ""
	Body        string
}

// Source is where notes lie.
type Source struct {
	Glob    string // absolute and slash-separated; a folder stands for all the Markdown below it
	Confine string // if not "", a folder that no symbolic link may lead out of
}

// Found is the result of one search.
type Found struct {
	Notes     []Note         // sorted by path
	Escaped   []string       // links that were not followed because of Source.Confine
	Skipped   []diag.Problem // files and folders that cannot be read
	Consulted []string
	Watch     []string // the folders in which the globs start, and what links lead to
}

// Finder runs searches that read each note only once. The zero value is ready.
type Finder struct{ notes textfile.Memo[Note] }

// Find reads the notes of all sources. A file that several match counts once.
func (f *Finder) Find(sources ...Source) (*Found, error) {
	s := search{files: map[string]string{}}
	for _, source := range sources {
		if err := s.glob(source); err != nil {
			return nil, err
		}
	}
	if len(s.files) > MaxNotes {
		return nil, fmt.Errorf("%d notes are more than the limit of %d: narrow the globs under \"notes\" in deputy.md", len(s.files), MaxNotes)
	}
	paths := slices.Sorted(maps.Values(s.files))
	s.Consulted = append(s.Consulted, paths...)

	notes, failures := make([]Note, len(paths)), make([]error, len(paths))
	textfile.Parallel(len(paths), func(i int) { notes[i], failures[i] = f.notes.Get(paths[i], read) })
	for i, note := range notes {
		if failures[i] != nil {
			s.Skipped = append(s.Skipped, textfile.Problem(paths[i], failures[i]))
		} else if note.Description != "" || strings.TrimSpace(note.Body) != "" {
			s.Notes = append(s.Notes, note)
		}
	}
	return &s.Found, nil
}

func read(path string) (Note, error) {
	text, err := textfile.Read(path)
	if err != nil {
		return Note{}, err
	}
	doc := front.Parse(text)
	name := strings.TrimSuffix(filepath.Base(path), filepath.Ext(path))
	return Note{
		Path: path, Description: doc.Description, Body: doc.Body,
		Title: cmp.Or(doc.Fields.Text("title"), heading(doc.Body), doc.Fields.Text("name"), strings.NewReplacer("-", " ", "_", " ").Replace(name)),
	}, nil
}

// heading returns the heading with which a body opens, if it does.
func heading(body string) string {
	first, rest, _ := strings.Cut(strings.TrimSpace(body), "\n")
	if title := strings.TrimLeft(first, "#"); title != first && strings.HasPrefix(title, " ") {
		return strings.TrimSpace(title)
	}
	if strings.HasPrefix(rest, "===") {
		return strings.TrimSpace(first)
	}
	return ""
}
