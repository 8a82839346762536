package build

import (
	"os"
	"path/filepath"
	"slices"
	"testing"
)

// fakeGo lays out a toolchain of some release and returns its go command.
func fakeGo(t *testing.T, release string) string {
	t.Helper()
	root := t.TempDir()
	if err := writeFiles(root, map[string][]byte{"VERSION": []byte(release + "\ntime\n"), "bin/" + Executable("go"): nil}); err != nil {
		t.Fatal(err)
	}
	path := filepath.Join(root, "bin", Executable("go"))
	if err := os.Chmod(path, 0o700); err != nil {
		t.Fatal(err)
	}
	return path
}

func TestFind(t *testing.T) {
	old, recent, last := fakeGo(t, "go1.19.8"), fakeGo(t, "go1.99.0"), fakeGo(t, "go"+MinimumGo+".0")
	for name, test := range map[string]struct{ path, named, want string }{
		"PATH comes first":       {path: recent, want: recent},
		"PATH lacks Go":          {path: filepath.Join(t.TempDir(), "none"), want: last},
		"PATH has an old Go":     {path: old, want: last},
		"a named Go always wins": {path: recent, named: old, want: old},
	} {
		t.Setenv("PATH", filepath.Dir(test.path))
		t.Setenv("DEPUTY_GO", test.named)
		if got, err := Find(Toolchain{Go: last}); got.Go != test.want {
			t.Errorf("%s: found %q (%v), want %q", name, got.Go, err, test.want)
		}
	}
}

func TestCachesAreRemembered(t *testing.T) {
	t.Setenv("GOCACHE", "now")
	t.Setenv("GOMODCACHE", "")
	t.Setenv("GOPATH", "")
	if got, want := caches([]string{"GOCACHE=then", "GOMODCACHE=then"}), []string{"GOCACHE=now", "GOMODCACHE=then"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestSourceStaysInItsFolder(t *testing.T) {
	if err := writeFiles(filepath.Join(t.TempDir(), "generated"), map[string][]byte{"../go.mod": nil}); err == nil {
		t.Error("a file was written outside the folder")
	}
}
