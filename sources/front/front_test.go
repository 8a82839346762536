package front

import (
	"fmt"
	"strings"
	"testing"
)

var documents = []struct {
	text, description string
	parses            bool // for the client
	faultLine         int
}{
	{"Body.", "", false, 0},
	{"---\n---\nBody.", "", true, 0},
	{"---\ndescription: a\ndescription: b\n---\nBody.", "b", true, 0},
	{"---\ndescription: it's for: plans\nhint: [a] [b]\n---\nBody.", "it's for: plans", true, 0},
	{"---\ndescription: >-\n  a\n  b\n---\nBody.", "a b", true, 0},
	{"---\ndescription: a\nmeta:\n\tk: v\n---\nBody.", "a", true, 0},
	{"---\ndescription: \"\\ud83d\\ude00\\/\"\n---\nBody.", "😀/", true, 0},
	{"---\ndescription: a\x1b # remark\n----\nBody.", "a", true, 0},
	{"---\nk: &a b\ndescription: *a\n---\nBody.", "b", true, 0},
	{"---\ndescription: the #oncall channel\n---\nBody.", "the #oncall channel", true, 2},
	{"---\nname: n\ndescription: a --- b\n---\nBody.", "a --- b", true, 3},
	{"---\ndescription:\n- a\n- b\n---\nBody.", "a. b", true, 3},
	{"---\ndescription: a\n  b: c\n---\nBody.", "a b: c", false, 3},
	{"---\ndescription: a\ntools: [a,\nb]\n---\nBody.", "a", false, 4},
	{"---\nname: n\ndescription: \"a\" b\nmodel: m\n---\nBody.", `"a" b`, false, 3},
	{"\n---\ndescription: a\n---\nBody.", "a", false, 1},
	{"---\ndescription: a\n\nBody.", "a", false, 1},
}

func TestParse(t *testing.T) {
	for _, c := range documents {
		doc, line := Parse(c.text), 0
		if doc.Fault != nil {
			line = doc.Fault.Line
		}
		if doc.Description != c.description || (doc.Fields != nil) != c.parses || line != c.faultLine || !strings.HasSuffix(doc.Body, "Body.") {
			t.Errorf("%q: got %+v", c.text, doc)
		}
	}
}

func TestAliasesAreNotExpanded(t *testing.T) {
	text := "---\na0: &a0 [x]\n"
	for i := 1; i < 60; i++ {
		text += fmt.Sprintf("a%d: &a%[1]d [*a%d, *a%[2]d]\n", i, i-1)
	}
	doc := Parse(text + "tools: *a59\ndescription: d\n---\n")
	if items := doc.Fields.Items("tools"); doc.Description != "d" || len(items) > 2 {
		t.Errorf("got %q and %d items", doc.Description, len(items))
	}
}

func FuzzParse(f *testing.F) {
	for _, c := range documents {
		f.Add(c.text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		doc := Parse(text)
		if !strings.HasSuffix(text, doc.Body) {
			t.Errorf("the body %q does not end the file", doc.Body)
		}
		if Opens(text) && doc.Fields == nil && doc.Fault == nil {
			t.Error("the frontmatter is lost without a word")
		}
	})
}
