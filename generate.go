package deputy

// The first line derives the lexicon's weights from its text. The second rewrites generated/ from
// the starter catalog, or from the one that DEPUTY_CATALOG names.

//go:generate go run ./compiler/model/derive compiler/model/lexicon.gob
//go:generate go run ./cmd/deputy generate -o generated --default-catalog sources/starter
