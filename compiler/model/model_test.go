package model_test

import (
	"reflect"
	"slices"
	"testing"

	"deputy/compiler/model"
	"deputy/hook/shape"
	"deputy/hook/table"
	"deputy/hook/terms"
	"deputy/sources/lexicon"
)

func TestTrainingSeparatesAndRepeats(t *testing.T) {
	var examples []model.Example
	for class, texts := range [][]string{
		table.Ordinary:       {"thanks a lot", "commit that", "thanks, commit it"},
		table.FirstShape:     {"bake bread", "the bread is flat"},
		table.FirstShape + 1: {"mend the fence", "the fence leans"},
	} {
		for _, text := range texts {
			examples = append(examples, model.Example{Text: text, Class: class, Weight: 1})
		}
	}
	m, err := model.Train([]string{"baking", "fencing"}, examples)
	if err != nil {
		t.Fatal(err)
	}
	for text, want := range map[string]string{"flat bread again": "baking", "a leaning fence": "fencing", "thanks": ""} {
		got := ""
		if r := new(shape.Classifier).Read(&m, new(terms.Reader).Read(text)); r.Work > 0 {
			got = m.Classes[r.Shapes[0].Class]
		}
		if got != want {
			t.Errorf("%q reads as %q, want %q", text, got, want)
		}
	}
	if again, _ := model.Train([]string{"baking", "fencing"}, examples); !reflect.DeepEqual(m, again) {
		t.Error("the same examples gave another model")
	}
}

func TestEveryShapeIsWholeAndDerived(t *testing.T) {
	for _, s := range lexicon.Shapes() {
		if len(s.Names) == 0 || len(s.About) == 0 || len(s.Cues) == 0 || len(s.Says) == 0 {
			t.Errorf("%s lacks a section", s.Name)
		}
		if !slices.Contains(model.Builtin().Lexicon.Model.Classes, s.Name) {
			t.Errorf("%s has no weights: run go generate ./...", s.Name)
		}
	}
}
