package catalog

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"deputy/hook/table"
	"deputy/sources/internal/scratch"
)

// TestLive runs the homes in testdata. Each lists the "agents" and "skills" that can be invoked
// from its "start" folder, and pieces of the messages about what is "skipped".
func TestLive(t *testing.T) {
	archives, _ := filepath.Glob("testdata/*.txtar")
	for _, archive := range archives {
		t.Run(filepath.Base(archive), func(t *testing.T) {
			home := scratch.Home(t, strings.Join(lines(archive), "\n"))
			start := filepath.Join(append([]string{home}, lines(filepath.Join(home, "start"))...)...)
			found := live(t, home, start)
			names := map[string][]string{}
			for _, entry := range found.Entries {
				list := "skills"
				if entry.Kind == table.Agent {
					list = "agents"
				}
				names[list] = append(names[list], entry.Name)
				if entry.Description == "loses" || !slices.Contains(found.Consulted, entry.Path) {
					t.Errorf("%s comes from %s, which should lose or is not in Consulted", entry.Name, entry.Path)
				}
			}
			for _, list := range []string{"agents", "skills"} {
				if diff := cmp.Diff(lines(filepath.Join(home, list)), names[list]); diff != "" {
					t.Errorf("%s (-want +got):\n%s", list, diff)
				}
			}
			skipped := scratch.Relative(home, fmt.Sprint(found.Skipped))
			for _, want := range lines(filepath.Join(home, "skipped")) {
				if !strings.Contains(skipped, want) {
					t.Errorf("%q is not in %s", want, skipped)
				}
			}
		})
	}
}

func lines(path string) (found []string) {
	data, _ := os.ReadFile(path)
	for line := range strings.Lines(string(data)) {
		found = append(found, strings.TrimSuffix(line, "\n"))
	}
	return found
}

func live(t testing.TB, home, start string) *Catalog {
	t.Helper()
	found, err := (&Finder{ManagedDir: filepath.Join(home, "managed")}).Live(filepath.Join(home, ".claude"), start)
	if err != nil {
		t.Fatal(err)
	}
	return found
}

func TestFolders(t *testing.T) {
	home := scratch.Home(t, `
-- .claude/commands/live.md --
-- shaped/commands/a.md --
-- repo/.claude/commands/b.md --
-- repo/commands/not-ours.md --
-- market/.claude-plugin/marketplace.json --
{"plugins": [{"name": "p", "source": "./p"}, {"name": "far", "source": {"source": "github"}}, {"name": "out", "source": "../shaped"}]}
-- market/p/.claude-plugin/plugin.json --
{"name": "p"}
-- market/p/commands/c.md --
`)
	for dirs, want := range map[string]string{"shaped": "a", "repo": "b", "market": "p:c", "market/p": "p:c", "repo shaped repo": "a b"} {
		t.Chdir(home)
		found, err := Folders(strings.Fields(dirs)...)
		if err != nil {
			t.Fatal(err)
		}
		var names []string
		for _, entry := range found.Entries {
			names = append(names, entry.Name)
		}
		if got := strings.Join(names, " "); got != want {
			t.Errorf("%s: got %q, want %q", dirs, got, want)
		}
	}
	if _, err := Folders("missing"); err == nil {
		t.Error("a missing folder is no error")
	}
}

func TestAgentTools(t *testing.T) {
	for keys, want := range map[string]string{
		"":                                       "true [] []",
		"tools: *":                               "true [] []",
		"tools: []":                              "false [] []",
		"tools: Read, Bash(echo Write now)":      "false [] []",
		"tools: Read Edit":                       "true [] []",
		"tools: [Read, Write]\nhint: [a] [b]":    "true [] []",
		"disallowedTools: Write, Edit":           "false [] []",
		"permissionMode: plan":                   "false [] []",
		"skills: a, p:b":                         "true [a p:b] []",
		"tools: mcp__b__x, mcp__b__y, mcp__a":    "false [] [a b]",
		"mcpServers:\n- a\n- b: {command: node}": "true [] [a b]",
	} {
		home := scratch.Home(t, "-- .claude/agents/a.md --\n---\nname: a\ndescription: d\n"+keys+"\n---\n")
		entry := live(t, home, "").Entries[0]
		if got := fmt.Sprint(entry.CanWrite, entry.Skills, entry.Servers); got != want {
			t.Errorf("%q: got %s, want %s", keys, got, want)
		}
	}
}

func TestAgentAsSaved(t *testing.T) {
	const clean = "---\nname: a\ndescription: Good for: caf\u00e9s\n---\nBody.\n"
	for saved, cause := range map[string]string{
		"\ufeff" + clean:                        "",
		strings.ReplaceAll(clean, "\n", "\r\n"): "",
		clean + "\x00":                          "",
		strings.ReplaceAll(clean, "\n", "\r"):   "CR alone",
		"\xff\xfe-\x00-\x00-\x00\n\x00":         "UTF-16",
		"\x89PNG\r\n\x1a\n\x00":                 "not text",
		clean + strings.Repeat("x", maxSize):    "limit",
	} {
		home := scratch.Home(t, "")
		scratch.Write(t, home, ".claude/agents/a.md", saved)
		found := live(t, home, "")
		if cause == "" && (len(found.Entries) != 1 || found.Entries[0].Description != "Good for: caf\u00e9s" || found.Entries[0].Body != "Body.\n") ||
			cause != "" && (len(found.Entries) != 0 || !strings.Contains(fmt.Sprint(found.Skipped), cause)) {
			t.Errorf("%.40q: got %v, skipped %v", saved, found.Entries, found.Skipped)
		}
	}
}

func TestListed(t *testing.T) {
	home := scratch.Home(t, `
-- .claude/commands/bare.md --
-- .claude/skills/p/.claude-plugin/plugin.json --
{"name": "p"}
-- .claude/skills/p/commands/bare.md --
-- .claude/skills/p/commands/when.md --
---
when_to_use: Now.
---
-- .claude/skills/paths/SKILL.md --
---
paths: "*.go"
---
`)
	got := map[string]bool{}
	for _, entry := range live(t, home, "").Entries {
		got[entry.Name] = entry.Listed
	}
	if diff := cmp.Diff(map[string]bool{"bare": true, "p:bare": false, "p:when": true, "paths": false}, got); diff != "" {
		t.Error(diff)
	}
}

func TestStarterIsClean(t *testing.T) {
	found, err := Folders("../starter")
	if err != nil || len(found.Entries) < 30 || len(found.Skipped)+len(found.Recovered) > 0 {
		t.Fatalf("got %+v, %v", found, err)
	}
}

func BenchmarkLive(b *testing.B) {
	for _, n := range []int{500, 5000} {
		home := scratch.Home(b, "")
		for i := range n {
			scratch.Write(b, home, fmt.Sprintf(".claude/skills/s%d/SKILL.md", i), "---\ndescription: Does a thing.\n---\n"+strings.Repeat("Some words of advice.\n", 300))
		}
		b.Run(fmt.Sprint(n), func(b *testing.B) {
			for b.Loop() {
				live(b, home, "")
			}
		})
	}
}

func TestTooManyFolders(t *testing.T) {
	home := scratch.Home(t, "-- commands/a/b/c.md --\n")
	s := newSearch(new(Finder))
	s.walked = make([]string, maxFolders-1)
	s.localCommands(home, scopeFolder)
	if _, err := s.finish(); err == nil || !strings.Contains(err.Error(), "limit of 50000 folders") || len(s.candidates) > 0 {
		t.Errorf("got %v after %d files", err, len(s.candidates))
	}
}
