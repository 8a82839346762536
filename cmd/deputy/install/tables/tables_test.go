package tables

import (
	"errors"
	"os"
	"path/filepath"
	"testing"

	"deputy/cmd/deputy/install/stamp"
	"deputy/hook/table"
)

func TestEqualCatalogsAreSharedAcrossRuns(t *testing.T) {
	home := t.TempDir()
	t.Setenv("HOME", home)
	t.Setenv("XDG_DATA_HOME", filepath.Join(home, "data"))
	t.Setenv("CLAUDE_CONFIG_DIR", filepath.Join(home, ".claude"))
	project := func(name, description string) string {
		dir := filepath.Join(home, name, ".claude", "commands")
		if err := os.MkdirAll(dir, 0o700); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(filepath.Join(dir, "go.md"), []byte(description), 0o600); err != nil {
			t.Fatal(err)
		}
		return filepath.Join(home, name)
	}
	path := filepath.Join(home, "tables")
	compile := func(projects ...string) *table.Set {
		state := Open(path, stamp.Stamp{})
		set, err := state.Compile(projects)
		if err != nil {
			t.Fatal(err)
		}
		for i := range state.Units { // as if the files had been written long before
			state.Units[i].Sum, _ = stamp.NewSheet().Sum(state.Units[i].Sources)
		}
		if err := state.Save(); err != nil {
			t.Fatal(err)
		}
		return set
	}
	a := project("a", "Deploys the site.")
	compile(a)
	b, c := project("b", "Deploys the site."), project("c", "Waters the plants.")
	set := compile(a, b, c)
	catalog := func(i int) *table.Catalog { return set.Profiles[set.Projects[i].Profile].Catalog }
	if catalog(0) != catalog(1) || catalog(0) == catalog(2) || len(set.Profiles) != 3 {
		t.Errorf("the projects have the catalogs %p, %p and %p in %d profiles", catalog(0), catalog(1), catalog(2), len(set.Profiles))
	}
	if state := Open(path, stamp.Stamp{}); !state.Current([]string{a, b, c}) || state.Current([]string{a, b}) {
		t.Error("the state is not current for just its own projects")
	}
	if Open(path, stamp.Stamp{Size: 1}).Current([]string{a, b, c}) {
		t.Error("tables from another deputy count as current")
	}
}

func TestAFailureInNoFileIsRetriedByTheNextSyncOnly(t *testing.T) {
	r, projects := run{sheet: stamp.NewSheet()}, []string{t.TempDir()}
	var user Unit
	user.stamp(r.sheet)
	state := State{Units: []Unit{user, r.lastGood(projects[0], errors.New("over a limit"))}}
	if state.Current(projects) || !state.Unchanged(projects) {
		t.Errorf("current %t, unchanged %t", state.Current(projects), state.Unchanged(projects))
	}
}
