package token_test

import (
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"deputy/hook/token"
)

func stems(text string) []string {
	var all []string
	for s := token.Scan(text); s.Next(); {
		all = append(all, strings.Clone(token.Stem(s.Word())))
	}
	return all
}

var texts = map[string]string{
	"Running the TESTS":                 "run the test",
	"C++, c# and F#":                    "c++ c# and f#",
	"c++17 a+b":                         "c++ a b",
	"ASP.NET on .NET 8, dotnet":         "asp .net on .net .net",
	"the .network":                      "the network",
	"Next.js, nextjs, the next js":      "nextjs nextjs the next javascript",
	"package.json":                      "packag json",
	"iOS io":                            "ios io",
	"don't, don’t, 'quoted'":            "dont dont quot",
	"a 404 after 20 tries on s3":        "a 404 after tri on s3",
	"snake_case and kebab-case":         "snake case and kebab case",
	"Go ahead, a Go function, main.go":  "go ahead a golang function main golang",
	"go service, let it go, it's in go": "golang servic let it go its in golang",
	"ÜBER naïve Базы":                   "über naïve базы",
	"数据库迁移":                             "数据 据库 库迁 迁移",
	"用Python写":                          "用 python 写",
	"テーブル":                              "テー ーブ ブル",
	"हिन्दी पाठ":                        "हिन्दी पाठ",
	"ok " + strings.Repeat("f", 64):     "ok",
	"bad\xff\xfebyte ❤️":                "bad byte",
}

func TestStems(t *testing.T) {
	for text, want := range texts {
		if got := strings.Join(stems(text), " "); got != want {
			t.Errorf("%q gives %q, want %q", text, got, want)
		}
	}
}

func TestUnrelatedWordsStayApart(t *testing.T) {
	for _, pair := range []string{"ios io", "accessibility access", "authorization author", "production product",
		"responsive response", "container contain", "marketing market"} {
		if got := stems(pair); got[0] == got[1] {
			t.Errorf("%s both become %q", pair, got[0])
		}
	}
}

func TestGaps(t *testing.T) {
	var got []token.Gap
	for s := token.Scan("one two-three, main.rs. Four\nfive"); s.Next(); {
		got = append(got, s.Gap)
	}
	want := []token.Gap{token.End, token.Space, token.Space, token.Pause, token.Space, token.End, token.End}
	if !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func FuzzScanner(f *testing.F) {
	for text := range texts {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		last := 0
		for s := token.Scan(text); s.Next(); last = s.Pos {
			word := s.Word()
			if word == "" || len(word) > token.MaxWord || !utf8.ValidString(word) || strings.Contains(word, " ") || token.Stem(word) == "" {
				t.Fatalf("bad word %q", word)
			}
			if s.Start < last || s.Pos <= s.Start || s.Pos > len(text) {
				t.Fatalf("%q is at %d:%d, after %d", word, s.Start, s.Pos, last)
			}
		}
	})
}
