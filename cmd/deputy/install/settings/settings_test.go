package settings

import (
	"bytes"
	"encoding/json"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"
)

var testHooks = []Hook{
	{Event: "Stop", Handler: Handler{Type: "command", Command: "/a b/ours", Args: []string{}, Timeout: 5}},
	{Event: "PreToolUse", Matcher: "Agent", Handler: Handler{Type: "command", Command: "/a b/ours", Args: []string{"<&>"}, Async: true}},
}

func ours(h Handler) bool { return h.Command == "/a b/ours" }

// change applies one edit and returns the file's new text.
func change(t rapid.TB, path string, wanted []Hook, before *Before) string {
	edit, err := Plan(path, wanted, ours, *before)
	if err == nil {
		*before, err = edit.Before, edit.Apply(filepath.Join(filepath.Dir(path), "backups"))
	}
	if err != nil {
		t.Fatalf("editing: %v", err)
	}
	data, _ := os.ReadFile(path) // a deleted file reads as empty
	return string(data)
}

func write(t rapid.TB, dir, text string) string {
	path := filepath.Join(dir, "settings.json")
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		t.Fatalf("writing: %v", err)
	}
	return path
}

// roundTrip checks that hooks go in once, and come out leaving the very same bytes.
func roundTrip(t rapid.TB, dir, text string) {
	path := write(t, dir, text)
	var before Before
	installed := change(t, path, testHooks, &before)
	found, err := Read(path)
	for _, h := range testHooks {
		if err != nil || !slices.ContainsFunc(found, h.Equal) {
			t.Fatalf("%v is missing (%v) from\n%s", h, err, installed)
		}
	}
	if again := change(t, path, testHooks, &before); again != installed {
		t.Fatalf("a second install changed\n%s\nto\n%s", installed, again)
	}
	if removed := change(t, path, nil, &before); removed != text {
		t.Fatalf("%q came back as %q", text, removed)
	}
}

var samples = []string{
	"", " \n", "{}", "{ }\n", "\ufeff", "\ufeff{\r\n\t\"a\": 1.50\r\n}\r\n", `{"hooks":{}}`, `{"hooks": {"Stop": [ ]}, "z": "\u00e9"}`,
	`{"hooks":{"Stop":[]},"hooks":{"Other":[]}}`, `{ "a" : 1 , "b" : [ ] }`,
	`{"hooks":{"Stop":[7,{"hooks":[]},{"hooks":[{"command":1}]}],"Odd":null}}`,
}

func FuzzRoundTrip(f *testing.F) {
	for _, text := range samples {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		dir := t.TempDir()
		if _, err := Plan(write(t, dir, text), testHooks, ours, Before{}); err != nil && !slices.Contains(samples, text) {
			t.Skip(err)
		}
		roundTrip(t, dir, text)
	})
}

func TestAnyLayoutSurvives(t *testing.T) {
	dir := t.TempDir()
	rapid.Check(t, func(t *rapid.T) {
		theirs := `{"matcher":"Bash","hooks":[{"type":"command","command":"lint"}]}`
		events := rapid.SampledFrom([]string{``, `"Stop":[]`, `"Stop":[` + theirs + `]`, `"A":[` + theirs + `],"PreToolUse":[` + theirs + `]`}).Draw(t, "events")
		keys := rapid.Permutation([]string{`"hooks":{` + events + `}`, `"model":"x"`, `"env":{}`}).Draw(t, "keys")
		var text bytes.Buffer
		compact := "{" + strings.Join(keys[:rapid.IntRange(0, 3).Draw(t, "count")], ",") + "}"
		if err := json.Indent(&text, []byte(compact), "", rapid.SampledFrom([]string{"", "\t", "    "}).Draw(t, "indent")); err != nil {
			t.Fatal(err)
		}
		roundTrip(t, dir, strings.ReplaceAll(text.String(), "\n", rapid.SampledFrom([]string{"\n", "\r\n", " ", "", "\n\n"}).Draw(t, "newline")))
	})
}

func TestAddedTextFollowsTheLayout(t *testing.T) {
	got := change(t, write(t, t.TempDir(), "{\r\n\t\"a\": 1\r\n}"), testHooks[:1], new(Before))
	want := strings.ReplaceAll(`{
	"a": 1,
	"hooks": {
		"Stop": [
			{
				"hooks": [
					{
						"type": "command",
						"command": "/a b/ours",
						"args": [],
						"timeout": 5
					}
				]
			}
		]
	}
}`, "\n", "\r\n")
	if got != want {
		t.Errorf("got\n%s\nwant\n%s", got, want)
	}
}

func TestOnlyOurHandlerLeavesASharedGroup(t *testing.T) {
	path := write(t, t.TempDir(), `{"hooks":{"Stop":[{"hooks":[{"command":"theirs"} ,{"command":"/a b/ours"}]}]}}`)
	if got, want := change(t, path, nil, new(Before)), `{"hooks":{"Stop":[{"hooks":[{"command":"theirs"}]}]}}`; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestBadSettingsNameLineAndCause(t *testing.T) {
	for text, want := range map[string]string{
		"{\n\"a\": 1,\n}":                 ":3: not valid JSON",
		"{\n// note\n}":                   ":2: not valid JSON",
		"\n[]":                            ":2: the settings are not a JSON object",
		"{\n\"hooks\": []}":               `:2: "hooks" is not an object`,
		"{\"hooks\": {\n\n\"Stop\": {}}}": `:3: "Stop" is not a list`,
		"\xff\xfe{\x00}\x00":              ":1: the file is not UTF-8",
	} {
		if _, err := Plan(write(t, t.TempDir(), text), testHooks, ours, Before{}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q gives %v, want %s", text, err, want)
		}
	}
}

func TestLinkToAMissingFileStaysALink(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("links need privileges")
	}
	dir := t.TempDir()
	path := filepath.Join(dir, "settings.json")
	if err := os.Symlink("dotfiles/claude.json", path); err != nil {
		t.Fatal(err)
	}
	change(t, path, testHooks, new(Before))
	if hooks, err := Read(filepath.Join(dir, "dotfiles", "claude.json")); len(hooks) != len(testHooks) {
		t.Errorf("the link's target has %v, %v", hooks, err)
	}
}

func TestAnEditMadeMeanwhileIsKept(t *testing.T) {
	dir := t.TempDir()
	path := write(t, dir, `{"model": "a"}`)
	edit, err := Plan(path, testHooks, ours, Before{})
	if err != nil {
		t.Fatal(err)
	}
	const theirs = `{"model": "b", "theme": "dark"}`
	write(t, dir, theirs)
	if err := edit.Apply(filepath.Join(dir, "backups")); err != nil {
		t.Fatal(err)
	}
	if hooks, err := Read(path); err != nil || len(hooks) != len(testHooks) {
		t.Errorf("the file has %v (%v)", hooks, err)
	}
	if saved, _ := filepath.Glob(filepath.Join(dir, "backups", "*", "*")); len(saved) != 1 {
		t.Errorf("one write left the backups %q", saved)
	}
	if left := change(t, path, nil, &edit.Before); left != theirs {
		t.Errorf("what is left is %s", left)
	}
}
