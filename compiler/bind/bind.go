// Package bind ties each task shape to the entries of a catalog that really fit it, or to none.
//
// An entry fits when it is named like the shape's ideal specialist, is described in the shape's
// words, and its description reads as that shape to the lexicon. An entry whose name adds a subject
// that the shape does not have (a Python testing skill, for tests in general) is narrow: it is
// bound weakly, and comes first only when the prompt names that subject too.
package bind

import (
	"cmp"
	"math"
	"slices"

	"deputy/hook/shape"
	"deputy/hook/table"
	"deputy/hook/terms"
	"deputy/hook/token"
	"deputy/hook/tune"
	"deputy/sources/lexicon"
)

// Entry is what is known of a specialist.
type Entry struct {
	ID      int
	Name    string // without its plugin
	Summary string
	Agent   bool
	Copies  int
}

// Fit is how well an entry suits a shape, from 0 to 1.
type Fit struct {
	ID    int
	Value float64
}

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
			vocabularies[i] = b.describe(vocabularies[i], i, texts, []float64{1, tune.P("aboutW", 0.7), tune.P("cuesW", 0.4)}[j])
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
	for s := token.Scan(text); s.Next() && len(stems) < 120; {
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

// Bind returns the entries that fit each shape, best first.
func (b *Binder) Bind(entries []Entry) map[string][]Fit {
	bound := map[string][]Fit{}
	best := map[string]float64{}
	var reader terms.Reader
	var classifier shape.Classifier
	reader.Forms[0] = &b.lexicon.Forms
	for _, e := range entries {
		heard := classifier.Read(&b.lexicon.Model, reader.Read(e.Name+" "+e.Summary[:min(len(e.Summary), 400)]))
		name := b.stems(e.Name)
		for i, likeness := range b.likeness(name, b.stems(e.Summary)) {
			if likeness < 0.03 {
				continue
			}
			if fit := b.fit(i, name, likeness, heard); fit >= tune.P("minBind", 0.25) {
				bound[b.shapes[i].name] = append(bound[b.shapes[i].name], Fit{e.ID, fit * prior(e)})
				best[b.shapes[i].name] = max(best[b.shapes[i].name], fit)
			}
		}
	}
	for name, fits := range bound {
		slices.SortStableFunc(fits, func(a, b Fit) int { return cmp.Compare(b.Value, a.Value) })
		for i, scale := 0, best[name]/fits[0].Value; i < len(fits); i++ {
			fits[i].Value *= scale
		}
		bound[name] = fits[:min(len(fits), int(tune.P("maxBind", 16)))]
	}
	return bound
}

// likeness returns the cosine between an entry's words and each shape's. Words count less the
// later they come: a description says first what the entry is, and then what else it touches.
func (b *Binder) likeness(name, summary []string) []float64 {
	dots, norm := make([]float64, len(b.shapes)), 0.0
	for i, word := range slices.Concat(name, summary) {
		weight := tune.P("nameX", 2)
		if i >= len(name) {
			weight = 1 / (1 + float64(i-len(name))/tune.P("late", 20))
		}
		rarity := b.rarity(word)
		norm += weight * rarity * weight * rarity
		for _, u := range b.uses[word] {
			dots[u.shape] += weight * rarity * u.weight * rarity
		}
	}
	for i := range dots {
		if dots[i] > 0 {
			dots[i] /= math.Sqrt(norm) * b.shapes[i].norm
		}
	}
	return dots
}

func (b *Binder) fit(i int, name []string, likeness float64, heard shape.Reading) float64 {
	P := tune.P
	p := &b.shapes[i]
	named := 0.0
	for rank, ideal := range p.names {
		named = max(named, math.Pow(b.overlap(name, ideal), P("dicePow", 3))/(1+float64(rank)*P("rankDecay", 0.07)))
	}
	read := 0.0
	for _, g := range heard.Shapes {
		if b.lexicon.Model.Classes[g.Class] == p.name {
			read = g.P
		}
	}
	covered, all := 0.0, 1e-9
	for _, word := range name {
		all += b.rarity(word)
		covered += b.rarity(word) * min(1, b.weight(word, i)*P("covX", 1.2))
	}
	floor := P("covFloor", 0.4)
	return min(P("sat", 1.15), P("wNamed", 0.7)*named+P("wLike", 0.35)*min(1, likeness/P("likeRef", 0.3))+P("wRead", 0.25)*read) * (floor + (1-floor)*covered/all) / P("sat", 1.15)
}

// overlap is the Dice coefficient of two names, each word weighted by its rarity.
func (b *Binder) overlap(x, y []string) float64 {
	shared, all := 0.0, 0.0
	for _, word := range x {
		if slices.Contains(y, word) {
			shared += 2 * b.rarity(word)
		}
	}
	if shared == 0 {
		return 0
	}
	for _, word := range slices.Concat(x, y) {
		all += b.rarity(word)
	}
	return shared / all
}

func prior(e Entry) float64 {
	p := 1 - tune.P("copyPrior", 0.3)/float64(1+e.Copies)
	if !e.Agent {
		p *= tune.P("skillPrior", 0.87)
	}
	return p
}
