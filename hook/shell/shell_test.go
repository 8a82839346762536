package shell

import (
	"errors"
	"io/fs"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"deputy/hook/shell/partial"
	"deputy/hook/shell/script"
)

func analyze(command, dir string) (Effects, error) {
	return Analyze(command, Env{Dir: dir, Lookup: func(string) (string, bool) { return "", false }, Root: func() string { return dir }})
}

// harmless commands write only below the working folder, so a real shell can say what they write.
var harmless = []string{
	`echo a > one 2>two; echo '> no' "> no" \> no >> "th ree"`,
	`f=d/a.b.c; touch ${f%.*} "${f%%.*}" ${f#*/} ${f/a/z} ${none:-default} $'e\x41'`,
	`touch {a,b{1,2}}.txt "{c,d}" n{1..2}`,
	`(cd d && touch in); touch out; cd d; touch ../up`,
	`list=(a "b c"); touch "${list[@]}" x${list[0]}; words="p q"; touch $words`,
	`put() { echo > "$1"; }; for n in a b; do put "d/$n"; done`,
	`printf '%s\n' a b | while read -r n; do touch "$n.log"; done; echo c e | xargs touch`,
	"cat > run <<EOF\ntouch \\$1 $(echo made)\nEOF\nbash run given",
	"cat <<-'EOF' | sh\n\ttouch \"$(basename d/x.y .y)\"\n\tEOF",
	`sh -c 'touch "$0" "$1"' zero one; eval "touch 'a b'"`,
}

func TestAgreesWithBash(t *testing.T) {
	if _, err := exec.LookPath("bash"); err != nil || runtime.GOOS == "windows" {
		t.Skip("needs bash")
	}
	for _, command := range harmless {
		dir := t.TempDir()
		bash := exec.Command("bash", "-c", "mkdir d; "+command)
		bash.Dir = dir
		if out, err := bash.CombinedOutput(); err != nil {
			t.Fatalf("%s: %v: %s", command, err, out)
		}
		var written, predicted []string
		walked := fs.WalkDir(os.DirFS(dir), ".", func(name string, entry fs.DirEntry, err error) error {
			if err == nil && !entry.IsDir() {
				written = append(written, filepath.Join(dir, name))
			}
			return err
		})
		effects, err := analyze(command, dir)
		if err := errors.Join(walked, err); err != nil {
			t.Fatal(err)
		}
		for _, w := range effects.Writes {
			predicted = append(predicted, path.Clean(w.Path))
		}
		slices.Sort(written)
		slices.Sort(predicted)
		if diff := cmp.Diff(written, predicted); diff != "" {
			t.Errorf("%s (-bash +analysis):\n%s", command, diff)
		}
	}
}

func TestLimits(t *testing.T) {
	repeat := strings.Repeat
	for name, c := range map[string]struct {
		command string
		want    error
	}{
		"size":             {repeat(" ", maxCommand+1), ErrSize},
		"substitutions":    {repeat("echo $(", 70) + repeat(")", 70), ErrNesting},
		"open brackets":    {repeat("( ", 1<<20), ErrNesting},
		"defaults":         {"echo " + repeat("${a:-", 70) + repeat("}", 70), ErrNesting},
		"wrappers":         {repeat("nice ", 70) + "true", ErrNesting},
		"a script's own":   {"echo 'sh f; sh f' > f; sh f", ErrNesting},
		"python":           {"python -c 'open" + repeat("(", 1000) + "'", script.ErrNesting},
		"python's text":    {"python <<'EOF'\nfor a in [" + repeat("'"+repeat("x", 2000)+"',", 256) + "]:\n" + repeat("open(a + a)\n", 1<<16) + "EOF", script.ErrWork},
		"many appends":     {repeat("echo some words that go into the notes >> notes.md\n", 5000), nil},
		"braces":           {"echo " + repeat("{a,b}", 40), ErrBraces},
		"loops":            {repeat("for a in 1 2 3 4 5 6 7 8 9; do ", 9) + "true" + repeat("; done", 9), ErrCommands},
		"doubling":         {"a=x;" + repeat("a=$a$a;", 60), ErrText},
		"a long chain":     {repeat("echo some words && ", 10_000) + "true", nil},
		"a long sequence":  {"echo {1..999999999}", nil},
		"quoted brackets":  {"echo '" + repeat("$( {a,b} ", 1<<14) + "'", nil},
		"a long heredoc":   {"cat > a <<EOF\n" + repeat("$a ( \\$( {\n", 1<<14) + "EOF", nil},
		"a long program":   {"python <<'EOF'\n" + repeat("a = open(a + 'x', [b for b in c])\n", 1<<12) + "EOF", nil},
		"nesting in reach": {repeat("echo \"$(", 60) + "true" + repeat(" ", 8192) + repeat(")\"", 60), nil},
	} {
		if _, err := analyze(c.command, "/p"); !errors.Is(err, c.want) {
			t.Errorf("%s: got %v, want %v", name, err, c.want)
		}
	}
}

func TestEditsDoNotEachKeepTheWholeProgram(t *testing.T) {
	program := strings.Repeat("open('a', 'w')\n", 2000)
	effects, err := analyze("python <<'EOF'\n"+program+"EOF", "/p")
	if err != nil || len(effects.Writes) != 2000 || len(effects.Writes[0].Text) >= len(program) {
		t.Errorf("%d writes, %v", len(effects.Writes), err)
	}
}

func TestLongHeredocsReadLikeShortOnes(t *testing.T) {
	for _, command := range []string{
		"cat > a <<'EOF' && touch b\nBODY\nEOF\ntouch c",
		"sh <<\"EOF\"\nBODY\nEOF",
		"cat > a <<'EOF'\nBODY\nEOF is not the end\nrm b\nEOF",
		"cat > a <<'EOF'\nEOF\nBODY\nEOF",
		"echo \"<<'EOF'\"\nBODY\nEOF",
		"cat > a <<'A' 3<<'B'\nBODY\nA\nrm b\nB",
		"x=1 xy=2; cat > a <<EOF\n$x ${x}y $xy \\$x \\`no\\` a\\\nb \\n\nBODY\nEOF",
		"x=1; cat <<EOF > a\n${x:-2} $ $1 $(touch b) `touch c`\nBODY\nEOF",
		"cat > a <<EOF\nBODY\n\\\nEOF\nrm b\nEOF",
		"echo $((1<<EOF ))\nBODY\nEOF",
	} {
		const short = "touch inside #"
		long := short + strings.Repeat("x", 4096)
		want, _ := analyze(strings.Replace(command, "BODY", short, 1), "/p")
		got, _ := analyze(strings.Replace(command, "BODY", long, 1), "/p")
		for i := range got.Writes {
			got.Writes[i].Text = strings.Replace(got.Writes[i].Text, long, short, 1)
		}
		if diff := cmp.Diff(want, got); diff != "" || len(want.Writes) == 0 {
			t.Errorf("%q:\n%s", command, diff)
		}
	}
}

func FuzzAnalyze(f *testing.F) {
	for _, command := range harmless {
		f.Add(command)
	}
	f.Fuzz(func(t *testing.T, command string) {
		effects, _ := analyze(command, "/p")
		for _, w := range effects.Writes {
			if !partial.Rooted(w.Path) || strings.HasPrefix(w.Path, partial.Unknown) {
				t.Errorf("%q is not an absolute path", w.Path)
			}
		}
	})
}
