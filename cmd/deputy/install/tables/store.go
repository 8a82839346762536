package tables

import (
	"bytes"
	"encoding/gob"
	"slices"

	"deputy/hook/table"
)

// store holds profiles so that equal ones, and equal catalogs and notes, exist once, whether they
// were compiled now or in an earlier run.
type store struct {
	Profiles pool[profile]
	Catalogs pool[table.Catalog]
	Notes    pool[table.Notes]
}

// profile has its large parts by number, because gob would copy what each pointer leads to.
type profile struct {
	Rest           table.Profile
	Catalog, Notes int
}

func (s *store) add(p table.Profile) int {
	stored := profile{Rest: p, Catalog: s.Catalogs.add(p.Catalog), Notes: s.Notes.add(p.Notes)}
	stored.Rest.Catalog, stored.Rest.Notes = nil, nil
	return s.Profiles.add(&stored)
}

func (s *store) get(i int) table.Profile {
	stored := s.Profiles.get(i)
	p := stored.Rest
	p.Catalog, p.Notes = s.Catalogs.get(stored.Catalog), s.Notes.get(stored.Notes)
	return p
}

// pool numbers distinct values. Nil is -1.
type pool[T profile | table.Catalog | table.Notes] struct {
	Values  []*T
	encoded [][]byte
}

func (p *pool[T]) add(value *T) int {
	if i := slices.Index(p.Values, value); i >= 0 || value == nil {
		return i
	}
	// Encodings are compared, not values: gob does not tell an empty slice from a nil one.
	var encoded bytes.Buffer
	if err := gob.NewEncoder(&encoded).Encode(value); err != nil {
		panic("tables hold only plain data, yet: " + err.Error())
	}
	if i := slices.IndexFunc(p.encoded, func(other []byte) bool { return bytes.Equal(other, encoded.Bytes()) }); i >= 0 {
		return i
	}
	p.Values, p.encoded = append(p.Values, value), append(p.encoded, encoded.Bytes())
	return len(p.Values) - 1
}

func (p *pool[T]) get(i int) *T {
	if i < 0 {
		return nil
	}
	return p.Values[i]
}
