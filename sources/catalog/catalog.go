// Package catalog finds the agents, skills and commands that Claude Code lets the model invoke.
package catalog

import (
	"deputy/hook/table"
	"deputy/sources/diag"
)

// Entry is one callable agent, skill or command.
type Entry struct {
	Name        string     `json:"name"` // exactly what the tool takes
	Kind        table.Kind `json:"kind"`
	Scope       string     `json:"scope"`            // "user", "project", "plugin" or "folder"
	Plugin      string     `json:"plugin,omitempty"` // the namespace, for a plugin's entry
	Path        string     `json:"path"`             // absolute
	Description string     `json:"description"`      // "" when the frontmatter has no usable one
	WhenToUse   string     `json:"whenToUse,omitempty"`
	Listed      bool       `json:"listed"`             // the client's own listing shows it to the model
	CanWrite    bool       `json:"canWrite,omitempty"` // an agent whose tools let it change files
	Skills      []string   `json:"skills,omitempty"`   // the skills that an agent preloads
	Servers     []string   `json:"servers,omitempty"`  // MCP servers in an agent's tools or mcpServers
	Body        string     `json:"-"`                  // the Markdown after the frontmatter
}

// Catalog is the result of one discovery.
type Catalog struct {
	Entries   []Entry        // sorted by name, then kind
	Skipped   []diag.Problem // what is not indexed, and why
	Recovered []diag.Problem // what is indexed although its file has a fault
	Consulted []string       // every file and folder read, listed or looked for: if none changed, neither did the result
	Watch     []string       // a few files and folders for the client to watch that cover Consulted
}
