// Package call joins one event to the tables of the project that it came from.
package call

import (
	"cmp"
	"os"
	"path/filepath"
	"strings"

	"deputy/hook/event"
	"deputy/hook/host"
	"deputy/hook/table"
)

// Call is what the router, the gate and the worker rules decide on.
type Call struct {
	*event.Event
	*table.Profile
	Set     *table.Set
	Project *table.Project // nil where no project is compiled in
	Args    []string       // the client's command line; nil until it is needed

	absent []string     // see [Call.Lacks]
	rules  *launchRules // nil until they are needed
}

// New finds the profile for an event. It opens no file.
func New(set *table.Set, e *event.Event) Call {
	c := Call{Event: e, Profile: &set.Profiles[0], Set: set}
	if len(set.Projects) > 0 {
		if c.Project = find(set.Projects, c.StartDir()); c.Project != nil {
			c.Profile = &set.Profiles[c.Project.Profile]
		}
	}
	return c
}

// find prefers the project started in dir itself, then the innermost one that covers it.
func find(projects []table.Project, dir string) *table.Project {
	var best *table.Project
	for i := range projects {
		switch p := &projects[i]; {
		case p.Dir == dir:
			return p
		case p.Covers && host.Within(dir, p.Dir) && (best == nil || len(p.Dir) > len(best.Dir)):
			best = p
		}
	}
	if best != nil && inOtherRepository(dir, best.Dir) {
		return nil
	}
	return best
}

// inOtherRepository reports whether dir, below root, lies in a repository of its own. The client's
// worktrees are the same project. Only a folder that is not compiled in yet costs this look.
func inOtherRepository(dir, root string) bool {
	own := host.Repository(dir)
	if len(own) <= len(root) || filepath.Dir(own) == filepath.Join(root, ".claude", "worktrees") {
		return false
	}
	_, err := os.Lstat(filepath.Join(own, ".git")) // outside any repository, own is dir
	return err == nil
}

// StartDir is the folder in which the client was started.
func (c *Call) StartDir() string {
	if dir := cmp.Or(os.Getenv("CLAUDE_PROJECT_DIR"), c.Cwd); dir != "" {
		return filepath.Clean(dir)
	}
	return ""
}

// Root is the project's repository. It looks at the file system unless the project is compiled in.
func (c *Call) Root() string {
	if c.Project != nil {
		return c.Project.Root
	}
	return host.Repository(c.StartDir())
}

// Expand turns a compiled path into one on this machine.
func (c *Call) Expand(path table.Path) string {
	if rest, ok := strings.CutPrefix(string(path), table.ProjectBase); ok {
		return filepath.Join(c.Root(), rest)
	}
	if rest, ok := strings.CutPrefix(string(path), table.ConfigBase); ok {
		return filepath.Join(host.ConfigDir(), rest)
	}
	if rest, ok := strings.CutPrefix(string(path), table.HomeBase); ok {
		return filepath.Join(host.Home(), rest)
	}
	return filepath.FromSlash(string(path))
}
