package gate

import (
	"path"
	"path/filepath"
	"slices"
	"strings"

	"deputy/hook/call"
	"deputy/hook/gate/disk"
	"deputy/hook/gate/source"
	"deputy/hook/host"
	"deputy/hook/shell"
	"deputy/hook/shell/partial"
)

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

// search calls visit with each file that the agent's own writes touch, until it returns false.
func (p *project) search(writes []shell.Write, visit func(file string, w *shell.Write) bool) error {
	var w *shell.Write
	s := disk.Search{
		Resolver: disk.Resolver{Settled: p.roots[0]},
		Enter:    func(dir string) bool { return p.worthEntering(dir, w) },
		Visit:    func(file string) bool { return visit(file, w) },
	}
	for i := range writes {
		if w = &writes[i]; w.Generated() {
			continue
		}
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
