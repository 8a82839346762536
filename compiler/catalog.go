package compiler

import (
	"fmt"
	"math"
	"strings"

	"deputy/compiler/bind"
	"deputy/compiler/fields"
	"deputy/compiler/mph"
	"deputy/compiler/owners"
	"deputy/hook/index"
	"deputy/hook/table"
	"deputy/hook/terms"
	"deputy/hook/token"
	"deputy/sources"
	"deputy/sources/diag"
	"deputy/sources/lexicon"
)

func (c *Compiler) catalog(in *sources.Inputs) (*table.Catalog, []diag.Problem, error) {
	if n := len(in.Catalog.Entries); n > index.MaxID {
		return nil, nil, fmt.Errorf("the catalog has %d entries, over the limit of %d", n, index.MaxID)
	}
	r := c.roster(in)
	shapes := withOwnShapes(c.shapes, in.Policy.Shapes)
	rows, err := r.rubric(in.Policy.Rows, shapes)
	if err != nil {
		return nil, nil, err
	}
	lessons := r.lessons(in.Policy)
	r.checkMentions(in.Policy.Mentions, shapes)

	id := identify(r.documents, fmt.Sprintf("%#v %#v %#v %#v", r.entries, rows, lessons, in.Policy.Shapes))
	if c.catalogs[id] == nil {
		out := &table.Catalog{Entries: r.entries, Rows: rows, Owners: owners.Find(r.candidates(in.Catalog.Entries))}
		if err := c.fill(out, r, c.binderFor(shapes, len(in.Policy.Shapes) > 0), lessons); err != nil {
			return nil, nil, err
		}
		c.catalogs[id] = out
	}
	return c.catalogs[id], r.problems, nil
}

func (c *Compiler) fill(out *table.Catalog, r *roster, binder *bind.Binder, lessons []lesson) (err error) {
	if out.Index, err = c.index(r.documents); err != nil {
		return err
	}
	if out.Forms, err = forms(r); err != nil {
		return err
	}
	if out.Names, err = c.names(r); err != nil {
		return err
	}
	if out.Bindings, err = bindings(binder, r); err != nil {
		return err
	}
	out.Threshold = c.threshold(out)
	if out.Examples, err = examples(lessons); err != nil {
		return err
	}
	out.Personal, err = c.personal(lessons)
	return err
}

func (c *Compiler) binderFor(shapes []lexicon.Shape, own bool) *bind.Binder {
	if own {
		return bind.New(Lexicon(), shapes, c.analyser.Stem)
	}
	if c.binder == nil {
		c.binder = bind.New(Lexicon(), shapes, c.analyser.Stem)
	}
	return c.binder
}

func bindings(binder *bind.Binder, r *roster) (table.Dict, error) {
	var entries []bind.Entry
	copies := make([]int, len(r.entries))
	for _, e := range r.entries {
		if e.Copy {
			copies[e.Original]++
		}
	}
	r.eachIndexed(func(id int, d *fields.Document) {
		entries = append(entries, bind.Entry{ID: id, Name: r.cores[id], Summary: d.Summary, Agent: r.entries[id].Kind == table.Agent, Copies: copies[id]})
	})
	packed := map[string]string{}
	for shape, fits := range binder.Bind(entries) {
		var postings []byte
		for _, fit := range fits {
			postings = index.AppendPosting(postings, fit.ID, int8(math.Round(fit.Value*math.MaxInt8)))
		}
		packed[shape] = string(postings)
	}
	return mph.FromMap(packed)
}

// forms lists the stems of the words that entries describe themselves in, where the lexicon does
// not know them. Rarer words are stemmed when they are typed, which keeps the table small.
func forms(r *roster) (table.Dict, error) {
	known := map[string]string{}
	r.eachIndexed(func(_ int, d *fields.Document) {
		for s := token.Scan(d.Summary); s.Next(); {
			if word := s.Word(); known[word] == "" && token.Costly(word) && index.Get(&Lexicon().Forms, word) == "" {
				word = strings.Clone(word)
				known[word] = terms.PackForm(word, token.Stem(word))
			}
		}
	})
	return mph.FromMap(known)
}
