package examples

import (
	"fmt"
	"os"
	"strings"
	"testing"
	"time"

	"pgregory.net/rapid"

	"deputy/cmd/deputy/history"
	"deputy/hook/table"
	"deputy/sources/catalog"
	"deputy/sources/policy"
	"deputy/sources/textfile"
)

func TestLabels(t *testing.T) {
	c := NewCollector([]catalog.Entry{{Name: "db-tuner"}, {Name: "tidy", Kind: table.Command}})
	tuner := table.Entry{Name: "DB_Tuner"}
	for _, turn := range []history.Turn{
		{Prompt: "orders page is slow", Choices: []history.Choice{{Entry: tuner}}},
		{Prompt: "the docs are messy", Command: "tidy"},
		{Prompt: "what did you change", Answered: true, Calls: 1},
		{Prompt: "named by a hint", Choices: []history.Choice{{Entry: tuner, Advised: true}}},
		{Prompt: "chosen much later on", Choices: []history.Choice{{Entry: tuner, After: 30}}},
		{Prompt: "sent to a generalist", Choices: []history.Choice{{Entry: table.Entry{Name: "Explore"}}}},
		{Prompt: "real work done inline", Answered: true, Calls: 2, Edits: 1},
		{Prompt: "use key sk-a1b2c3d4e5f6g7h8i9j0k1", Answered: true},
		{Prompt: "go on with it", Answered: true},
		{Prompt: "Go on with it", Choices: []history.Choice{{Entry: tuner}}},
	} {
		c.Add(&turn)
	}
	var got []string
	for _, labelled := range Cases(c.Examples()) {
		got = append(got, fmt.Sprint(labelled.Prompt, " ", labelled.Gold))
	}
	if fmt.Sprint(got) != "[orders page is slow [db-tuner] the docs are messy [tidy] what did you change []]" {
		t.Errorf("got %s", got)
	}
}

// Whatever the person typed, the policy reads back the row that was written.
func TestRowsReadBack(t *testing.T) {
	t.Setenv("XDG_DATA_HOME", t.TempDir())
	file, err := OpenFile(t.TempDir())
	if err != nil {
		t.Fatal(err)
	}
	pieces := rapid.SampledFrom([]string{"a", " ", "|", `\`, `"`, "`", "<!--", "--", "-->", "\n", "\x00", "\xff", "é", "#"})
	rapid.Check(t, func(t *rapid.T) {
		prompt := tidy(fmt.Sprintf("%s x y %s", rapid.Map(rapid.SliceOf(pieces), join).Draw(t, "start"), rapid.Map(rapid.SliceOf(pieces), join).Draw(t, "end")) + " z")
		_ = os.Remove(file.Path)
		if err := file.Append([]policy.Example{{Prompt: prompt, Specialist: "tuner"}}, time.Now()); err != nil {
			t.Fatal(err)
		}
		text, _ := textfile.Read(file.Path)
		if read, err := policy.Parse(file.Path, text); err != nil || len(read.Examples) != 1 || read.Examples[0].Prompt != prompt {
			t.Fatalf("%v: %s", err, text)
		}
	})
}

func join(pieces []string) string { return strings.Join(pieces, "") }
