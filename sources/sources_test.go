package sources

import (
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"testing"

	"deputy/hook/host"
	"deputy/hook/table"
	"deputy/sources/internal/scratch"
	"deputy/sources/policy"
)

// The brackets in the project's name would be a glob if they were not quoted.
const app = "app[1]"

const machine = `
-- .claude/commands/mine.md --
-- .claude/knowledge/mine.md --
# Mine
-- .claude/deputy-examples.md --
| Prompt | Specialist |
|-|-|
| private | mine |
-- secret.md --
# Secret
-- app[1]/.git/HEAD --
-- app[1]/go.mod --
-- app[1]/src/main.go --
-- app[1]/docs/doc.md --
# Doc
-- app[1]/.claude/deputy.md --
---
notes: docs
---
-- app[1]/.claude/knowledge/ours.md --
# Ours
-- app[1]/.claude/knowledge/link.md --
-> $HOME/secret.md
`

func load(t *testing.T, options Options) *Inputs {
	t.Helper()
	in, err := Load(options)
	if err != nil {
		t.Fatal(err)
	}
	return in
}

func summary(in *Inputs) string {
	var paths []table.Path
	for _, note := range in.Notes {
		paths = append(paths, in.Spell(note.Path))
	}
	return fmt.Sprint(paths, in.Languages, len(in.Catalog.Entries), len(in.Policy.Examples), len(in.Notices))
}

func TestLoad(t *testing.T) {
	home := scratch.Home(t, machine)
	root := filepath.Join(home, app)
	const mine, link, ours = "${config}/knowledge/mine.md", "${project}/.claude/knowledge/link.md", "${project}/.claude/knowledge/ours.md ${project}/docs/doc.md"
	expect := func(options Options, want string) {
		t.Helper()
		if got := summary(load(t, options)); got != want {
			t.Errorf("%+v:\n got %s\nwant %s", options, got, want)
		}
	}
	expect(Options{}, "["+mine+"] [] 1 1 0")
	expect(Options{Dir: home, Public: true}, "[] [] 1 0 1")
	expect(Options{Dir: home, Public: true, Private: true}, "["+mine+"] [] 1 0 0")
	expect(Options{Dir: filepath.Join(root, "src")}, "["+mine+" "+ours+"] [go] 1 1 1")
	expect(Options{Catalogs: []string{root}}, "["+link+" "+ours+"] [go] 0 0 0")
	expect(Options{Dir: root, Catalogs: []string{filepath.Join(root, "src")}}, "[] [] 0 0 0")

	request, err := policy.Inspect(policy.Options{Root: root})
	if err != nil || request.Approve() != nil {
		t.Fatal("cannot approve:", err)
	}
	expect(Options{Dir: root}, "["+mine+" "+link+" "+ours+"] [go] 1 1 0")
}

func TestSpellOutsideTheBases(t *testing.T) {
	home := scratch.Home(t, machine)
	inHome, outside := filepath.Join(home, "x.md"), filepath.Join(filepath.Dir(home), "x.md")
	for _, c := range []struct {
		options Options
		want    string
	}{
		{Options{}, "${home}/x.md " + filepath.ToSlash(outside)},
		{Options{Public: true}, "${home}/x.md "},
		{Options{Public: true, Catalogs: []string{filepath.Join(home, app, "src")}}, " "},
	} {
		if in := load(t, c.options); string(in.Spell(inHome)+" "+in.Spell(outside)) != c.want {
			t.Errorf("%+v: got %q and %q", c.options, in.Spell(inHome), in.Spell(outside))
		}
	}
}

// state stands for what a stat of each path would notice.
func state(paths []string) (all []string) {
	for _, path := range paths {
		content, err := os.ReadFile(path)
		entries, _ := os.ReadDir(path)
		all = append(all, fmt.Sprint(string(content), err, entries))
	}
	return all
}

func TestEveryChangeIsNoticed(t *testing.T) {
	for file, matters := range map[string]bool{
		".claude/skills/new/SKILL.md": true, ".claude/commands/mine.md": true, ".claude/commands/a/b.md": true,
		".claude/settings.json": true, ".claude/plugins/installed_plugins.json": true, ".claude/deputy.md": true,
		".claude/deputy-examples.md": true, ".claude/knowledge/a/b.md": true, app + "/.claude/agents/a.md": true,
		app + "/.claude/settings.local.json": true, app + "/.claude/deputy.md": true, app + "/docs/new.md": true,
		".claude/history.jsonl": false, ".claude/projects/p/s.jsonl": false, ".claude/plugins/cache/x": false,
		app + "/src/main.go": false, app + "/new.go": false, app + "/.git/index": false, app + "/.claude/worktrees/w/a.go": false,
	} {
		home := scratch.Home(t, machine)
		in := load(t, Options{Dir: filepath.Join(home, app)})
		before := state(in.Consulted)
		scratch.Write(t, home, file, "new")
		noticed := !reflect.DeepEqual(before, state(in.Consulted))
		watched := slices.ContainsFunc(in.Watch, func(dir string) bool { return host.Within(filepath.Join(home, file), dir) })
		if noticed != matters || watched != matters {
			t.Errorf("%s: noticed %v, watched %v", file, noticed, watched)
		}
	}
}

func TestWideGlobIsNotWatched(t *testing.T) {
	home := scratch.Home(t, machine+"-- .claude/deputy.md --\n---\nnotes: '**/*.md'\n---\n")
	if in := load(t, Options{Dir: filepath.Join(home, app)}); slices.Contains(in.Watch, in.Root) || slices.Contains(in.Watch, in.ConfigDir) {
		t.Errorf("got %v", in.Watch)
	}
}

func TestLoaderReadsOnce(t *testing.T) {
	home := scratch.Home(t, machine)
	var loader Loader
	for _, dir := range []string{"", filepath.Join(home, app)} {
		in, err := loader.Load(Options{Dir: dir})
		if err != nil || in.Catalog.Entries[0].Body != "" || in.Notes[0].Title != "Mine" {
			t.Fatalf("got %+v, %v", in, err)
		}
		scratch.Write(t, home, ".claude/commands/mine.md", "Changed.")
		scratch.Write(t, home, ".claude/knowledge/mine.md", "# Changed")
	}
}

func TestNoHome(t *testing.T) {
	scratch.Home(t, "")
	for _, name := range []string{"HOME", "USERPROFILE", "CLAUDE_CONFIG_DIR"} {
		t.Setenv(name, "")
	}
	if _, err := Load(Options{}); err == nil {
		t.Error("the live catalog needs a home")
	}
	if in := load(t, Options{Catalogs: []string{"starter"}}); len(in.Catalog.Entries) == 0 {
		t.Error("a given folder needs none")
	}
}
