package table

// Dict maps keys to values through a minimal perfect hash. Package index reads it and spells out
// its format.
type Dict struct {
	Seeds   string
	Offsets string
	Records string
}

// Index maps words and two-word phrases to weighted documents.
type Index struct {
	Terms Dict
	// Noise is the evidence that an ordinary turn rarely exceeds here. Evidence is measured in this
	// unit, so that a large index hints no more readily than a small one.
	Noise float64
}

// Catalog is the compiled form of the specialists and the rubric.
type Catalog struct {
	Entries   []Entry
	Index     Index
	Threshold float64 // the confidence above which the router speaks, calibrated on ordinary turns
	Forms     Dict    // word -> stem, for the entries' words that the lexicon lacks
	Names     Dict    // what a person would call an entry -> the entry
	Bindings  Dict    // shape name -> the entries that fit it
	Rows      []Row   // the rubric rows that have a vehicle installed
	Owners    []Owner // who takes which kind of source file
	Personal  *Model  // the user's own shapes and examples; nil without any
	Examples  Dict    // the key of an example's prompt -> its class in Personal
}

// Row is one row of the rubric.
type Row struct {
	Shape  string
	Steps  [][]int // entries: one step after another, each in order of preference
	Reason string
	Tier   string
}

// Model is a linear classifier. Each term has a posting for the classes that it speaks for or
// against; the first two classes are [Ordinary] and [Work].
type Model struct {
	Terms   Dict
	Classes []string
	Bias    []int32
}

// The classes that every Model starts with.
const (
	Ordinary   = iota // competes with the shapes
	Work              // stands apart: is specialist work being asked for?
	FirstShape        // the index of the first shape
)

// Lexicon is the built-in model of task shapes. It does not depend on the catalog.
type Lexicon struct {
	Model Model
	Doubt []int32 // for each class, how often ordinary turns resemble it: a logarithm, in the units of a weight
	Forms Dict    // word -> stem, so that known words are never stemmed at run time
}

// The names of a personal model's classes that are not shapes. Its Ordinary class stands for all
// that the user gave no example of.
const (
	SilenceClass = "(ordinary turn)"
	EntryClass   = "@" // followed by an entry's name
)

// Notes is the index of a profile's notes.
type Notes struct {
	Paths []Path
	Index Index
}

// LanguageKey starts the keys under which Catalog.Names lists the entries named after a language.
// The language's term follows it.
const LanguageKey = "language "
