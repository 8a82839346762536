package compiler

import (
	"math"
	"slices"

	"deputy/compiler/fields"
	"deputy/compiler/model"
	"deputy/hook/router"
	"deputy/hook/shape"
	"deputy/hook/table"
	"deputy/hook/terms"
	"deputy/sources/lexicon"
)

// sampleSize is about how many turns an index is calibrated on.
const sampleSize = 2000

// A handful of documents may share no word with any turn, so noise has a floor.
const (
	leastNoise     = 12
	leastNoteNoise = 14
)

// The lexicon has seen its own ordinary turns, so people's are harder. This line maps the mean
// confidence on the hardest twentieth of its own to the threshold that about 2% of people's pass.
const (
	baseThreshold  = 5.55
	thresholdSlope = 0.5
)

// rounded keeps the last bits of a float, which differ between processors, out of generated source.
func rounded(x float64) float64 { return math.Round(x*16) / 16 }

// sample reads an even spread of texts.
func sample(texts []string) [][]terms.Term {
	var turns [][]terms.Term
	for i := 0; i < len(texts); i += len(texts)/sampleSize + 1 {
		turns = append(turns, newReader().Read(texts[i]))
	}
	return turns
}

// index weighs documents and measures how much evidence ordinary turns find in them by chance.
func (c *Compiler) index(documents []*fields.Document) (table.Index, error) {
	talk := c.talk()
	dict, err := c.analyser.Weigh(documents, fields.Specialists(model.Builtin().Usage.Ordinary)).Pack(model.Builtin().Usage.Uses)
	if err != nil || len(documents) == 0 {
		return table.Index{}, err
	}
	scores := make([]int32, len(documents))
	chance := make([]float64, len(talk))
	for i, turn := range talk {
		chance[i] = router.Share(&dict, turn, scores).Best
	}
	slices.Sort(chance)
	noise := max(leastNoise, chance[len(chance)*95/100])
	return table.Index{Terms: dict, Noise: rounded(noise)}, nil
}

// threshold measures how confident the router gets on ordinary turns with this catalog. The more
// entries there are, the more of those turns fit one by chance.
func (c *Compiler) threshold(catalog *table.Catalog) float64 {
	r := router.New(Lexicon(), &table.Profile{Catalog: catalog})
	turns := c.talk()
	confidences := make([]float64, len(turns))
	for i, turn := range turns {
		if k := r.RankTerms(turn); router.Picks(k.Candidates) != nil {
			confidences[i] = max(k.Confidence, 0)
		}
	}
	slices.Sort(confidences)
	highest, sum := confidences[len(turns)*95/100:], 0.0
	for _, confidence := range highest {
		sum += confidence
	}
	return rounded(baseThreshold + thresholdSlope*sum/float64(len(highest)))
}

// restrain moves a personal model's biases until hardly any ordinary turn is taken for one of the
// user's requests. With hundreds of examples, anything would otherwise resemble one.
func (c *Compiler) restrain(m *table.Model) {
	var classifier shape.Classifier
	likeness := make([]float64, len(c.talk()))
	for i, turn := range c.talk() {
		if r := classifier.Read(m, turn); r.Shapes[0].P > 0.5 && m.Classes[r.Shapes[0].Class] != table.SilenceClass {
			likeness[i] = r.Work
		}
	}
	slices.Sort(likeness)
	excess := int32(math.Round(shape.Unit * max(0, likeness[len(likeness)*998/1000])))
	m.Bias[table.Work] -= excess
	m.Bias[table.Ordinary] += excess
}

// noteIndex weighs notes and sets the score that one must reach. Every kind of prompt is unrelated
// to a note until it shares rare words with it, so here requests for specialists count as noise too.
func (c *Compiler) noteIndex(documents []*fields.Document) (table.Index, error) {
	dict, err := c.analyser.Weigh(documents, fields.Notes(model.Builtin().Usage.Rarity)).Pack(model.Builtin().Usage.Uses)
	if err != nil {
		return table.Index{}, err
	}
	var chance []float64
	for _, turn := range sample(slices.Concat(lexicon.Requests(), says(c.shapes))) {
		chance = append(chance, slices.Max(router.NoteScores(&dict, len(documents), turn)))
	}
	slices.Sort(chance)
	noise := max(leastNoteNoise, chance[len(chance)*98/100])
	return table.Index{Terms: dict, Noise: rounded(noise)}, nil
}

func says(shapes []lexicon.Shape) []string {
	var all []string
	for _, s := range shapes {
		all = append(all, s.Says...)
	}
	return all
}
