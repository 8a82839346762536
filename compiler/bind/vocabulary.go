package bind

import (
	"math"
	"slices"

	"deputy/hook/table"
	"deputy/hook/token"
	"deputy/sources/lexicon"
)

// Binder holds the shapes' vocabularies.
type Binder struct {
	lexicon *table.Lexicon
	stem    func(word string) string
	shapes  []profile
	uses    map[string][]use // stem -> the shapes that are described with it
}

type profile struct {
	name  string
	names [][]string
	norm  float64
}

type use struct {
	shape  int
	weight float64 // how central the word is to the shape, up to 1
}

// centrality is the weight of a word that first comes in a shape's names, description or cues.
var centrality = [...]float64{1, 0.7, 0.4}

// maxWords is how much of a text is compared.
const maxWords = 120

// New prepares to bind shapes. Stem returns "" for a stop word.
func New(l *table.Lexicon, shapes []lexicon.Shape, stem func(string) string) *Binder {
	b := &Binder{lexicon: l, stem: stem, uses: map[string][]use{}}
	vocabularies := make([][]string, len(shapes))
	for i, s := range shapes {
		p := profile{name: s.Name}
		for _, name := range append([]string{s.Name}, s.Names...) {
			p.names = append(p.names, b.stems(name))
		}
		for j, texts := range [][]string{append([]string{s.Name}, s.Names...), s.About, s.Cues} {
			vocabularies[i] = b.describe(vocabularies[i], i, texts, centrality[j])
		}
		b.shapes = append(b.shapes, p)
	}
	for i, vocabulary := range vocabularies {
		for _, word := range vocabulary {
			b.shapes[i].norm += math.Pow(b.weight(word, i)*b.rarity(word), 2)
		}
		b.shapes[i].norm = math.Sqrt(b.shapes[i].norm)
	}
	return b
}

// describe adds the new words of texts to a shape's vocabulary.
func (b *Binder) describe(vocabulary []string, shape int, texts []string, weight float64) []string {
	for _, text := range texts {
		for _, word := range b.stems(text) {
			if uses := b.uses[word]; len(uses) == 0 || uses[len(uses)-1].shape != shape {
				b.uses[word] = append(uses, use{shape, weight})
				vocabulary = append(vocabulary, word)
			}
		}
	}
	return vocabulary
}

// stems returns the distinct stems of a text, in order.
func (b *Binder) stems(text string) []string {
	var stems []string
	for s := token.Scan(text); s.Next() && len(stems) < maxWords; {
		if stem := b.stem(s.Word()); stem != "" && !slices.Contains(stems, stem) {
			stems = append(stems, stem)
		}
	}
	return stems
}

func (b *Binder) weight(word string, shape int) float64 {
	for _, u := range b.uses[word] {
		if u.shape == shape {
			return u.weight
		}
	}
	return 0
}

// rarity is how well a word tells shapes apart. Job titles tell next to nothing.
func (b *Binder) rarity(word string) float64 {
	if title(word) {
		return 0.3
	}
	return math.Log(1 + float64(len(b.shapes))/float64(len(b.uses[word])+3))
}

func title(stem string) bool {
	switch stem {
	case "pro", "expert", "specialist", "engin", "develop", "pattern", "skill", "helper", "assist", "master", "guid",
		"best", "practic", "implement", "excel", "strategi", "advanc", "toolkit", "senior", "smart", "templat", "use":
		return true
	}
	return false
}
