// Package synthetic makes up catalogs of any size, for tests and benchmarks.
//
// Each entry takes its subject from one of the lexicon's shapes and has a made-up product with
// jargon of its own, so the vocabulary grows with the catalog as a real one's does.
package synthetic

import (
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"

	"deputy/hook/table"
	"deputy/sources/catalog"
	"deputy/sources/lexicon"
)

// Entries returns n entries, two in five of them agents, with bodies of about 6 KB. A larger
// catalog starts with the entries of a smaller one.
func Entries(n int) []catalog.Entry {
	shapes := lexicon.Shapes()
	random := rand.New(rand.NewPCG(3, 4))
	pick := func(from []string) string { return from[random.IntN(len(from))] }
	order := random.Perm(len(shapes))
	entries := make([]catalog.Entry, n)
	for i := range entries {
		s, product := shapes[order[i%len(shapes)]], madeUp(i)
		e := catalog.Entry{Name: s.Name, Kind: table.Skill, Listed: true}
		if i >= len(shapes) {
			e.Name = product + "-" + s.Name
		}
		if i%5 < 2 {
			e.Kind, e.CanWrite = table.Agent, true
		}
		e.Description = fmt.Sprintf("%s Use with %s for %s, %s or %s.", pick(s.About), product, pick(s.Cues), pick(s.Cues), pick(s.Cues))
		var body strings.Builder
		for body.Len() < 6000 {
			other := shapes[random.IntN(len(shapes))]
			fmt.Fprintf(&body, "## %s\n\n%s Mind %s, %s and %s.\n\n- %s\n- %s\n\n```sh\n%s %s --%s\n```\n\n", pick(s.Cues), pick(s.About),
				pick(s.Cues), pick(s.Cues), pick(other.Cues), pick(s.Cues), pick(other.Cues), product, madeUp(firstJargon+10*i+random.IntN(10)), pick(s.Cues))
		}
		e.Body = body.String()
		entries[i] = e
	}
	return entries
}

// firstJargon keeps the numbers of jargon apart from those of products.
const firstJargon = 1 << 17

// madeUp spells a number as a word that English does not have.
func madeUp(n int) string {
	const consonants, vowels = "bdfgklmnprtvz", "aiou"
	word := "q"
	for ; n > 0 || len(word) < 5; n /= len(consonants) * len(vowels) {
		word += string(vowels[n%len(vowels)]) + string(consonants[n/len(vowels)%len(consonants)])
	}
	return word
}

// Write lays entries out in a .claude-shaped folder.
func Write(dir string, entries []catalog.Entry) error {
	for _, e := range entries {
		path := filepath.Join(dir, "skills", e.Name, "SKILL.md")
		if e.Kind == table.Agent {
			path = filepath.Join(dir, "agents", e.Name+".md")
		}
		if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
			return err
		}
		if err := os.WriteFile(path, fmt.Appendf(nil, "---\nname: %s\ndescription: %q\n---\n\n%s", e.Name, e.Description, e.Body), 0o600); err != nil {
			return err
		}
	}
	return nil
}
