package call

import (
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"testing"

	"deputy/hook/event"
	"deputy/hook/table"
)

func TestEachFolderGetsItsProfile(t *testing.T) {
	set := &table.Set{Profiles: make([]table.Profile, 5)}
	for i, p := range []table.Project{{Dir: "/code"}, {Dir: "/code/app", Covers: true}, {Dir: "/code/app/pkg"}, {Dir: "/code/app/vendor/lib", Covers: true}} {
		p.Dir, p.Profile = filepath.FromSlash(p.Dir), i+1
		set.Projects = append(set.Projects, p)
	}
	t.Setenv("CLAUDE_PROJECT_DIR", "")
	for dir, want := range map[string]int{
		"": 0, "/elsewhere": 0, "/code": 1, "/code/new": 0, "/code/apple": 0,
		"/code/app": 2, "/code/app/": 2, "/code/app/.claude/worktrees/w": 2,
		"/code/app/pkg": 3, "/code/app/pkg/deep": 2, "/code/app/vendor/lib/src": 4,
	} {
		if c := New(set, &event.Event{Cwd: dir}); c.Profile != &set.Profiles[want] {
			t.Errorf("%q gets %+v, want profile %d", dir, c.Project, want)
		}
	}
	t.Setenv("CLAUDE_PROJECT_DIR", "/code/app")
	if c := New(set, &event.Event{Cwd: "/elsewhere"}); c.Profile != &set.Profiles[2] {
		t.Errorf("after a cd the session gets %+v", c.Project)
	}
}

func TestANestedRepositoryIsAnotherProject(t *testing.T) {
	root := t.TempDir()
	for _, dir := range []string{".git", "src", "libs/other/.git", ".claude/worktrees/w/.git"} {
		if err := os.MkdirAll(filepath.Join(root, dir), 0o700); err != nil {
			t.Fatal(err)
		}
	}
	set := &table.Set{Profiles: make([]table.Profile, 2), Projects: []table.Project{{Dir: root, Covers: true, Profile: 1}}}
	t.Setenv("CLAUDE_PROJECT_DIR", "")
	for dir, want := range map[string]int{"src": 1, "libs": 1, "libs/other": 0, "libs/other/src": 0, ".claude/worktrees/w/src": 1} {
		if c := New(set, &event.Event{Cwd: filepath.Join(root, dir)}); c.Profile != &set.Profiles[want] {
			t.Errorf("%q gets %+v, want profile %d", dir, c.Project, want)
		}
	}
}

func TestTheCommandLineIsTheClients(t *testing.T) {
	t.Setenv("CLAUDE_PID", strconv.Itoa(os.Getpid()))
	c := Call{}
	if c.Teammate(); !slices.Equal(c.Args, os.Args) {
		t.Errorf("read %q, want %q", c.Args, os.Args)
	}
}
