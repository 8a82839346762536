package terms_test

import (
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"deputy/hook/index"
	"deputy/hook/terms"
)

// topics lists the topic words of a text, with quoted ones in brackets.
func topics(text string) string {
	var words []string
	for _, t := range new(terms.Reader).Read(text) {
		switch {
		case !t.Topic || t.Phrase || t.Repeat:
		case t.Role == terms.Quoted:
			words = append(words, "["+t.Key+"]")
		default:
			words = append(words, t.Key)
		}
	}
	return strings.Join(words, " ")
}

var texts = map[string]string{
	"don't add tests, fix the bug":                 "fix bug",
	"please do not touch redis but add css":        "add css",
	"no need for an audit. ship":                   "need ship",
	"the rows don't render":                        "row render",
	"i don't want a chart":                         "want",
	`he said "audit the cache" so merge`:           "said [audit] [cach] merg",
	`don't say "audit the cache" twice`:            "",
	"rename `cache` to “hot store”":                "renam cach [hot] [store]",
	"the users' rows aren't 'quite right' yet":     "user row [quit] [right]",
	"why\n```\nselect x\n```\nslow":                "[select] [x] slow",
	"see\n2024-01-02 ERROR redis down\nodd":        "see [error] [redis] [down] odd",
	"TypeError: cart is null\n  at add (a.ts:3:1)": "[typeerror] [cart] [null] [add] [typescript]",
	"fix the login;\nlog(user);":                   "fix login [log] [user]",
	"> audit it\nfair":                             "[audit] fair",
	"steps\n    - add css":                         "step add css",
}

func TestRoles(t *testing.T) {
	for text, want := range texts {
		if got := topics(text); got != want {
			t.Errorf("%q gives %q, want %q", text, got, want)
		}
	}
}

func TestPhrasesSkipStopWordsAndStopAtPunctuation(t *testing.T) {
	var got []string
	for _, term := range new(terms.Reader).Read("write a test, load data") {
		if term.Phrase && term.Topic {
			got = append(got, term.Key)
		}
	}
	if want := []string{"write test", "load data"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestBothEndsOfALongTextAreRead(t *testing.T) {
	got := topics("redis\n```\n" + strings.Repeat("noise noise\n", 20000) + "```\nkafka")
	if want := "redis [nois] kafka"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func FuzzRead(f *testing.F) {
	for text := range texts {
		f.Add(text)
	}
	var reused terms.Reader
	f.Fuzz(func(t *testing.T, text string) {
		fresh := new(terms.Reader).Read(text)
		if !slices.Equal(fresh, reused.Read(text)) {
			t.Fatal("an earlier text changed the result")
		}
		for _, term := range fresh {
			if term.Hash != index.Hash(term.Key) || term.Phrase != strings.Contains(term.Key, " ") {
				t.Fatalf("bad term %+v", term)
			}
		}
	})
}

func TestANegationEndsWithItsText(t *testing.T) {
	var r terms.Reader
	r.Read("please don't")
	if got := r.Read("```redis"); len(got) != 1 {
		t.Errorf("got %v", got)
	}
}

func TestTypedLeavesOutWhateverAnEditorWraps(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		own := rapid.StringMatching(`[a-z][a-z #\n]{0,30}[a-z]`).Draw(t, "own")
		wrapped := func() string {
			name := rapid.SampledFrom([]string{"ide_selection", "ide_opened_file", "system-reminder"}).Draw(t, "tag")
			return "<" + name + ">" + rapid.StringMatching(`[a-z<>/ \n]{0,30}`).Draw(t, "text") + "</" + name + ">"
		}
		prompt := wrapped() + wrapped() + rapid.SampledFrom([]string{"", " ", "\r\n"}).Draw(t, "gap") + own + "\n" + wrapped()
		if got := strings.TrimSpace(terms.Typed(prompt)); got != own {
			t.Fatalf("%q gave %q", prompt, got)
		}
	})
}
