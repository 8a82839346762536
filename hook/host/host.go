// Package host names the folders that the client and deputy use, from the environment alone.
//
// Each function returns "" when the environment does not say.
package host

import (
	"os"
	"path/filepath"
	"strings"
)

// Home is the user's home folder.
func Home() string {
	home, _ := os.UserHomeDir()
	return home
}

// ConfigDir is the client's configuration folder.
func ConfigDir() string {
	if dir := os.Getenv("CLAUDE_CONFIG_DIR"); dir != "" {
		return filepath.Clean(dir)
	}
	return below(Home(), ".claude")
}

// Links is the folder, below the home folder, through which the settings find deputy's programs. It
// does not follow XDG_DATA_HOME, which the client's environment may lack.
const Links = ".local/share/deputy/run"

// DataDir holds what deputy keeps: the installed hook, backups, trust records and inboxes.
func DataDir() string { return xdg("XDG_DATA_HOME", ".local/share") }

// StateDir holds what expires: the workers' ledger and the gate's marks.
func StateDir() string { return xdg("XDG_STATE_HOME", ".local/state") }

// Within reports whether the clean path is dir or lies below it.
func Within(path, dir string) bool {
	rest, ok := strings.CutPrefix(path, dir)
	return ok && dir != "" && (rest == "" || os.IsPathSeparator(rest[0]) || os.IsPathSeparator(dir[len(dir)-1]))
}

func xdg(variable, fallback string) string {
	if dir := os.Getenv(variable); filepath.IsAbs(dir) {
		return filepath.Join(dir, "deputy")
	}
	return below(Home(), fallback+"/deputy")
}

func below(dir, name string) string {
	if dir == "" {
		return ""
	}
	return filepath.Join(dir, name)
}
