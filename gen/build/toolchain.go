package build

import (
	"context"
	"errors"
	"fmt"
	"go/version"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"deputy/hook/host"
	"deputy/sources/textfile"
)

// MinimumGo is the earliest release of Go that builds a hook.
const MinimumGo = "1.26"

// ErrNoGo reports that no Go toolchain was found, and what to install.
var ErrNoGo = errors.New("building the hook needs Go " + MinimumGo + " or later, and none was found: install it from https://go.dev/dl/, " +
	"or name its go command in DEPUTY_GO; without Go, `deputy install --hook FILE` registers a hook built elsewhere")

// Toolchain is a go command and the caches that it uses. An installation remembers it, because the
// client's environment often lacks what the person's shell has.
type Toolchain struct {
	Go  string   `json:"go"`
	Env []string `json:"env,omitempty"` // NAME=value
}

// Find locates Go: at DEPUTY_GO if that is set, else on PATH, where it was last, or where its
// installers put it. One that is too old is the last choice, since it can at best download another.
// The caches that last names are kept unless the environment names others.
func Find(last Toolchain) (Toolchain, error) {
	candidates := append([]string{"go", last.Go}, usualPlaces()...)
	if named := os.Getenv("DEPUTY_GO"); named != "" {
		candidates = []string{named}
	}
	var found []string
	for _, candidate := range candidates {
		if path, err := exec.LookPath(candidate); err == nil {
			found = append(found, path)
		}
	}
	if len(found) == 0 {
		return Toolchain{}, ErrNoGo
	}
	path, err := filepath.Abs(found[max(0, slices.IndexFunc(found, recentEnough))])
	return Toolchain{Go: path, Env: caches(last.Env)}, err
}

func recentEnough(goCommand string) bool { return !TooOld(release(goCommand)) }

// release reads a toolchain's release from its own files. A wrapper has none, and gives "".
func release(goCommand string) string {
	text, _ := textfile.Read(filepath.Join(filepath.Dir(textfile.Real(goCommand)), "..", "VERSION"))
	first, _, _ := strings.Cut(text, "\n")
	return first
}

// TooOld reports whether a release, such as "go1.22.1", is known to be before [MinimumGo].
func TooOld(release string) bool {
	return version.IsValid(release) && version.Compare(release, "go"+MinimumGo) < 0
}

func usualPlaces() []string {
	roots := []string{os.Getenv("GOROOT"), "/usr/local/go", "/opt/homebrew", "/usr/local", "/usr", "/usr/lib/go",
		"/snap", "/opt/local", "/home/linuxbrew/.linuxbrew", filepath.Join(os.Getenv("ProgramFiles"), "Go")}
	for _, pattern := range []string{".local/go", ".go", ".nix-profile", "sdk/go*",
		".local/share/mise/installs/go/*", ".asdf/installs/golang/*/go", "scoop/apps/go/current"} {
		found, _ := filepath.Glob(filepath.Join(host.Home(), pattern)) // an odd home folder only loses these guesses
		slices.Reverse(found)                                          // later versions first
		roots = append(roots, found...)
	}
	var places []string
	for _, root := range roots {
		if filepath.IsAbs(root) {
			places = append(places, filepath.Join(root, "bin", "go"))
		}
	}
	return places
}

func caches(last []string) []string {
	var env []string
	for _, name := range []string{"GOCACHE", "GOMODCACHE", "GOPATH"} {
		if value := os.Getenv(name); value != "" {
			env = append(env, name+"="+value)
		} else if i := slices.IndexFunc(last, func(s string) bool { return strings.HasPrefix(s, name+"=") }); i >= 0 {
			env = append(env, last[i])
		}
	}
	return env
}

// Version returns the toolchain's version, such as "go1.26.0".
func (t Toolchain) Version(ctx context.Context) (string, error) {
	return t.run(ctx, os.TempDir(), "env", "GOVERSION")
}

// run runs the go command in dir, for this machine whatever the person builds for. Each setting
// has a value, since an empty one would let the `go env -w` file through.
func (t Toolchain) run(ctx context.Context, dir string, args ...string) (string, error) {
	cmd := exec.CommandContext(ctx, t.Go, args...)
	cmd.Dir = dir
	cmd.Env = slices.Concat(cmd.Environ(), t.Env, []string{
		"GOOS=" + runtime.GOOS, "GOARCH=" + runtime.GOARCH, "GOAMD64=v1", "GOARM64=v8.0",
		"GOFLAGS=-buildvcs=false", "GOWORK=off", "GO111MODULE=on", "GOEXPERIMENT=" + t.experiments(), "GOFIPS140=off",
		"CGO_ENABLED=0", "GOTMPDIR=" + dir,
		"GOROOT=", // each go command knows its own
	})
	out, err := cmd.CombinedOutput()
	text := strings.TrimSpace(string(out))
	if err != nil {
		return "", fmt.Errorf("go %s failed (%w): %s%s", args[0], err, text, advice(text))
	}
	return text, nil
}

// advice names the fix for the failures of the go command that people meet.
func advice(output string) string {
	has := func(text string) bool { return strings.Contains(output, text) }
	switch {
	case has("requires go >="), has("invalid go version"), has("toolchain not available"):
		return "\ninstall a later Go from https://go.dev/dl/"
	case has("no space left"):
		return "\nfree some disk space"
	case has("GOPROXY"), has("dial tcp"):
		return "\nthe first build downloads the hook's libraries: run it once with a network"
	case has("undefined: table.Layout"):
		return "\nthe source was generated by another version of deputy: run `deputy generate` again"
	}
	return ""
}
