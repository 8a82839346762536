package install

import (
	"errors"
	"os"
	"path/filepath"
	"runtime"

	"deputy/cmd/deputy/install/settings"
	"deputy/hook/host"
	"deputy/sources/textfile"
)

// The settings name no personal path. They reach the programs through a link for each scope, which
// exists while that scope is the one to run them. The links stand below the path of the home folder,
// so that two machines which share a configuration folder each have their own.
const linksInShell = "${CLAUDE_CONFIG_DIR:-$HOME/.claude}/" + host.Links + "/$HOME"

func (in *Installation) link(scope Scope) string {
	return filepath.Join(in.ConfigDir, host.Links, host.Home(), string(scope))
}

// serves reports whether a scope's entries should run the hook. Committed ones give way to the user's.
func (in *Installation) serves(scope Scope) bool {
	return in.has(scope) && (scope != Project || !in.has(User))
}

// reaches reports whether a scope's entries find the hook.
func (in *Installation) reaches(scope Scope) bool {
	target, _ := os.Readlink(in.link(scope))
	return runtime.GOOS == "windows" || target == in.path("bin")
}

func (in *Installation) relink() error {
	if runtime.GOOS == "windows" {
		return nil
	}
	_ = os.Remove(filepath.Join(in.ConfigDir, oldLink)) // there is rarely one
	for _, scope := range []Scope{User, Project, Local} {
		link := in.link(scope)
		if in.serves(scope) && in.reaches(scope) {
			continue
		}
		if err := os.Remove(link); err != nil && !textfile.Missing(err) {
			return err
		}
		if !in.serves(scope) {
			continue
		}
		if err := errors.Join(settings.MakeFolder(filepath.Dir(link)), os.Symlink(in.path("bin"), link)); err != nil {
			return err
		}
	}
	for dir := filepath.Dir(in.link(User)); len(dir) > len(in.ConfigDir) && os.Remove(dir) == nil; { // while they are empty
		dir = filepath.Dir(dir)
	}
	return nil
}
