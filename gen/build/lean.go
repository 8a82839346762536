package build

import (
	"context"
	"encoding/json"
	"fmt"
	"go/version"
	"os"
	"path/filepath"
	"strings"
)

// What follows makes a hook start faster than one from a plain "go build". It changes no answer.

const shellModule = "mvdan.cc/sh/v3"

// noFileutil stands in for the package of that name in shellModule. The real one compiles two
// regular expressions at start-up, a twentieth of a whole hook call, and only the shell printer
// uses it, which the hook never calls.
const noFileutil = "package fileutil\n\nfunc Shebang([]byte) string { return \"\" }\n"

// leanShell makes the module in dir use the pinned shell parser, checked against go.sum, with
// noFileutil beside it.
func (t Toolchain) leanShell(ctx context.Context, scratch, dir string) error {
	out, err := t.run(ctx, scratch, "mod", "download", "-C", dir, "-json", shellModule)
	if err != nil {
		return err
	}
	var module struct{ Dir string }
	if err := json.Unmarshal([]byte(out[max(0, strings.IndexByte(out, '{')):]), &module); err != nil {
		return fmt.Errorf("finding %s: %w", shellModule, err)
	}
	entries, err := os.ReadDir(filepath.Join(module.Dir, "syntax"))
	if err != nil {
		return err
	}
	files := map[string][]byte{"shell/fileutil/fileutil.go": []byte(noFileutil)}
	copies := map[string]string{"go.mod": filepath.Join(dir, "go.mod"), "shell/go.mod": filepath.Join(module.Dir, "go.mod")}
	for _, entry := range entries {
		if name := entry.Name(); strings.HasSuffix(name, ".go") && !strings.HasSuffix(name, "_test.go") {
			copies["shell/syntax/"+name] = filepath.Join(module.Dir, "syntax", name)
		}
	}
	for name, from := range copies {
		if files[name], err = os.ReadFile(from); err != nil {
			return err
		}
	}
	files["go.mod"] = append(files["go.mod"], "\nreplace "+shellModule+" => ./shell\n"...)
	return writeFiles(dir, files)
}

// experiments is the value of GOEXPERIMENT. A hook ends before its first garbage collection, and
// the collector that Go 1.26 defaults to touches a second page for each size of object. Only that
// release is known to have the switch.
func (t Toolchain) experiments() string {
	if version.Lang(release(t.Go)) == "go1.26" {
		return "nogreenteagc"
	}
	return ","
}
