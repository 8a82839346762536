package router_test

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"deputy/compiler"
	"deputy/hook/call"
	"deputy/hook/event"
	"deputy/hook/router"
	"deputy/hook/table"
	"deputy/sources"
	"deputy/sources/catalog"
	"deputy/sources/policy"
)

const starter = "../../sources/starter"

// desk is a compiled catalog that answers prompts.
type desk struct {
	*router.Router
	set *table.Set
}

// open compiles the given catalog folders together with a folder that holds files.
func open(t testing.TB, files map[string]string, folders ...string) desk {
	t.Helper()
	dir := t.TempDir()
	t.Setenv("HOME", t.TempDir())
	t.Setenv("CLAUDE_CONFIG_DIR", t.TempDir())
	if err := os.Mkdir(filepath.Join(dir, "agents"), 0o700); err != nil {
		t.Fatal(err)
	}
	for name, text := range files {
		path := filepath.Join(dir, name)
		if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	in, err := sources.Load(sources.Options{Catalogs: append(folders, dir)})
	if err != nil {
		t.Fatal(err)
	}
	return compile(t, in)
}

func openEntries(t testing.TB, entries []catalog.Entry, languages ...string) desk {
	t.Helper()
	return compile(t, &sources.Inputs{Catalog: &catalog.Catalog{Entries: entries}, Policy: &policy.Policy{}, Languages: languages})
}

func compile(t testing.TB, in *sources.Inputs) desk {
	t.Helper()
	set, problems, err := compiler.Set(in)
	if err != nil || len(problems) > 0 {
		t.Fatal(err, problems)
	}
	return desk{router.New(set.Lexicon, &set.Profiles[0]), set}
}

func (d desk) hint(prompt string) string {
	c := call.New(d.set, &event.Event{Name: event.UserPromptSubmit, Prompt: prompt})
	decision := d.Route(prompt)
	return decision.Hint(&c, c.Policy.Gate.Mode.Stops())
}

// expect holds each prompt's hint to start with the given names, or to be absent for "".
func (d desk) expect(t *testing.T, first map[string]string) {
	t.Helper()
	for prompt, names := range first {
		decision := d.Route(prompt)
		got, want := decision.Names(), strings.Fields(names)
		if len(got) < len(want) || !slices.Equal(got[:len(want)], want) || names == "" && len(got) > 0 {
			t.Errorf("%q names %v (confidence %.1f), want %v", prompt, got, decision.Confidence, want)
		}
	}
}

func agent(name, description string) catalog.Entry {
	plugin, _, inPlugin := strings.Cut(name, ":")
	if !inPlugin {
		plugin = ""
	}
	return catalog.Entry{Name: name, Plugin: plugin, Description: description, CanWrite: true}
}

func skill(name, description string) catalog.Entry {
	e := agent(name, description)
	e.Kind, e.CanWrite = table.Skill, false
	return e
}
