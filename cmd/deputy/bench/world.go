package main

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"deputy/gen/build"
	"deputy/sources/catalog"
	"deputy/sources/synthetic"
)

// tools are the programs that every world shares.
type tools struct {
	scratch, deputy, empty string
	goEnv                  []string
}

const emptyProgram = `package main

import (
	"io"
	"os"
)

func main() { io.ReadAll(os.Stdin) }
`

func buildTools(scratch string) (*tools, error) {
	t := &tools{scratch: scratch, deputy: filepath.Join(scratch, "deputy"), empty: filepath.Join(scratch, "empty")}
	if err := write(t.empty+".go", emptyProgram); err != nil {
		return nil, err
	}
	for binary, source := range map[string]string{t.deputy: "./cmd/deputy", t.empty: t.empty + ".go"} {
		if out, err := exec.Command("go", "build", "-o", binary, source).CombinedOutput(); err != nil {
			return nil, fmt.Errorf("building %s: %w\n%s", source, err, out)
		}
	}
	for _, name := range []string{"GOCACHE", "GOMODCACHE"} {
		value, err := exec.Command("go", "env", name).Output()
		if err != nil {
			return nil, err
		}
		t.goEnv = append(t.goEnv, name+"="+strings.TrimSpace(string(value)))
	}
	return t, nil
}

// world is a scratch home with a catalog, a project and deputy installed.
type world struct {
	*tools
	home, config, project, hook string
	env                         []string
}

func newWorld(t *tools, name string) (*world, error) {
	home, err := os.MkdirTemp(t.scratch, "home")
	if err != nil {
		return nil, err
	}
	w := &world{tools: t, home: home, config: filepath.Join(home, ".claude"), project: filepath.Join(home, "app")}
	w.env = append([]string{"PATH=" + os.Getenv("PATH"), "HOME=" + home, "CLAUDE_CONFIG_DIR=" + w.config, "CLAUDE_PROJECT_DIR=" + w.project,
		"CLAUDE_PID=" + strconv.Itoa(os.Getpid())}, t.goEnv...)
	for _, kind := range []string{"CONFIG", "DATA", "STATE", "CACHE"} {
		w.env = append(w.env, "XDG_"+kind+"_HOME="+filepath.Join(home, kind))
	}
	projects := 0
	if count, size, ok := strings.Cut(name, "x"); ok && !strings.ContainsAny(name, `/\.`) {
		projects, _ = strconv.Atoi(count)
		name = size
	}
	if err := w.furnish(name); err != nil {
		return nil, err
	}
	if err := w.deputyIn(w.project, "install"); err != nil {
		return nil, err
	}
	if err := w.addProjects(projects); err != nil {
		return nil, err
	}
	hooks, _ := filepath.Glob(filepath.Join(home, "DATA/deputy/installs/*/bin/deputy-hook*"))
	if len(hooks) != 1 {
		return nil, fmt.Errorf("found %d installed hooks", len(hooks))
	}
	w.hook = hooks[0] + "-timed" // a copy, because level rewrites it and sync would notice
	return w, build.Place(hooks[0], w.hook)
}

// furnish writes the project and the user's catalog: made up, or copied from a folder.
func (w *world) furnish(name string) error {
	var entries []catalog.Entry
	if size, err := strconv.Atoi(name); err == nil {
		entries = synthetic.Entries(size)
	} else if found, err := catalog.Folders(name); err != nil {
		return err
	} else {
		for _, e := range found.Entries {
			e.Name = strings.ReplaceAll(e.Name, ":", "-")
			entries = append(entries, e)
		}
	}
	for path, text := range map[string]string{
		".git/HEAD": "ref: refs/heads/main\n", "package.json": "{}\n", "src/index.ts": "export {}\n", "README.md": "# App\n",
		"../.claude/deputy.md": "---\ngate: {fallback: true}\n---\n", // whatever the catalog, TypeScript is gated
		"cases.jsonl":          strings.Repeat(`{"prompt":"thanks, commit that","gold":[]}`+"\n", 1000),
	} {
		if err := write(filepath.Join(w.project, path), text); err != nil {
			return err
		}
	}
	return synthetic.Write(w.config, entries)
}

// addProjects compiles in further projects, each with an entry of its own, and gives the first
// project 1,000 notes.
func (w *world) addProjects(n int) error {
	if n == 0 {
		return nil
	}
	for i, e := range synthetic.Entries(2000)[1000:] {
		if err := write(filepath.Join(w.project, ".claude/knowledge", e.Name+".md"), "# "+e.Description+"\n\n"+e.Body[:1200]); err != nil {
			return err
		}
		if i >= n-1 {
			continue
		}
		dir := filepath.Join(w.home, "project"+strconv.Itoa(i))
		if err := synthetic.Write(filepath.Join(dir, ".claude"), []catalog.Entry{e}); err != nil {
			return err
		}
		if err := w.deputyIn(dir, "sync"); err != nil {
			return err
		}
	}
	return w.deputyIn(w.project, "sync")
}

func (w *world) deputyIn(dir string, args ...string) error {
	cmd := exec.Command(w.deputy, args...)
	cmd.Dir, cmd.Env = dir, slices.Concat(w.env, []string{"CLAUDE_PROJECT_DIR=" + dir})
	if out, err := cmd.CombinedOutput(); err != nil {
		return fmt.Errorf("deputy %s: %w\n%s", args[0], err, out)
	}
	return nil
}

func write(path, text string) error {
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		return err
	}
	return os.WriteFile(path, []byte(text), 0o600)
}
