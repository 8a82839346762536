// Package languages tells what a project is written in, from the manifests at its root and one
// level down. Source files are not counted, so ordinary edits never change the answer.
package languages

import (
	"cmp"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"deputy/sources/textfile"
)

// maxFolders is how many of the root's folders are looked into.
const maxFolders = 200

// Detect returns the project's languages and main frameworks in lower case, commonest first, and
// the manifests that they rest on.
func Detect(root string) (languages, consulted []string) {
	c := census{votes: map[string]int{}}
	entries := c.count(root, 2)
	for _, marker := range commonMarkers {
		c.consulted = append(c.consulted, filepath.Join(root, marker))
	}
	entries = slices.DeleteFunc(entries, func(entry os.DirEntry) bool {
		return !entry.IsDir() || entry.Name()[0] == '.' || slices.Contains(notTheProject, entry.Name())
	})
	for _, entry := range entries[:min(len(entries), maxFolders)] {
		c.count(filepath.Join(root, entry.Name()), 1)
	}
	isFramework := func(word string) int { return min(1, 1+slices.Index(c.frameworks, word)) }
	languages = slices.SortedFunc(maps.Keys(c.votes), func(a, b string) int {
		return cmp.Or(c.votes[b]-c.votes[a], isFramework(a)-isFramework(b), strings.Compare(a, b))
	})
	return languages, c.consulted
}

// census counts the folders in which each word appears.
type census struct {
	votes      map[string]int
	frameworks []string
	consulted  []string
}

// count gives each word that a folder's manifests stand for one vote of some weight.
func (c *census) count(dir string, weight int) []os.DirEntry {
	entries, _ := os.ReadDir(dir) // a folder that cannot be read casts no vote
	words := map[string]bool{}
	for _, entry := range entries {
		word := marker(entry.Name())
		if word == "" {
			continue
		}
		words[word] = true
		if path := filepath.Join(dir, entry.Name()); entry.Type().IsRegular() {
			c.consulted = append(c.consulted, path)
			for _, found := range dependencies(word, path) {
				words[found] = true
				if !slices.Contains([]string{"typescript", "kotlin"}, found) {
					c.frameworks = append(c.frameworks, found)
				}
			}
		}
	}
	if words["typescript"] {
		delete(words, "javascript")
	}
	for word := range words {
		c.votes[word] += weight
	}
	return entries
}

// dependencies returns the words that a manifest of some language brings in by name.
func dependencies(language, path string) []string {
	signs := signsOf(language)
	if len(signs) == 0 {
		return nil
	}
	text, _ := textfile.Read(path) // unread, it still shows its language
	text = strings.ToLower(text)
	var words []string
	for sign, word := range signs {
		if strings.Contains(text, sign) {
			words = append(words, word)
		}
	}
	return words
}
