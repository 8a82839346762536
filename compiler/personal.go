package compiler

import (
	"slices"
	"strings"

	"deputy/compiler/model"
	"deputy/compiler/mph"
	"deputy/hook/router"
	"deputy/hook/table"
	"deputy/sources/lexicon"
	"deputy/sources/policy"
)

// lesson is one text from the user, with the class that it is an example of.
type lesson struct {
	text, class string
}

// A shape's words are phrases that will stand inside longer prompts, so they are taught in some.
var phraseContexts = [...][2]string{
	{"can you please ", " for me"}, {"we have to ", " again this week"}, {"it is about time now to ", " for the other one as well"},
}

// withOwnShapes adds the user's shapes to the built-in ones. Under a built-in name, a description
// replaces the built-in one, and so changes what the shape is bound to.
func withOwnShapes(builtin []lexicon.Shape, own []policy.Shape) []lexicon.Shape {
	shapes := slices.Clone(builtin)
	for _, s := range own {
		described := lexicon.Shape{Name: s.Name, About: []string{s.About}, Cues: s.Says}
		if at := slices.IndexFunc(shapes, func(old lexicon.Shape) bool { return old.Name == s.Name }); at < 0 {
			shapes = append(shapes, described)
		} else if s.About != "" {
			shapes[at] = described
		}
	}
	return shapes
}

func (r *roster) lessons(p *policy.Policy) []lesson {
	var lessons []lesson
	for _, s := range p.Shapes {
		for _, text := range s.Says {
			lessons = append(lessons, lesson{text, s.Name})
			for _, ask := range phraseContexts {
				lessons = append(lessons, lesson{ask[0] + text + ask[1], s.Name})
			}
		}
	}
	for _, e := range p.Examples {
		if e.Specialist == "" {
			lessons = append(lessons, lesson{e.Prompt, table.SilenceClass})
		} else if e.Private && len(r.find(e.Specialist)) == 0 {
			continue // learned in a project that has other specialists
		} else if ids := r.match(e.Specialist, e.Path, e.Line); len(ids) > 0 && !r.entries[ids[0]].Muted {
			lessons = append(lessons, lesson{e.Prompt, table.EntryClass + r.entries[ids[0]].Name})
		}
	}
	return lessons
}

// examples lets the router recall each example word for word. Of two that disagree, the later
// holds, and so a project's over the user's.
func examples(lessons []lesson) (table.Dict, error) {
	classes := map[string]string{}
	for _, l := range lessons {
		if l.class == table.SilenceClass || strings.HasPrefix(l.class, table.EntryClass) {
			classes[router.ExampleKey(l.text)] = l.class
		}
	}
	return mph.FromMap(classes)
}

// A few lessons stand against a sample of all that the lexicon knows, so each must count for more.
const lessonWeight = 4

// personal trains a model that tells the user's lessons from everything else.
func (c *Compiler) personal(lessons []lesson) (*table.Model, error) {
	if len(lessons) == 0 {
		return nil, nil
	}
	var classes []string
	var examples []model.Example
	taught := map[string]bool{}
	for _, l := range lessons {
		at := slices.Index(classes, l.class)
		if at < 0 {
			at, classes = len(classes), append(classes, l.class)
		}
		taught[l.text] = true
		examples = append(examples, model.Example{Text: l.text, Class: table.FirstShape + at, Weight: lessonWeight})
	}
	others := append(lexicon.Ordinary(), says(c.shapes)...)
	for i := 0; i < len(others); i += len(others)/sampleSize + 1 {
		if !taught[others[i]] {
			examples = append(examples, model.Example{Text: others[i], Class: table.Ordinary, Weight: 1})
		}
	}
	m, err := model.Train(classes, examples)
	if err == nil {
		c.restrain(&m)
	}
	return &m, err
}
