package catalog

import (
	"cmp"
	"errors"
	"os"
	"path/filepath"
	"slices"

	"deputy/hook/host"
	"deputy/sources/internal/checkout"
)

// Live finds what a client started in startDir can invoke. With no startDir, or the home folder,
// that is the user's catalog alone.
func (f *Finder) Live(configDir, startDir string) (*Catalog, error) {
	if configDir == "" {
		return nil, errors.New("cannot find Claude Code's configuration: set HOME or CLAUDE_CONFIG_DIR")
	}
	configDir, err := filepath.Abs(configDir)
	if err != nil {
		return nil, err
	}
	if startDir, err = Project(configDir, startDir); err != nil {
		return nil, err
	}
	s, managed := newSearch(f), cmp.Or(f.ManagedDir, systemManagedDir())
	s.readAllSettings(configDir, startDir, managed)

	// The first to claim a name keeps it, so this order is the client's precedence.
	managed = filepath.Join(managed, ".claude")
	s.localAgents(managed, scopeManaged)
	for _, dir := range s.projectFolders(configDir, startDir, "agents") {
		s.localAgents(dir, scopeProject)
	}
	s.localAgents(configDir, scopeUser)
	s.localSkills(managed, scopeManaged)
	s.localSkills(configDir, scopeUser)
	for _, dir := range s.projectFolders(configDir, startDir, "skills") {
		s.localSkills(dir, scopeProject)
	}
	s.localCommands(managed, scopeManaged)
	s.localCommands(configDir, scopeUser)
	for _, dir := range s.projectFolders(configDir, startDir, "commands") {
		s.localCommands(dir, scopeProject)
	}
	s.enabledPlugins(configDir, startDir)
	s.dropUnlikelyWatches(configDir, startDir)
	return s.finish()
}

// dropUnlikelyWatches keeps a path whose folder is missing only where someone is likely to make
// it, and not in every folder up to "/".
func (s *search) dropUnlikelyWatches(configDir, startDir string) {
	root := startDir
	if root != "" {
		root = host.Repository(root)
	}
	s.Watch = slices.DeleteFunc(s.Watch, func(path string) bool {
		return !host.Within(path, configDir) && !host.Within(path, root) && !isDir(filepath.Dir(path))
	})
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
// of the repository, or below the home folder. A worktree that lacks the given kind of folder
// borrows that of its main checkout.
func (s *search) projectFolders(configDir, start, kind string) []string {
	if start == "" {
		return nil
	}
	var folders []string
	for dir := start; !sameFile(dir, host.Home()); dir = filepath.Dir(dir) {
		if folder := filepath.Join(dir, ".claude"); !sameFile(folder, configDir) {
			folders = append(folders, folder)
		}
		if _, err := os.Lstat(filepath.Join(dir, ".git")); err == nil || dir == filepath.Dir(dir) {
			break
		}
		s.consult(filepath.Join(dir, ".git")) // only while it is missing: once there, it changes all the time
	}
	if root, main := host.Repository(start), checkout.Main(start); main != root && !isDir(filepath.Join(root, ".claude", kind)) {
		folders = append(folders, filepath.Join(main, ".claude"))
	}
	return folders
}

func sameFile(a, b string) bool {
	infoA, errA := os.Stat(a)
	infoB, errB := os.Stat(b)
	return a == b || errA == nil && errB == nil && os.SameFile(infoA, infoB)
}
