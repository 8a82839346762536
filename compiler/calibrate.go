package compiler

import (
	"math"
	"slices"

	"deputy/compiler/fields"
	"deputy/compiler/model"
	"deputy/hook/router"
	"deputy/hook/table"
	"deputy/hook/terms"
	"deputy/hook/tune"
	"deputy/sources/lexicon"
)

// sampleSize is about how many turns an index is calibrated on.
const sampleSize = 2000

// sample reads an even spread of texts.
func sample(texts []string) [][]terms.Term {
	var turns [][]terms.Term
	for i := 0; i < len(texts); i += len(texts)/sampleSize + 1 {
		reader := terms.Reader{Forms: [2]*table.Dict{&Lexicon().Forms}}
		turns = append(turns, reader.Read(texts[i]))
	}
	return turns
}

// index weighs documents and measures how much evidence ordinary turns find in them by chance.
// A handful of documents may share no word with any turn, hence the floor.
func (c *Compiler) index(documents []*fields.Document) (table.Index, error) {
	talk := c.talk()
	dict, err := c.analyser.Weigh(documents, fields.Specialists(model.Builtin().Usage.Ordinary)).Pack()
	if err != nil || len(documents) == 0 {
		return table.Index{}, err
	}
	scores := make([]int32, len(documents))
	chance := make([]float64, len(talk))
	for i, turn := range talk {
		chance[i] = router.Evidence(&dict, turn, scores)
	}
	slices.Sort(chance)
	noise := max(tune.P("noiseFloor", 12), chance[int(tune.P("quantile", 0.95)*float64(len(chance)))])
	return table.Index{Terms: dict, Noise: math.Round(noise*16) / 16}, nil
}

// threshold measures how confident the router gets on ordinary turns with this catalog. The more
// entries there are, the more of those turns fit one by chance.
func (c *Compiler) threshold(catalog *table.Catalog) float64 {
	r := router.New(Lexicon(), &table.Profile{Catalog: catalog})
	turns := c.talk()
	confidences := make([]float64, len(turns))
	for i, turn := range turns {
		if confidence, fits := r.Confidence(turn); fits {
			confidences[i] = confidence
		}
	}
	slices.Sort(confidences)
	highest, sum := confidences[len(turns)*95/100:], 0.0
	for _, confidence := range highest {
		sum += max(confidence, 0)
	}
	return math.Round(tune.P("calW", 0.5)*sum/float64(len(highest))*16) / 16
}

// noteIndex weighs notes and sets the score that one must reach. Every kind of prompt is unrelated
// to a note until it shares rare words with it, so here requests for specialists count as noise too.
func (c *Compiler) noteIndex(documents []*fields.Document) (table.Index, error) {
	dict, err := c.analyser.Weigh(documents, fields.Notes(model.Builtin().Usage.Rarity)).Pack()
	if err != nil {
		return table.Index{}, err
	}
	r := router.New(Lexicon(), &table.Profile{Catalog: &table.Catalog{}})
	var chance []float64
	for _, turn := range sample(slices.Concat(lexicon.Requests(), says(c.shapes))) {
		chance = append(chance, slices.Max(r.NoteScores(&dict, len(documents), turn)))
	}
	slices.Sort(chance)
	noise := max(tune.P("noteFloor", 14), chance[int(tune.P("noteQ", 0.98)*float64(len(chance)))])
	return table.Index{Terms: dict, Noise: math.Round(noise*16) / 16}, nil
}

func says(shapes []lexicon.Shape) []string {
	var all []string
	for _, s := range shapes {
		all = append(all, s.Says...)
	}
	return all
}
