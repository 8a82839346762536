// Package catalog finds the agents, skills and commands that Claude Code lets the model invoke.
package catalog

import (
	"fmt"
	"os"
	"path/filepath"

	"deputy/hook/table"
	"deputy/sources/diag"
	"deputy/sources/textfile"
)

// Limits on one discovery.
const (
	MaxFiles   = 50_000 // definitions
	maxFolders = 50_000 // among agents and commands, where one link can lead to the whole disk
)

// The values of Entry.Scope.
const (
	scopeManaged = "managed"
	scopeUser    = "user"
	scopeProject = "project"
	scopePlugin  = "plugin"
	scopeFolder  = "folder"
)

// Entry is one callable agent, skill or command.
type Entry struct {
	Name        string     `json:"name"` // exactly what the tool takes
	Kind        table.Kind `json:"kind"`
	Scope       string     `json:"scope"`            // "managed", "user", "project", "plugin" or "folder"
	Plugin      string     `json:"plugin,omitempty"` // the namespace, for a plugin's entry
	Path        string     `json:"path"`             // absolute
	Description string     `json:"description"`      // "" when the frontmatter has no usable one
	WhenToUse   string     `json:"whenToUse,omitempty"`
	Listed      bool       `json:"listed"`             // the client's own listing shows it to the model
	CanWrite    bool       `json:"canWrite,omitempty"` // an agent whose tools let it change files
	Skills      []string   `json:"skills,omitempty"`   // the skills that an agent preloads
	Servers     []string   `json:"servers,omitempty"`  // MCP servers in an agent's tools or mcpServers
	Launches    string     `json:"-"`                  // see [table.Entry]
	Body        string     `json:"-"`                  // the Markdown after the frontmatter
}

// Catalog is the result of one discovery.
type Catalog struct {
	Entries   []Entry        // sorted by name, then kind
	Denied    []string       // the settings' deny rules for the Agent tool
	Skipped   []diag.Problem // what is not indexed, and why
	Recovered []diag.Problem // what is indexed although its file has a fault
	Notices   []diag.Problem // those of Skipped that the user should always hear of: settings that cannot be read
	Consulted []string       // every file and folder read, listed or looked for: if none changed, neither did the result
	Watch     []string       // a few files and folders for the client to watch that cover Consulted
}

// Finder runs discoveries that share what they read: each file and folder is read once in its
// life, so it does not see later changes. The zero value is ready, and safe for concurrent use.
type Finder struct {
	ManagedDir string // where an organisation keeps settings and entries; "" for the system's folder

	listings    textfile.Memo[[]os.DirEntry]
	objects     textfile.Memo[object]
	definitions textfile.Memo[*definition]
	linkTargets textfile.Memo[string]
	realPaths   textfile.Memo[string]
}

// Folders reads only the given folders, each a .claude-shaped folder, a repository that holds
// .claude, a plugin or a marketplace. Where names clash, the earlier folder wins.
func Folders(dirs ...string) (*Catalog, error) { return new(Finder).Folders(dirs...) }

// Folders is the function of that name, reading through f.
func (f *Finder) Folders(dirs ...string) (*Catalog, error) {
	s := newSearch(f)
	for _, given := range dirs {
		dir, err := filepath.Abs(given)
		if err == nil {
			_, err = os.ReadDir(dir)
		}
		if err != nil {
			return nil, fmt.Errorf("catalog folder: %w", err)
		}
		s.folder(dir)
	}
	return s.finish()
}

// folder reads one folder by its shape.
func (s *search) folder(dir string) {
	switch {
	case s.exists(filepath.Join(dir, marketplaceFile)):
		s.wholeMarketplace(dir)
	case s.exists(filepath.Join(dir, manifestFile)), s.exists(filepath.Join(dir, skillFile)):
		s.plugin(dir, listing{name: filepath.Base(dir)})
	default:
		dirs := []string{filepath.Join(dir, ".claude")}
		if _, err := os.Stat(dirs[0]); err != nil {
			dirs = append(dirs, dir)
		}
		for _, dir := range dirs {
			s.readSettings(filepath.Join(dir, "settings.json"))
			s.localAgents(dir, scopeFolder)
			s.localSkills(dir, scopeFolder)
			s.localCommands(dir, scopeFolder)
		}
	}
}
