package prose

import (
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

func TestRead(t *testing.T) {
	for text, want := range map[string][]string{
		"Don't stop. Max. 1,000 calls; 1.5h":                           {"dont stop", "max 1,000 calls", "1.5 h"},
		"Run ./bin/x.sh, e.g. on .env and /etc/a.conf.":                {"run ./bin/x.sh e g on .env and /etc/a.conf"},
		"Say \"Stop now\". Then go.":                                   {"say Stop now", "then go"},
		"## Steps\r\n1. one\r\n```\r\ncode\r\n```\r\n- two":            {"steps", "one", "two"},
		"This line is long enough to have been wrapped by an\neditor.": {"this line is long enough to have been wrapped by an editor"},
	} {
		var got []string
		for _, s := range Read(text) {
			got = append(got, s.String())
		}
		if diff := cmp.Diff(want, got); diff != "" {
			t.Errorf("%q: %s", text, diff)
		}
	}
}

func TestPhrases(t *testing.T) {
	ws := Read("If you run right out of time, use 5 calls")[0].Words
	for phrase, want := range map[string]bool{
		"out of budget|time": true, "you .. out": true, "if .. use": false, "run right? out": true, "use the? # calls": true, "ru": false, "calls more": false,
	} {
		if ws.Has(phrase) != want {
			t.Errorf("%q: want %v", phrase, want)
		}
	}
}

func TestLongTextIsReadAtBothEnds(t *testing.T) {
	all := Read("First. " + strings.Repeat("word ", MaxRead) + ". Last.")
	if all[0].String() != "first" || all[len(all)-1].String() != "last" {
		t.Errorf("got %q and %q", all[0], all[len(all)-1])
	}
}

func FuzzRead(f *testing.F) {
	f.Add("## A:\n- <b>x</b> ≤5 min. `a b` ./c.d 3rd 日本語")
	f.Fuzz(func(t *testing.T, text string) {
		for _, s := range Read(text) {
			if len(s.Words) == 0 || len(s.Words) > maxSentence {
				t.Errorf("a sentence has %d words", len(s.Words))
			}
			for i := range s.Words {
				s.Orders(i)
			}
		}
	})
}
