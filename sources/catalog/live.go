package catalog

import (
	"errors"
	"os"
	"path/filepath"
	"slices"

	"deputy/hook/host"
)

// Live is the function of that name, reading through f.
func (f *Finder) Live(configDir, startDir string) (*Catalog, error) {
	if configDir == "" {
		return nil, errors.New("cannot find Claude Code's configuration: set HOME or CLAUDE_CONFIG_DIR")
	}
	configDir, err := filepath.Abs(configDir)
	if err != nil {
		return nil, err
	}
	s := newSearch(f)
	s.readSettings(filepath.Join(configDir, "settings.json"))
	var projects []string
	if startDir, err = Project(configDir, startDir); err != nil {
		return nil, err
	} else if startDir != "" {
		s.readSettings(filepath.Join(startDir, ".claude", "settings.json"))
		for _, dir := range slices.Compact([]string{startDir, host.Repository(startDir)}) {
			s.readSettings(filepath.Join(dir, ".claude", "settings.local.json"))
		}
		projects = projectFolders(configDir, startDir)
	}

	// The first to claim a name keeps it, so this order is the client's precedence.
	for _, dir := range projects {
		s.localAgents(dir, scopeProject)
	}
	s.localAgents(configDir, scopeUser)
	for _, find := range []func(dir, scope string){s.localSkills, s.localCommands} {
		find(configDir, scopeUser)
		for _, dir := range projects {
			find(dir, scopeProject)
		}
	}
	s.enabledPlugins(configDir, startDir)
	return s.finish()
}

// Project returns startDir as an absolute path, or "" if a client started there is in no project:
// it is empty, the home folder or the configuration folder.
func Project(configDir, startDir string) (string, error) {
	if startDir == "" || sameFile(startDir, host.Home()) || sameFile(startDir, configDir) {
		return "", nil
	}
	return filepath.Abs(startDir)
}

// projectFolders lists the .claude folders from start upwards, nearest first. It ends at the root
// of the repository, or below the home folder.
func projectFolders(configDir, start string) []string {
	var folders []string
	for dir := start; !sameFile(dir, host.Home()); dir = filepath.Dir(dir) {
		if folder := filepath.Join(dir, ".claude"); !sameFile(folder, configDir) {
			folders = append(folders, folder)
		}
		if _, err := os.Lstat(filepath.Join(dir, ".git")); err == nil || dir == filepath.Dir(dir) {
			break
		}
	}
	return folders
}

func sameFile(a, b string) bool {
	infoA, errA := os.Stat(a)
	infoB, errB := os.Stat(b)
	return a == b || errA == nil && errB == nil && os.SameFile(infoA, infoB)
}
