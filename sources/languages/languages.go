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

// Limits on the root's folders. They keep Detect quick enough for every sync to call it.
const (
	maxFolders = 200  // that are looked into
	maxEntries = 1000 // in one; more are data, not a package
)

// Detect returns the project's languages and main frameworks in lower case, commonest first.
func Detect(root string) []string {
	c := census{votes: map[string]int{}}
	entries, _ := os.ReadDir(root) // a folder that cannot be read casts no vote
	c.count(root, entries, 2)
	entries = slices.DeleteFunc(entries, func(entry os.DirEntry) bool {
		return !entry.IsDir() || entry.Name()[0] == '.' || slices.Contains(notTheProject, entry.Name())
	})
	for _, entry := range entries[:min(len(entries), maxFolders)] {
		dir := filepath.Join(root, entry.Name())
		c.count(dir, listSmall(dir), 1)
	}
	isFramework := func(word string) int { return min(1, 1+slices.Index(c.frameworks, word)) }
	return slices.SortedFunc(maps.Keys(c.votes), func(a, b string) int {
		return cmp.Or(c.votes[b]-c.votes[a], isFramework(a)-isFramework(b), strings.Compare(a, b))
	})
}

// listSmall returns what a folder holds, or nothing if that is more than maxEntries.
func listSmall(dir string) []os.DirEntry {
	folder, err := os.Open(dir)
	if err != nil {
		return nil
	}
	defer func() { _ = folder.Close() }()
	if entries, _ := folder.ReadDir(maxEntries + 1); len(entries) <= maxEntries {
		return entries
	}
	return nil
}

// census counts the folders in which each word appears.
type census struct {
	votes      map[string]int
	frameworks []string
}

// count gives each word that a folder's manifests stand for one vote of some weight.
func (c *census) count(dir string, entries []os.DirEntry, weight int) {
	words := map[string]bool{}
	for _, entry := range entries {
		word := marker(entry.Name())
		if word == "" {
			continue
		}
		words[word] = true
		if entry.Type().IsRegular() {
			for _, found := range dependencies(word, filepath.Join(dir, entry.Name())) {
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
