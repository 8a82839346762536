package table

// Catalog is the compiled form of the specialists and the rubric.
type Catalog struct {
	Entries []Entry
}

// Lexicon is a linear model over task shapes.
type Lexicon struct{}

// Notes is the index of a profile's notes.
type Notes struct{}
