package gate

import (
	"encoding/json"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"sync"
	"testing"
	"testing/fstest"

	"github.com/google/go-cmp/cmp"
	"mvdan.cc/sh/v3/syntax"
	"pgregory.net/rapid"

	"deputy/compiler"
	"deputy/hook/call"
	"deputy/hook/event"
	"deputy/hook/table"
	"deputy/sources"
	"deputy/sources/catalog"
	"deputy/sources/policy"
)

var compiled = sync.OnceValues(func() (*table.Set, error) {
	agent := func(name, description string, writes bool) catalog.Entry {
		return catalog.Entry{Name: name, Kind: table.Agent, Description: description, CanWrite: writes}
	}
	set, _, err := compiler.Set(&sources.Inputs{Policy: &policy.Policy{}, Catalog: &catalog.Catalog{Entries: []catalog.Entry{
		agent("golang-pro", "Writes Go services.", true),
		agent("python-pro", "Writes Python.", true),
		{Name: "python-testing", Kind: table.Skill, Path: "/skills/python-testing/SKILL.md", Description: "Testing with pytest."},
		agent("rust-reader", "Reads Rust.", false),
		{Name: "solo", Kind: table.Agent, Description: "Works alone.", Launches: "none"},
		{Name: "lead", Kind: table.Agent, Description: "Leads.", Launches: "Agent(golang-pro, Plan)"},
	}}})
	return set, err
})

// world is a home folder with a project in it.
type world struct {
	testing.TB
	home, root   string
	policy       table.Gate
	base         event.Event
	args, denied []string // the client's command line, and its deny rules
}

func newWorld(t testing.TB) *world {
	t.Helper()
	home, err := filepath.EvalSymlinks(t.TempDir())
	w := &world{TB: t, home: home, root: filepath.Join(home, "app")}
	w.must(err)
	files := fstest.MapFS{}
	for name := range strings.FieldsSeq(`.git/HEAD README.md package.json docs/guide.md src/index.ts src/app/page.tsx src/lib/util.js
		api/server.py cmd/app/main.go dist/index.js node_modules/a/index.js scripts/release.sh .claude/worktrees/w/.git .claude/worktrees/w/src/index.ts`) {
		files[name] = &fstest.MapFile{}
	}
	w.must(os.CopyFS(w.root, files))
	for name, target := range map[string]string{"docs/shortcut.rst": "../src/index.ts", "linked": "src", "src/elsewhere.ts": "../../a.ts", "loop": "loop"} {
		if err := os.Symlink(target, filepath.Join(w.root, name)); err != nil {
			t.Skip("no symbolic links here:", err)
		}
	}
	for name, value := range map[string]string{"HOME": home, "USERPROFILE": home, "CLAUDE_PROJECT_DIR": w.root,
		"CLAUDE_CONFIG_DIR": "", "XDG_DATA_HOME": "", "XDG_STATE_HOME": "", "DEPUTY_GATE": ""} {
		t.Setenv(name, value)
	}
	w.base = event.Event{Cwd: w.root, SessionID: "s1", PromptID: "p1"}
	w.policy.Fallback = true // most cases are about what a call writes, whoever could take it
	return w
}

func (w *world) must(err error) {
	if w.Helper(); err != nil {
		w.Fatal(err)
	}
}

// put writes a file, named from the home folder.
func (w *world) put(name, text string) {
	name = filepath.Join(w.home, name)
	w.must(os.MkdirAll(filepath.Dir(name), 0o700))
	w.must(os.WriteFile(name, []byte(text), 0o600))
}

// call makes a tool call from the keys and values of its input.
func (w *world) call(tool string, input ...string) *call.Call {
	set, err := compiled()
	w.must(err)
	fields := map[string]string{}
	for i := 0; i < len(input); i += 2 {
		fields[input[i]] = input[i+1]
	}
	text, err := json.Marshal(fields)
	w.must(err)
	e := w.base
	e.Tool, e.Input = tool, event.Object(text)
	profile := set.Profiles[0]
	profile.Policy.Gate, profile.Denied = w.policy, w.denied
	return &call.Call{Event: &e, Profile: &profile, Set: set, Args: append([]string{"claude"}, w.args...)}
}

func (w *world) bash(command string) *call.Call { return w.call("Bash", "command", command) }

func (w *world) write(name string) *call.Call {
	return w.call("Write", "file_path", filepath.Join(w.root, name), "content", "x")
}

func (w *world) want(want event.Decision, c *call.Call) {
	if w.Helper(); Check(c).Decision != want {
		v, err := Explain(c)
		w.Errorf("%s: want %v, got %+v (%v)", c.Input, want, v, err)
	}
}

func commands(t testing.TB, file string) []string {
	t.Helper()
	text, err := os.ReadFile(filepath.Join("testdata", file))
	if err != nil {
		t.Fatal(err)
	}
	var all []string
	for line := range strings.Lines(string(text)) {
		line = strings.TrimRight(line, "\r\n")
		if more, ok := strings.CutPrefix(line, "| "); ok {
			all[len(all)-1] += "\n" + more
		} else if line != "" && line[0] != '#' {
			all = append(all, line)
		}
	}
	return all
}

