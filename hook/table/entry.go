package table

// Kind says what an entry is, and so which tool invokes it.
type Kind uint8

// The kinds of entry.
const (
	Agent Kind = iota
	Skill
	Command
)

// String returns "agent", "skill" or "command".
func (k Kind) String() string { return [...]string{"agent", "skill", "command"}[k] }

// Key returns "kind name", which tells an agent from a skill of the same name.
func (k Kind) Key(name string) string { return k.String() + " " + name }

// MarshalText writes the kind as its name.
func (k Kind) MarshalText() ([]byte, error) { return []byte(k.String()), nil }

// Entry is one specialist that the model can invoke.
type Entry struct {
	Name     string // exactly what the tool takes
	Kind     Kind
	Path     Path     // its Markdown file
	CanWrite bool     // an agent whose tools let it change files
	Muted    bool     // policy keeps it out of hints
	Copy     bool     // an earlier entry is the same specialist from another plugin
	Original int      // that entry, if Copy
	Skills   []string // the skills that an agent preloads
	Servers  []string // the MCP servers that an agent's frontmatter names
	Launches string   // the tool rule for the agents that an agent may launch; "" for all
}

// Specialist returns the number that the entry numbered id shares with all its copies.
func (e *Entry) Specialist(id int) int {
	if e.Copy {
		return e.Original
	}
	return id
}

// Label is how every message names the entry: "NAME [Agent tool]" or "NAME [Skill tool]".
func (e *Entry) Label() string {
	const spaces = 3 // as in "Senior Code Reviewer"
	if e.Kind == Agent {
		return Inert(e.Name, spaces) + " [Agent tool]"
	}
	return Inert(e.Name, spaces) + " [Skill tool]"
}

// Path is a slash-separated file path that may start with one of the bases below, so that
// generated source holds no absolute path. It is empty when the file has no such spelling.
type Path string

// The bases that a Path may start with.
const (
	ProjectBase = "${project}/"
	ConfigBase  = "${config}/"
	HomeBase    = "${home}/"
)
