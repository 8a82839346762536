package router_test

import (
	"cmp"
	"encoding/binary"
	"maps"
	"math"
	"slices"
	"strings"
	"testing"

	"deputy/hook/index"
	"deputy/hook/shape"
	"deputy/hook/table"
	"deputy/hook/terms"
	"deputy/sources/lexicon"
	"deputy/sources/synthetic"
)

// reference is the plain scorer that keeps the compiled one honest: maps for tables and scores,
// the stemmer for every word, and a full sort.
type reference struct {
	model                   *table.Model
	catalog                 *table.Catalog
	shapes, words, bindings map[string]map[int]int32
}

func newReference(set *table.Set) *reference {
	c := set.Profiles[0].Catalog
	return &reference{&set.Lexicon.Model, c, unpack(set.Lexicon.Model.Terms), unpack(c.Index.Terms), unpack(c.Bindings)}
}

// unpack walks a dictionary's records without its hash.
func unpack(d table.Dict) map[string]map[int]int32 {
	all, offsets := map[string]map[int]int32{}, []byte(d.Offsets)
	for ; len(offsets) > 0; offsets = offsets[4:] {
		key, value := index.Record(d.Records[binary.LittleEndian.Uint32(offsets)>>index.TagBits:])
		postings := index.Postings(value)
		all[key] = map[int]int32{}
		for i := range postings.Len() {
			id, weight := postings.At(i)
			all[key][id] = weight
		}
	}
	return all
}

func (r *reference) sums(ts []terms.Term, repeats bool) (sums []int32, n int) {
	sums = make([]int32, len(r.model.Classes))
	for _, t := range ts {
		if t.Role == terms.Said && (repeats || !t.Repeat) {
			n++
			for class, weight := range r.shapes[t.Key] {
				sums[class] += weight
			}
		}
	}
	return sums, n
}

func (r *reference) rank(prompt string) []string {
	ts := new(terms.Reader).Read(prompt)
	request := shape.NoRequest()
	for sentence := range terms.Sentences(ts) {
		if sums, n := r.sums(sentence, true); len(sentence) < len(ts) {
			request = request.Or(r.model, sums, n)
		}
	}
	sums, n := r.sums(ts, false)
	reading := request.Within(shape.Judge(r.model, sums, n))

	said, scores, words := map[int]int32{-1: 0}, map[int]int32{}, 0.0
	for _, t := range ts {
		if !t.Topic || t.Repeat {
			continue
		}
		if t.Role == terms.Said && !t.Phrase {
			words++
		}
		for id, weight := range r.words[t.Key] {
			if t.Role == terms.Quoted {
				scores[id] += 3 * weight
			} else {
				scores[id], said[id] = scores[id]+8*weight, said[id]+8*weight
			}
		}
	}
	perPoint := 1 / (8 * math.Sqrt(words+4))
	evidence := max(0.7, float64(slices.Max(slices.Collect(maps.Values(said))))*perPoint/r.catalog.Index.Noise)
	for _, guess := range reading.Shapes {
		times := int32(guess.P * (1.5 / (evidence * math.Sqrt(evidence))) / 127 / (perPoint / r.catalog.Index.Noise))
		for id, fit := range r.bindings[r.model.Classes[guess.Class]] {
			if guess.P >= 0.05 {
				scores[id] += times * fit
			}
		}
	}
	var names []string
	scores[-1] = 0
	best := slices.Max(slices.Collect(maps.Values(scores)))
	for _, id := range slices.SortedFunc(maps.Keys(scores), func(a, b int) int { return cmp.Or(cmp.Compare(scores[b], scores[a]), a-b) }) {
		if scores[id] > best/8 && len(names) < 10 {
			names = append(names, r.catalog.Entries[id].Name)
		}
	}
	return names
}

func TestTheReferenceRanksAlike(t *testing.T) {
	d := openEntries(t, synthetic.Entries(482))
	d.set.Profiles[0].Catalog.Rows = nil // the rubric reorders afterwards
	plain := newReference(d.set)
	prompts := slices.Concat(lexicon.Requests(), lexicon.Ordinary(), []string{"", "```\nselect 1\n```\nwhy is \"this query\" slow"})
	for _, prompt := range prompts {
		var got []string
		for _, c := range d.Rank(prompt).Candidates {
			got = append(got, c.Name)
		}
		if want := plain.rank(prompt); !slices.Equal(got, want) {
			t.Fatalf("%q:\n got %v\nwant %v", prompt, got, want)
		}
	}
}

// BenchmarkRoute cycles through prompts of 20 words. "compiled" is the whole decision, and
// "reference" only the ranking.
func BenchmarkRoute(b *testing.B) {
	d := openEntries(b, synthetic.Entries(482))
	plain := newReference(d.set)
	prompts := slices.DeleteFunc(slices.Concat(lexicon.Requests(), lexicon.Ordinary()), func(p string) bool { return len(strings.Fields(p)) != 20 })
	run := func(name string, route func(string)) {
		b.Run(name, func(b *testing.B) {
			b.ReportAllocs()
			for i := 0; b.Loop(); i++ {
				route(prompts[i%len(prompts)])
			}
		})
	}
	run("compiled", func(prompt string) { d.Route(prompt) })
	run("reference", func(prompt string) { plain.rank(prompt) })
}
