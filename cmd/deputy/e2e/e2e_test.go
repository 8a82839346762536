//go:build unix

package e2e

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"
)

// hintScript is the program `hint PROMPT`, which asks the installed hook without a client.
const hintScript = `#!/bin/sh
printf '{"hook_event_name":"UserPromptSubmit","cwd":"%s","prompt":"%s"}' "$PWD" "$1" |
	"$HOME"/.local/share/deputy/installs/*/bin/deputy-hook
`

func TestStories(t *testing.T) {
	binary := os.Getenv("DEPUTY_E2E_CLIENT")
	if binary == "" {
		t.Skip("DEPUTY_E2E_CLIENT is not set; `make e2e` installs the client and sets it")
	}
	if !filepath.IsAbs(binary) {
		t.Fatal("DEPUTY_E2E_CLIENT must be a full path: a client on PATH is never run")
	}
	bin := t.TempDir()
	goCommand(t, "build", "-o", bin, "deputy/cmd/deputy")
	if err := os.WriteFile(filepath.Join(bin, "hint"), []byte(hintScript), 0o700); err != nil {
		t.Fatal(err)
	}
	checkout := strings.TrimSpace(goCommand(t, "list", "-m", "-f", "{{.Dir}}"))
	caches := strings.Split(goCommand(t, "env", "GOCACHE", "GOMODCACHE"), "\n")

	setup := func(env *testscript.Env, mode string) error {
		home := filepath.Join(env.WorkDir, "home")
		env.Vars = append(env.Vars, "HOME="+home, "CLAUDE_CONFIG_DIR="+filepath.Join(home, ".claude"),
			"GOCACHE="+caches[0], "GOMODCACHE="+caches[1], "GOPROXY=off", "CHECKOUT="+checkout, "MODE="+mode,
			marketplaceVariable+"="+os.Getenv(marketplaceVariable),
			"PATH="+bin+string(filepath.ListSeparator)+env.Getenv("PATH"))
		env.Cd = filepath.Join(env.WorkDir, "app")
		s := &story{binary: binary}
		env.Values[storyKey{}] = s
		env.Defer(func() {
			s.kill()
			// Uninstalling waits for a rebuild that is still writing to the story's folder.
			uninstall := exec.CommandContext(t.Context(), filepath.Join(bin, "deputy"), "uninstall")
			uninstall.Env, uninstall.Dir = env.Vars, env.WorkDir
			_ = uninstall.Run()
		})
		if err := os.MkdirAll(filepath.Join(home, ".claude"), 0o700); err != nil {
			return err
		}
		git := exec.CommandContext(t.Context(), "git", "init", "-q", env.Cd)
		git.Env = env.Vars
		return git.Run()
	}
	deadline, _ := t.Deadline()
	for _, mode := range modes {
		run := inMode{t, mode}
		testscript.RunT(run, testscript.Params{
			Dir:       "../testdata/e2e",
			Cmds:      commands(),
			Condition: run.condition,
			Deadline:  deadline,
			Setup:     func(env *testscript.Env) error { return setup(env, mode) },
		})
	}
}

func goCommand(t *testing.T, args ...string) string {
	t.Helper()
	var complaint strings.Builder
	cmd := exec.CommandContext(t.Context(), "go", args...)
	cmd.Stderr = &complaint
	out, err := cmd.Output()
	if err != nil {
		t.Fatalf("go %s: %v\n%s", args[0], err, &complaint)
	}
	return string(out)
}