func TestCommands(t *testing.T) {
	w := newWorld(t)
	for _, command := range commands(t, "denied.txt") {
		w.want(event.Deny, w.bash(command))
	}
	for _, command := range commands(t, "passed.txt") {
		w.want(event.Pass, w.bash(command))
	}
}

// The cases are model-labelled calls on a project at /home/user/app, written without sight of the gate.
func TestLabelledCalls(t *testing.T) {
	w := newWorld(t)
	for _, name := range commands(t, "project.txt") {
		w.put("app/"+name, "")
	}
	for _, line := range commands(t, "calls.jsonl") {
		row := event.Object(strings.ReplaceAll(line, "/home/user", filepath.ToSlash(w.home)))
		c := w.call(row.Text("tool"))
		if c.Input = event.Object(row.Get("input").Raw); row.Text("cwd") != "" {
			c.Cwd = row.Text("cwd")
		}
		w.want(map[string]event.Decision{"deny": event.Deny, "pass": event.Pass}[row.Text("want")], c)
	}
}

func TestQuotedProseNeverChangesAVerdict(t *testing.T) {
	w := newWorld(t)
	all := append(commands(t, "denied.txt"), commands(t, "passed.txt")...)
	piece := rapid.SampledFrom([]string{"rm src/index.ts", " > src/a.ts", "'", `"`, "\n", "$(", "`", "(((", "<<EOF", "; cd /tmp", "deputy uninstall", `\`, "#", "{a,b}"})
	rapid.Check(t, func(t *rapid.T) {
		command := rapid.SampledFrom(all).Draw(t, "command")
		prose := strings.Join(rapid.SliceOf(piece).Draw(t, "prose"), "")
		quoted, err := syntax.Quote(prose, syntax.LangBash)
		w.must(err)
		before := rapid.SampledFrom([]string{"echo " + quoted, "git commit -m " + quoted, "cat >/tmp/notes.md <<'PROSE'\n" + prose + "\nPROSE"}).Draw(t, "carrier")
		if plain, got := Check(w.bash(command)).Decision, Check(w.bash(before+"\n"+command)).Decision; got != plain {
			t.Fatalf("%v became %v", plain, got)
		}
	})
}

func TestToolsAndCallers(t *testing.T) {
	w := newWorld(t)
	w.want(event.Deny, w.write("src/a.ts"))
	w.want(event.Deny, w.call("Edit", "file_path", "cmd/app/main.go"))
	w.want(event.Deny, w.call("NotebookEdit", "notebook_path", "a.ipynb"))
	w.want(event.Deny, w.call("Monitor", "command", "echo > a.ts"))
	w.want(event.Pass, w.call("Read", "file_path", "src/index.ts"))
	w.want(event.Pass, w.write("src/main.rs"))
	w.want(event.Deny, w.write("Cargo.toml"))

	w.base.AgentType = "python-pro"
	w.want(event.Deny, w.write("src/a.ts"))
	w.want(event.Pass, w.write("api/a.py"))
	w.base.AgentID = "a1"
	w.want(event.Pass, w.write("src/a.ts"))
}

func TestWhereTheSessionStarted(t *testing.T) {
	w := newWorld(t)
	for dir, want := range map[string]event.Decision{
		"": event.Pass, ".claude": event.Pass, "app/docs": event.Deny, "app/.claude/worktrees/w": event.Deny, "other": event.Pass,
	} {
		t.Setenv("CLAUDE_PROJECT_DIR", filepath.Join(w.home, dir))
		w.want(want, w.write("src/a.ts"))
	}
	w.must(os.Symlink(w.root, filepath.Join(w.home, "alias")))
	t.Setenv("CLAUDE_PROJECT_DIR", filepath.Join(w.home, "alias"))
	w.want(event.Deny, w.write("src/a.ts"))
}

func TestFoldersThatAreNoProject(t *testing.T) {
	for _, variable := range []string{"HOME", "CLAUDE_CONFIG_DIR", "TMPDIR"} {
		t.Run(variable, func(t *testing.T) {
			if runtime.GOOS == "windows" {
				t.Skip("the variables have other names")
			}
			w := newWorld(t)
			alias := filepath.Join(w.home, "alias")
			w.must(os.Symlink(w.root, alias))
			t.Setenv(variable, alias)
			w.want(event.Pass, w.write("src/a.ts"))
		})
	}
}

func TestWindowsPaths(t *testing.T) {
	w := newWorld(t)
	w.base.Cwd = `C:\Users\me\app`
	t.Setenv("CLAUDE_PROJECT_DIR", w.base.Cwd)
	w.want(event.Deny, w.call("Write", "file_path", `c:\users\ME\app\src\a.ts`))
	w.want(event.Pass, w.call("Write", "file_path", `C:\Users\me\app\dist\a.js`))
	w.want(event.Pass, w.call("Write", "file_path", `D:\Users\me\app\src\a.ts`))
	w.want(event.Deny, w.bash(`cd /c/Users/me/app/src && echo > a.ts`))
	w.want(event.Deny, w.bash(`sed.exe -i s/a/b/ 'src\a.ts'`))
	w.want(event.Pass, w.bash(`echo > 'C:\Temp\a.ts'`))
}

func TestPolicy(t *testing.T) {
	w := newWorld(t)
	w.policy = table.Gate{Fallback: true, Gated: []string{"*.proto", "scripts/"}, Pass: []string{"src/legacy/**", "scripts/free.py"}, Roots: []table.Path{table.HomeBase + "lib"}}
	for name, want := range map[string]event.Decision{
		"api/v1/a.proto": event.Deny, "scripts/a.py": event.Deny, "scripts/free.py": event.Pass, "src/legacy/a/b.ts": event.Pass,
		"../lib/a.ts": event.Deny, "../lib/README.md": event.Pass, "node_modules/a/a.proto": event.Pass,
	} {
		w.want(want, w.write(name))
	}
	for mode, want := range map[table.GateMode]event.Decision{table.GateAsk: event.Ask, table.GateWarn: event.Pass, table.GateOff: event.Pass} {
		w.policy.Mode = mode
		w.want(want, w.write("src/a.ts"))
		if warned := Check(w.write("src/a.ts")).Context != ""; warned != (mode == table.GateWarn) {
			t.Errorf("mode %d: warned = %v", mode, warned)
		}
		if banner := Banner(w.call("")).Context; (banner == "") != (mode == table.GateOff) || strings.Count(banner, "\n") > 2 {
			t.Errorf("mode %d: banner %q", mode, banner)
		}
	}
	w.policy.Mode = table.GateDeny
	t.Setenv("DEPUTY_GATE", "off")
	w.want(event.Pass, w.write("src/a.ts"))
}

func TestMergeConflicts(t *testing.T) {
	w := newWorld(t)
	w.put("app/src/index.ts", "a\r\n<<<<<<< HEAD\r\nb\r\n=======\r\nc\r\n>>>>>>> other\r\n")
	w.want(event.Pass, w.write("src/index.ts"))
	w.want(event.Deny, w.bash("sed -i s/a/b/ src/index.ts api/server.py"))
	w.put("app/.git/MERGE_MSG", "Merge\n\n# Conflicts:\n#\tapi/server.py\n")
	w.want(event.Pass, w.write("api/server.py"))
}

func TestDenialNamesWhoShouldWrite(t *testing.T) {
	w := newWorld(t)
	for name, parts := range map[string][]string{
		"src/a.ts":        {"src/a.ts is application source (TypeScript)", "general-purpose [Agent tool]", "temp folder"},
		"go.mod":          {"go.mod is build configuration", "golang-pro [Agent tool]"},
		"tests/test_a.py": {"python-pro [Agent tool]", "read the skill /skills/python-testing/SKILL.md"},
		"src/\x1b\n.ts":   {`src/\x1b\n.ts`},
	} {
		for _, part := range parts {
			if reason := Check(w.write(name)).Reason; !strings.Contains(reason, part) {
				t.Errorf("%q lacks %q", reason, part)
			}
		}
	}
}

func TestAGeneratorMayNotReplaceThePolicy(t *testing.T) {
	w := newWorld(t)
	w.want(event.Ask, w.bash("python gen.py > .claude/deputy.md"))
}

func TestWrites(t *testing.T) {
	w := newWorld(t)
	w.base.AgentID = "a1"
	got := Writes(w.bash("rm -r src/lib; echo > /tmp/a; tee README.md .claude/worktrees/w/api/$x.py README.md"))
	if diff := cmp.Diff([]string{"README.md", "api/*.py", "src/lib/util.js"}, got); diff != "" {
		t.Error(diff)
	}
}

func FuzzCommand(f *testing.F) {
	w := newWorld(f)
	for _, command := range append(commands(f, "denied.txt"), commands(f, "passed.txt")...) {
		f.Add(command)
	}
	worker := *w
	worker.base.AgentID = "a1"
	f.Fuzz(func(t *testing.T, command string) {
		w, worker := *w, worker
		w.TB, worker.TB = t, t
		if v, _ := Explain(w.bash(command)); v.Outcome == Deny && (v.Agent == "" || strings.Contains(v.Reason, "\n")) {
			t.Errorf("a denial needs an agent and one line: %+v", v)
		}
		if v, _ := Explain(worker.bash(command)); v.Outcome == Deny {
			t.Errorf("a worker was denied: %+v", v)
		}
	})
}

func BenchmarkCheck(b *testing.B) {
	w := newWorld(b)
	for name, c := range map[string]*call.Call{
		"command": w.bash("go test ./... 2>&1 | tail -5"),
		"heredoc": w.bash("cat > docs/a.md <<'EOF'\n" + strings.Repeat("some words > more\n", 64<<10/18) + "EOF"),
		"write":   w.call("Write", "file_path", "src/a.ts", "content", strings.Repeat("let a = 1\n", 1<<20/10)),
	} {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				Check(c)
			}
		})
	}
}
