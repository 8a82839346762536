package gate

import (
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"deputy/hook/call"
	"deputy/hook/gate/disk"
	"deputy/hook/gate/source"
	"deputy/hook/host"
	"deputy/hook/shell"
	"deputy/hook/shell/partial"
)

// Target is one file that a call writes.
type Target struct {
	Path  string `json:"path"` // relative to its checkout, if it is in the project
	Gated bool   `json:"gated"`
	Rule  string `json:"rule"` // worded to follow the path

	file source.File
	text string // what is written to it, as far as that is known
}

// project is the folders whose files the gate judges.
type project struct {
	*call.Call
	roots []string // real paths
}

func projectOf(c *call.Call) project {
	p := project{Call: c}
	start := c.StartDir()
	if root := c.Root(); !filepath.IsAbs(root) {
		p.add(start)
	} else if p.add(root); !host.Within(start, root) {
		p.add(host.Repository(start)) // a worktree that lies outside its repository
	}
	for _, root := range c.Policy.Gate.Roots {
		p.add(c.Expand(root))
	}
	return p
}

func (p *project) add(root string) {
	root = disk.Real(disk.Slashed(root, p.Cwd))
	// A session started in one of the client's worktrees has the whole repository for its project.
	root, _, _ = strings.Cut(root, "/.claude/worktrees/")
	p.roots = append(p.roots, root)
}

// checkout is the root of the repository or worktree that the call is made in.
func checkout(c *call.Call) string {
	if root := host.Repository(c.Cwd); root != c.Cwd || !host.Within(c.Cwd, c.Root()) || disk.Exists(filepath.Join(root, ".git")) {
		return root
	}
	return c.Root()
}

// locate returns a real path relative to its checkout, if it is in the project.
func (p *project) locate(file string) (name string, inside bool) {
	for _, root := range p.roots {
		if rest, ok := disk.Below(file, root); ok && (!inside || len(rest) < len(name)) {
			name, inside = rest, true
		}
	}
	name = source.InCheckout(name)
	// Under a folder of unknown name a file may be anything.
	return name, name != "" && (!strings.HasPrefix(name, partial.Unknown) || !strings.Contains(name, "/"))
}

// search calls visit with each file that the writes touch, until it returns false.
func (p *project) search(writes []shell.Write, visit func(file string, w *shell.Write) bool) error {
	var w *shell.Write
	s := disk.Search{
		Enter: func(dir string) bool { return p.worthEntering(dir, w) },
		Visit: func(file string) bool { return visit(file, w) },
	}
	for i := range writes {
		w = &writes[i]
		if more, err := s.Files(*w); !more {
			return err
		}
	}
	return nil
}

// plainlyHarmless spares a glob such as **/*.pyc the walk through the project.
func (p *project) plainlyHarmless(w shell.Write) bool {
	return w.From == "" && len(p.Policy.Gate.Gated) == 0 && strings.Contains(w.Path, partial.Deep) && source.NeverCode(path.Ext(w.Path))
}

func (p *project) worthEntering(dir string, w *shell.Write) bool {
	if slices.ContainsFunc(p.roots, func(root string) bool { return dir == "/" || disk.Within(root, dir) }) {
		return true
	}
	if !slices.ContainsFunc(p.roots, func(root string) bool { return disk.Within(dir, root) }) {
		return false
	}
	// Removing a whole worktree or clone is housekeeping.
	name, _ := p.locate(dir)
	return !source.Disposable(name) && (w.Op != shell.Remove || !disk.Exists(dir+"/.git"))
}

// judge applies the rules to one file.
func (p *project) judge(file string) Target {
	name, inside := p.locate(file)
	if !inside {
		return Target{Path: partial.Show(file), Rule: "is outside the project"}
	}
	t := Target{Path: partial.Show(name), file: source.Classify(name)}
	t.Rule = "is " + string(t.file.Class)
	if t.file.Code() {
		t.Rule += " (" + t.file.Kind + ")"
	}
	owner := ownerOf(p.Call, t.file.Kind)
	if glob := Matching(p.Policy.Gate.Pass, t.Path); glob != "" {
		t.Rule = "matches " + glob + " under gate.pass in deputy.md"
		return t
	}
	switch glob := Matching(p.Policy.Gate.Gated, t.Path); {
	case t.file.Always() || t.file.Code() && len(owner.Experts) > 0:
	case glob != "":
		t.Rule = "matches " + glob + " under gate.gated in deputy.md"
	case t.file.Code():
		t.Rule += ", but no installed agent is made for that"
		return t
	default:
		return t
	}
	switch {
	case p.AgentType != "" && runsAsSpecialist(p.Call, &t):
		t.Rule += ", and this session runs as its specialist"
	case inConflict(file, name):
		t.Rule += ", with a merge conflict to resolve"
	default:
		t.Gated = true
	}
	return t
}

// Matching returns the first glob that matches a path or a folder above it. As in .gitignore, one
// without a slash matches at any depth.
func Matching(globs []string, name string) string {
	for _, glob := range globs {
		pattern := strings.ToLower(strings.TrimSuffix(glob, "/"))
		if !strings.Contains(pattern, "/") {
			pattern = "**/" + pattern
		}
		if doublestar.MatchUnvalidated(path.Join(strings.TrimPrefix(pattern, "/"), "**"), strings.ToLower(name)) {
			return glob
		}
	}
	return ""
}

// inConflict reports whether a file has conflict markers, or had them in a merge that is still
// open: taking out the last marker is rarely the last edit.
func inConflict(file, name string) bool {
	text, exists := disk.Read(file)
	if (strings.HasPrefix(text, "<<<<<<< ") || strings.Contains(text, "\n<<<<<<< ")) && strings.Contains(text, "\n>>>>>>> ") {
		return true
	}
	if !exists {
		return false
	}
	root := strings.TrimSuffix(file, name)
	git := root + ".git"
	if link, ok := disk.Read(git); ok { // a worktree's .git names the real one
		git = partial.Join(root, strings.TrimSpace(strings.TrimPrefix(link, "gitdir:")))
	}
	message, _ := disk.Read(git + "/MERGE_MSG")
	return strings.Contains(message, "\t"+name+"\n")
}
