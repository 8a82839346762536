package model

import (
	"encoding/binary"
	"math"
	"strings"

	"deputy/compiler/mph"
	"deputy/hook/index"
	"deputy/hook/table"
	"deputy/hook/terms"
	"deputy/sources/lexicon"
)

// Usage says how often people type a term. The compiler weighs a catalog's words by it.
type Usage struct {
	Counts         table.Dict // term -> two uint16s: the ordinary turns that have it, and the prompts of any kind
	Turns, Prompts int
}

func count(shapes []lexicon.Shape, ordinary []string) (Usage, error) {
	u := Usage{Turns: len(ordinary)}
	counts := map[string][2]uint16{}
	var reader terms.Reader
	add := func(texts []string, turn uint16) {
		u.Prompts += len(texts)
		for _, text := range texts {
			for _, t := range reader.Read(text) {
				if n := counts[t.Key]; t.Topic && !t.Repeat {
					counts[strings.Clone(t.Key)] = [2]uint16{n[0] + turn, n[1] + 1}
				}
			}
		}
	}
	add(ordinary, 1)
	for _, s := range shapes {
		add(s.Says, 0)
	}
	var records []mph.Record
	for key, n := range counts {
		if n[1] > 1 {
			value := binary.LittleEndian.AppendUint16(binary.LittleEndian.AppendUint16(nil, n[0]), n[1])
			records = append(records, mph.Record{Key: key, Value: string(value)})
		}
	}
	var err error
	u.Counts, err = mph.Build(records)
	return u, err
}

// seen leaves out one sighting, so that the lexicon's own lines are as new to an index as a
// user's prompts are, and can calibrate it.
func (u *Usage) seen(key string, which int) float64 {
	value := index.Get(&u.Counts, key)
	if value == "" {
		return 0
	}
	return max(0, float64(binary.LittleEndian.Uint16([]byte(value[2*which:])))-1)
}

// Uses is how many prompts of any kind have a term.
func (u *Usage) Uses(key string) int { return int(u.seen(key, 1)) }

// Ordinary is the share of ordinary turns that have a term.
func (u *Usage) Ordinary(key string) float64 { return u.seen(key, 0) / float64(u.Turns) }

// Rarity is 1 for a term that no prompt has, and falls towards 0 for one that all have.
func (u *Usage) Rarity(key string) float64 {
	const smoothing = 3
	return math.Log(float64(u.Prompts)/(u.seen(key, 1)+smoothing)) / math.Log(float64(u.Prompts)/smoothing)
}
