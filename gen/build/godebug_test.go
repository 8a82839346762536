package build

import (
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestOverlayOnlyWhereItApplies(t *testing.T) {
	const with, without = "package godebugs\n" + removedList + "}\n", "package godebugs\n"
	for name, test := range map[string]struct {
		root, file, source string
		want               bool
	}{
		"a release with the list":    {"go", godebugTable, with, true},
		"a release without it":       {"go", godebugTable, without, false},
		"a release without the file": {"go", "VERSION", "", false},
		"in the module cache":        {"mod/toolchain", godebugTable, with, false},
		"beside the module cache":    {"modern", godebugTable, with, true},
	} {
		dir := t.TempDir()
		root := filepath.Join(dir, test.root)
		if err := writeFiles(root, map[string][]byte{test.file: []byte(test.source)}); err != nil {
			t.Fatal(err)
		}
		if got, err := writeOverlay(t.TempDir(), root, filepath.Join(dir, "mod")); err != nil || (got != "") != test.want {
			t.Errorf("%s: got %q, %v", name, got, err)
		}
	}
}

// Name a later Go in DEPUTY_GO to run this.
func TestHookIgnoresRemovedGODEBUG(t *testing.T) {
	tools, err := Find(Toolchain{})
	if err != nil {
		t.Skip(err)
	}
	root, err := tools.run(t.Context(), t.TempDir(), "env", "GOROOT")
	if err != nil {
		t.Fatal(err)
	}
	if version, _ := tools.Version(t.Context()); strings.HasPrefix(version, "go1.26") || strings.Contains(root, "toolchain@") {
		t.Skip("needs Go 1.27 or later, outside the module cache")
	}
	source, generated := os.DirFS("../../generated"), map[string][]byte{}
	err = fs.WalkDir(source, ".", func(path string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			generated[path], err = fs.ReadFile(source, path)
		}
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	hook := filepath.Join(t.TempDir(), Executable("hook"))
	if err := tools.Hook(t.Context(), generated, t.TempDir(), hook); err != nil {
		t.Fatal(err)
	}
	t.Setenv("GODEBUG", "tlskyber=0,asynctimerchan=1")
	if err := Smoke(t.Context(), hook); err != nil {
		t.Error(err)
	}
}
