package install

import (
	"cmp"
	"errors"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"syscall"

	"deputy/cmd/deputy/install/settings"
	"deputy/hook/host"
	"deputy/sources/textfile"
)

// The settings name no personal path. They reach the programs through a link for each scope, which
// exists while that scope is the one to run them. The links are in the home folder, so that machines
// which share a configuration folder each have their own, and below the path of that configuration
// folder, so that one machine can have several.
const linksInShell = "$HOME/" + host.Links + "/${CLAUDE_CONFIG_DIR:-$HOME/.claude}"

func link(configDir string, scope Scope) string {
	return filepath.Join(host.Home(), host.Links, configDir, string(scope))
}

// serves reports whether a scope's entries should run the hook. Committed ones give way to the user's.
func (in *Installation) serves(scope Scope) bool {
	return in.has(scope) && (scope != Project || !in.has(User))
}

// reaches reports whether a scope's entries find the hook, for a client with this environment.
func (in *Installation) reaches(scope Scope) bool {
	target, _ := os.Readlink(link(cmp.Or(in.named, in.ConfigDir), scope))
	return runtime.GOOS == "windows" || target == in.path("bin")
}

// relink makes the links for each name that the configuration folder has been known by.
func (in *Installation) relink() (err error) {
	if runtime.GOOS == "windows" {
		return nil
	}
	if host.Home() == "" {
		return errors.New("cannot find the home folder: set HOME")
	}
	if !in.serves(Project) { // until then, checkouts that have not been mended go on working, and are told
		_ = os.Remove(filepath.Join(in.ConfigDir, oldLink))
	}
	names := slices.Concat(in.Names, []string{in.ConfigDir, cmp.Or(in.named, in.ConfigDir), textfile.Real(in.ConfigDir)})
	in.Names = slices.Compact(slices.Sorted(slices.Values(names)))
	for _, name := range in.Names {
		for _, scope := range []Scope{User, Project, Local} {
			err = errors.Join(err, in.setLink(link(name, scope), in.serves(scope)))
		}
	}
	return err
}

func (in *Installation) setLink(path string, wanted bool) error {
	target, err := os.Readlink(path)
	if wanted && target == in.path("bin") || !wanted && target != in.path("bin") {
		return nil
	}
	if err == nil {
		if err := os.Remove(path); err != nil {
			return err
		}
	}
	if wanted {
		return errors.Join(settings.MakeFolder(filepath.Dir(path), 0o700), os.Symlink(in.path("bin"), path))
	}
	for dir := filepath.Dir(path); len(dir) > len(host.Home()) && syscall.Rmdir(dir) == nil; { // while they are empty
		dir = filepath.Dir(dir)
	}
	return nil
}
