// Package scratch lays out home folders for tests.
package scratch

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"
)

// Home makes a folder that holds the files of a txtar archive, and makes it the home folder for
// the rest of the test.
func Home(t testing.TB, archive string) string {
	t.Helper()
	home, err := filepath.EvalSymlinks(t.TempDir())
	if err != nil {
		t.Fatal(err)
	}
	t.Setenv("HOME", home)
	t.Setenv("USERPROFILE", home)
	t.Setenv("CLAUDE_CONFIG_DIR", filepath.Join(home, ".claude"))
	t.Setenv("CLAUDE_CODE_PLUGIN_CACHE_DIR", "")
	for _, kind := range []string{"CONFIG", "DATA", "STATE", "CACHE"} {
		t.Setenv("XDG_"+kind+"_HOME", filepath.Join(home, "xdg", kind))
	}
	for _, file := range txtar.Parse([]byte(archive)).Files {
		Write(t, home, file.Name, string(file.Data))
	}
	return home
}

// Write puts one file below home, with "$HOME" in it replaced. "-> TARGET" makes a symbolic link.
func Write(t testing.TB, home, name, content string) {
	t.Helper()
	path, content := filepath.Join(home, name), strings.ReplaceAll(content, "$HOME", filepath.ToSlash(home))
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		t.Fatal(err)
	}
	if target, ok := strings.CutPrefix(content, "-> "); ok {
		if err := os.Symlink(strings.TrimSpace(target), path); err != nil {
			t.Skip("no symbolic links here:", err)
		}
	} else if err := os.WriteFile(path, []byte(content), 0o600); err != nil {
		t.Fatal(err)
	}
}

// Relative spells the paths in text from the home folder, with slashes.
func Relative(home, text string) string {
	return strings.ReplaceAll(filepath.ToSlash(text), filepath.ToSlash(home)+"/", "")
}
