package main

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"
)

func TestMain(m *testing.M) {
	testscript.Main(m, map[string]func(){"deputy": main})
}

// TestScripts runs the stories in testdata/script. Each starts in a folder of its own, $WORK, with
// HOME=$WORK/home and the client's configuration in $WORK/home/.claude. $CHECKOUT is this module.
func TestScripts(t *testing.T) { runScripts(t, "testdata/script") }

func runScripts(t *testing.T, dir string) {
	t.Helper()
	checkout, err := filepath.Abs("../..")
	if err != nil {
		t.Fatal(err)
	}
	shared := goEnv(t, "GOCACHE", "GOMODCACHE", "GOPROXY")
	testscript.Run(t, testscript.Params{
		Dir:                 dir,
		RequireExplicitExec: true,
		Setup: func(env *testscript.Env) error {
			home := filepath.Join(env.WorkDir, "home")
			env.Vars = append(env.Vars, shared...)
			env.Setenv("CHECKOUT", checkout)
			env.Setenv("HOME", home)
			env.Setenv("USERPROFILE", home)
			env.Setenv("CLAUDE_CONFIG_DIR", filepath.Join(home, ".claude"))
			for _, kind := range []string{"config", "data", "state", "cache"} {
				env.Setenv("XDG_"+strings.ToUpper(kind)+"_HOME", filepath.Join(home, "xdg", kind))
			}
			return os.MkdirAll(home, 0o700)
		},
		Condition: func(name string) (bool, error) {
			if name != "root" {
				return false, fmt.Errorf("unknown condition %q", name)
			}
			return os.Geteuid() == 0, nil
		},
		Cmds: map[string]func(*testscript.TestScript, bool, []string){"expand": expand, "fire": fire},
	})
}

// expand replaces environment variables, such as $WORK, in the files that it is given.
func expand(ts *testscript.TestScript, _ bool, paths []string) {
	for _, path := range paths {
		ts.Check(os.WriteFile(ts.MkAbs(path), []byte(os.Expand(ts.ReadFile(path), ts.Getenv)), 0o600))
	}
}

// goEnv returns "NAME=value" for settings that a scratch home would otherwise lose.
func goEnv(t *testing.T, names ...string) []string {
	t.Helper()
	out, err := exec.Command("go", append([]string{"env"}, names...)...).Output()
	if err != nil {
		t.Fatal(err)
	}
	values := strings.Split(strings.TrimSuffix(string(out), "\n"), "\n")
	for i, name := range names {
		values[i] = name + "=" + strings.TrimSpace(values[i])
	}
	return values
}
