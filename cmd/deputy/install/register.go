package install

import (
	"cmp"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"time"

	"deputy/cmd/deputy/install/settings"
	"deputy/cmd/deputy/install/stamp"
	"deputy/hook/host"
	"deputy/sources/catalog"
	"deputy/sources/policy"
)

// Scope names one of the client's settings files.
type Scope string

// The scopes.
const (
	User    Scope = "user"    // every project
	Project Scope = "project" // one project, committed
	Local   Scope = "local"   // one project, personal
)

// Registration is deputy's part in one settings file.
type Registration struct {
	Scope     Scope           `json:"scope"`
	Root      string          `json:"root,omitempty"` // the project
	Path      string          `json:"path"`
	Hooks     []settings.Hook `json:"hooks"`               // as last written; none while another scope serves the project
	Inherited bool            `json:"inherited,omitempty"` // it was committed by somebody else
	Before    settings.Before `json:"before"`
	Inode     uint64          `json:"inode,omitempty"` // of Root, which keeps it when it is moved
	Mended    time.Time       `json:"mended,omitzero"` // when harmful entries were replaced
}

// registration returns the record for a scope's file around dir, or a blank one.
func (in *Installation) registration(scope Scope, dir string) (*Registration, error) {
	r := &Registration{Scope: scope, Path: filepath.Join(in.ConfigDir, "settings.json")}
	switch scope {
	case User:
	case Project, Local:
		start, err := catalog.Project(in.ConfigDir, dir)
		if err != nil || start == "" {
			return nil, errors.Join(fmt.Errorf("--scope %s needs a project, and %s is none", scope, dir), err)
		}
		r.Root = host.Repository(start)
		r.Path = projectSettings(r.Root, scope)
	default:
		return nil, fmt.Errorf("unknown scope %q: choose user, project or local", scope)
	}
	if i := slices.IndexFunc(in.Registrations, func(known *Registration) bool { return known.Path == r.Path }); i >= 0 {
		return in.Registrations[i], nil
	}
	return r, nil
}

func projectSettings(root string, scope Scope) string {
	if scope == Local {
		return filepath.Join(root, ".claude", "settings.local.json")
	}
	return filepath.Join(root, ".claude", "settings.json")
}

func (in *Installation) has(scope Scope) bool {
	return slices.ContainsFunc(in.Registrations, func(r *Registration) bool { return r.Scope == scope })
}

// wanted returns the hooks that belong in a file. A local file gets none where another scope serves
// its project, or every hint would come twice. A committed file follows nobody's policy.
func (in *Installation) wanted(r *Registration) []settings.Hook {
	switch {
	case r.Scope == Project:
		return in.hooks(Project, policy.Review{})
	case r.Scope == Local && (in.has(User) || in.serves(Project) && in.committed(r.Root)):
		return nil
	}
	var review policy.Review
	if p, err := policy.Load(policy.Options{ConfigDir: in.ConfigDir, Root: r.Root, Lenient: true}); err == nil {
		review = p.Review
	} else if at := slices.IndexFunc(r.Hooks, func(h settings.Hook) bool { return h.Handler.StatusMessage == reviewStatus }); at >= 0 {
		review = policy.Review{Enabled: true, Model: r.Hooks[at].Handler.Model} // as it was; the sync reports the fault
	}
	return in.hooks(r.Scope, review)
}

// committed reports whether a project's shared settings have deputy's hooks, or are about to.
func (in *Installation) committed(root string) bool {
	return registered(projectSettings(root, Project)) ||
		slices.ContainsFunc(in.Registrations, func(r *Registration) bool { return r.Scope == Project && r.Root == root })
}

func registered(path string) bool {
	hooks, _ := settings.Read(path) // the client runs nothing from a file that does not parse
	return anyOurs(hooks)
}

func anyOurs(hooks []settings.Hook) bool {
	return slices.ContainsFunc(hooks, func(h settings.Hook) bool { return ours(h.Handler) })
}

// change is an edit to one registration's file.
type change struct {
	*settings.Edit
	registration *Registration
	hooks        []settings.Hook
}

func plan(r *Registration, hooks []settings.Hook) (change, error) {
	edit, err := settings.Plan(r.Path, hooks, ours, r.Before)
	return change{edit, r, hooks}, err
}

// following plans what keeps the personal files in step with the policy, the other scopes and this
// version of deputy. It leaves alone a file from which the person has taken the hooks, and one
// that is broken just now, which doctor reports. A committed file is changed only if it can do harm.
func (in *Installation) following(except *Registration) []change {
	var changes []change
	for _, r := range in.Registrations {
		if r == except || r.Scope == Project && !harmful(r.Hooks) || r.Root != "" && !exists(r.Root) {
			continue
		}
		hooks := in.wanted(r)
		if slices.EqualFunc(hooks, r.Hooks, settings.Hook.Equal) || len(r.Hooks) > 0 && !registered(r.Path) {
			continue
		}
		if c, err := plan(r, hooks); err == nil {
			changes = append(changes, c)
		}
	}
	return changes
}

// apply writes the links, the changes and the record.
func (in *Installation) apply(changes []change) error {
	if err := in.relink(); err != nil {
		return err
	}
	for _, c := range changes {
		if err := c.Apply(in.Backups()); err != nil {
			return err
		}
		r := c.registration
		if harmful(r.Hooks) && c.Changes() {
			r.Mended = time.Now()
		}
		r.Hooks, r.Before = c.hooks, c.Before
	}
	for _, r := range in.Registrations {
		r.Inode = cmp.Or(stamp.Of(r.Root).Inode, r.Inode)
	}
	if len(in.Registrations) == 0 {
		return nil
	}
	return in.save()
}
