package compiler

import (
	"fmt"
	"path/filepath"
	"strings"

	"deputy/compiler/fields"
	"deputy/hook/index"
	"deputy/hook/table"
	"deputy/sources"
	"deputy/sources/diag"
)

// compileNotes indexes notes apart from specialists, so that neither shifts the other's weights.
func (c *Compiler) compileNotes(in *sources.Inputs) (*table.Notes, error) {
	var paths []table.Path
	var texts []fields.Text
	for _, note := range in.Notes {
		if path := in.Spell(note.Path); path != "" && diag.Printable(string(path)) == string(path) {
			name := strings.TrimSuffix(filepath.Base(note.Path), filepath.Ext(note.Path))
			paths = append(paths, path)
			texts = append(texts, fields.Text{Name: name, Description: note.Title, WhenToUse: note.Description, Body: note.Body})
		}
	}
	if len(paths) == 0 {
		return nil, nil
	}
	if len(paths) > index.MaxID {
		return nil, fmt.Errorf("there are %d notes, over the limit of %d", len(paths), index.MaxID)
	}
	documents := c.analyser.Analyse(texts)
	id := identify(documents, fmt.Sprintf("%q", paths))
	if c.notes[id] == nil {
		built, err := c.noteIndex(documents)
		if err != nil {
			return nil, err
		}
		c.notes[id] = &table.Notes{Paths: paths, Index: built}
	}
	return c.notes[id], nil
}
