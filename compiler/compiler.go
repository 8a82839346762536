// Package compiler turns what package sources has read into the tables that a hook answers from.
package compiler

import (
	"crypto/sha256"
	"fmt"
	"sync"

	"deputy/compiler/bind"
	"deputy/compiler/fields"
	"deputy/compiler/model"
	"deputy/hook/table"
	"deputy/hook/terms"
	"deputy/sources"
	"deputy/sources/diag"
	"deputy/sources/lexicon"
)

// Compiler compiles one profile after another, and does shared work once.
type Compiler struct {
	analyser *fields.Analyser
	talk     func() [][]terms.Term // a sample of ordinary turns
	shapes   []lexicon.Shape
	binder   *bind.Binder // for the built-in shapes alone
	catalogs map[[sha256.Size]byte]*table.Catalog
	notes    map[[sha256.Size]byte]*table.Notes
}

// New returns a Compiler.
func New() *Compiler {
	c := &Compiler{
		analyser: fields.NewAnalyser(newReader().Stem), talk: sync.OnceValue(func() [][]terms.Term { return sample(lexicon.Ordinary()) }), shapes: lexicon.Shapes(),
		catalogs: map[[sha256.Size]byte]*table.Catalog{}, notes: map[[sha256.Size]byte]*table.Notes{},
	}
	go c.talk() // it does not depend on the catalog, so it can be ready when it is needed
	return c
}

// Lexicon returns the built-in model of task shapes, which every profile shares.
func Lexicon() *table.Lexicon { return &model.Builtin().Lexicon }

func newReader() *terms.Reader { return &terms.Reader{Forms: [2]*table.Dict{&Lexicon().Forms}} }

// Profile compiles what applies in one project. Equal catalogs come back as the same pointer.
// The problems are names that match nothing: each is skipped, and the rest still works.
func (c *Compiler) Profile(in *sources.Inputs) (table.Profile, []diag.Problem, error) {
	catalog, problems, err := c.catalog(in)
	if err != nil {
		return table.Profile{}, nil, err
	}
	notes, err := c.compileNotes(in)
	return table.Profile{Catalog: catalog, Notes: notes, Policy: in.Policy.Table, Languages: c.languages(in.Languages), Denied: in.Catalog.Denied}, problems, err
}

// Set compiles the tables of a hook that has one profile for every folder.
func Set(in *sources.Inputs) (*table.Set, []diag.Problem, error) {
	profile, problems, err := New().Profile(in)
	return &table.Set{Lexicon: Lexicon(), Profiles: []table.Profile{profile}}, problems, err
}

// identify names a table by what it is made from. The analyser returns one pointer for one text,
// so the documents' addresses stand for their content.
func identify(documents []*fields.Document, rest string) [sha256.Size]byte {
	text := []byte(rest)
	for _, d := range documents {
		text = fmt.Appendf(text, "%p", d)
	}
	return sha256.Sum256(text)
}
