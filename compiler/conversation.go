package compiler

import (
	"math"
	"slices"
	"strings"

	"deputy/compiler/fields"
	"deputy/hook/router"
	"deputy/hook/table"
	"deputy/hook/terms"
	"deputy/hook/tune"
	"deputy/sources/lexicon"
)

// conversation is how people talk to a coding agent when they need no specialist. An index is
// weighted and calibrated against it.
type conversation struct {
	turns  [][]terms.Term
	common map[string]float64 // term -> the share of turns that have it
}

// calibrateEvery thins the turns to a sample that is quick to route.
const calibrateEvery = 3

func readConversation() *conversation {
	turns := lexicon.Ordinary()
	c := &conversation{common: map[string]float64{}}
	reader := terms.Reader{Forms: [2]*table.Dict{&Lexicon().Forms}}
	for i, turn := range turns {
		read := reader.Read(turn)
		sampled := i%calibrateEvery == 0
		for j, t := range read {
			if counts := t.Topic && !t.Repeat; counts || sampled {
				if read[j].Key = strings.Clone(t.Key); counts {
					c.common[read[j].Key]++
				}
			}
		}
		if sampled {
			c.turns = append(c.turns, slices.Clone(read))
		}
	}
	// Leaving out one sighting makes these turns as new to the index as a user's are.
	for key, count := range c.common {
		if c.common[key] = (count - 1) / float64(len(turns)); count == 1 {
			delete(c.common, key)
		}
	}
	return c
}

// index weighs documents and measures how much evidence ordinary turns find in them by chance.
// A handful of documents may share no word with any turn, hence the floor.
func (c *Compiler) index(documents []*fields.Document) (table.Index, error) {
	talk := c.talk()
	dict, err := c.analyser.Weigh(documents, talk.common).Pack()
	if err != nil || len(documents) == 0 {
		return table.Index{}, err
	}
	scores := make([]int32, len(documents))
	chance := make([]float64, len(talk.turns))
	for i, turn := range talk.turns {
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
	turns := c.talk().turns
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
