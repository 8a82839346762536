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

func readConversation() *conversation {
	turns := lexicon.Ordinary()
	c := &conversation{common: map[string]float64{}}
	reader := terms.Reader{Forms: [2]*table.Dict{&Lexicon().Forms}}
	for i, turn := range turns {
		var topics []terms.Term
		for _, t := range reader.Read(turn) {
			if t.Topic && !t.Repeat {
				t.Key = strings.Clone(t.Key)
				topics = append(topics, t)
				c.common[t.Key]++
			}
		}
		if i%2 == 0 {
			c.turns = append(c.turns, topics)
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
