// Package lexicon holds the built-in task shapes, ordinary turns and rubric as readable text.
//
// A file in shapes/ describes one kind of task under four headings:
//
//	[names]  what its ideal specialist is usually called, separated by commas
//	[about]  how that specialist would be described, a sentence a line
//	[cues]   words that point at the shape by themselves, separated by commas
//	[says]   what people type, a prompt a line
//
// The other files hold one text a line:
//
//	ordinary/     turns that call for no specialist
//	requests.txt  requests for expert help in fields that have no shape
//	frames.txt    turns that stay ordinary whatever {topic} they name
//	asks.txt      ways of asking for a {job} in the middle of a conversation
//
// All of it is model-written. After a change, "go generate ./..." derives the weights again.
package lexicon

import (
	"embed"
	"io/fs"
	"path"
	"strings"
)

//go:embed shapes/*.txt ordinary/*.txt *.txt
var files embed.FS

// Rubric is the built-in decision table, in the form of a deputy.md.
//
//go:embed rubric.md
var Rubric string

// Shape is one kind of task.
type Shape struct {
	Name  string
	Names []string
	About []string
	Cues  []string
	Says  []string
}

// Shapes returns the built-in shapes, sorted by name.
func Shapes() []Shape {
	var shapes []Shape
	each("shapes", func(name, text string) {
		sections := map[string][]string{}
		heading := ""
		for _, line := range lines(text) {
			switch line {
			case "[names]", "[about]", "[cues]", "[says]":
				heading = line
			default:
				sections[heading] = append(sections[heading], line)
			}
		}
		shapes = append(shapes, Shape{
			Name: name, Names: list(sections["[names]"]), About: sections["[about]"],
			Cues: list(sections["[cues]"]), Says: sections["[says]"],
		})
	})
	return shapes
}

// Ordinary returns the turns on which the router should stay silent.
func Ordinary() []string {
	var turns []string
	each("ordinary", func(_, text string) { turns = append(turns, lines(text)...) })
	return turns
}

// Requests returns prompts that ask for expert help in fields that have no shape.
func Requests() []string { return lines(read("requests.txt")) }

// Frames returns the turns that stay ordinary whatever stands for their "{topic}".
func Frames() []string { return lines(read("frames.txt")) }

// Asks returns the turns that ask for whatever stands for their "{job}".
func Asks() []string { return lines(read("asks.txt")) }

// read returns an embedded file, which cannot fail to be read.
func read(name string) string {
	text, _ := files.ReadFile(name)
	return string(text)
}

func each(dir string, visit func(name, text string)) {
	entries, _ := fs.ReadDir(files, dir)
	for _, entry := range entries {
		visit(strings.TrimSuffix(entry.Name(), ".txt"), read(path.Join(dir, entry.Name())))
	}
}

func lines(text string) []string {
	return strings.FieldsFunc(text, func(r rune) bool { return r == '\n' || r == '\r' })
}

func list(lines []string) []string {
	var items []string
	for item := range strings.SplitSeq(strings.Join(lines, ","), ",") {
		if item = strings.TrimSpace(item); item != "" {
			items = append(items, item)
		}
	}
	return items
}
