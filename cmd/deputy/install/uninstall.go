package install

import (
	"errors"
	"os"
	"path/filepath"
	"slices"
)

// Uninstall takes deputy's hooks out of the settings and, with the last of them, deletes the hook.
// If a settings file does not parse, nothing is changed.
func (in *Installation) Uninstall(o Options) (*Outcome, error) {
	out := new(Outcome)
	work := func() error {
		_ = in.Load() // hooks are recognised without a record too
		out.Notices = in.findMoved(o.Dir)
		changes, err := in.planUninstall(o)
		if err != nil {
			return err
		}
		if out.note(changes); len(in.Registrations) > 0 {
			out.Hook = in.Hook()
		}
		if o.DryRun {
			return nil
		}
		if err := in.apply(changes); err != nil || out.Hook != "" {
			return err
		}
		return os.RemoveAll(in.path("record.json")) // a sync that is waiting for the lock now stops
	}
	var err error
	if exists(in.dir) && !o.DryRun {
		err = in.locked(work)
	} else {
		err = work()
	}
	if err != nil || o.DryRun || out.Hook != "" {
		return out, err
	}
	return out, in.remove()
}

func (in *Installation) planUninstall(o Options) ([]change, error) {
	leaving, err := in.leaving(o)
	if err != nil {
		return nil, err
	}
	var changes []change
	for _, r := range leaving {
		if r.Inherited && o.Scope == "" {
			continue
		}
		c, err := plan(r, nil)
		if err != nil {
			return nil, err
		}
		changes = append(changes, c)
	}
	in.Registrations = slices.DeleteFunc(in.Registrations, func(r *Registration) bool { return slices.Contains(leaving, r) })
	return append(changes, in.following(nil)...), nil
}

// leaving returns the scope asked for, or else all on record and any personal one found here.
func (in *Installation) leaving(o Options) ([]*Registration, error) {
	if o.Scope != "" {
		r, err := in.registration(o.Scope, o.Dir)
		return []*Registration{r}, err
	}
	all := slices.Clone(in.Registrations)
	for _, scope := range []Scope{User, Local} {
		if r, err := in.registration(scope, o.Dir); err == nil && !slices.Contains(all, r) && registered(r.Path) {
			all = append(all, r)
		}
	}
	return all, nil
}

// remove deletes the installation, and the folders above it that hold nothing else.
func (in *Installation) remove() error {
	in.Registrations = nil
	err := errors.Join(in.relink(), os.RemoveAll(in.dir))
	if installs := filepath.Dir(in.dir); os.Remove(installs) == nil {
		_ = os.Remove(filepath.Dir(installs))
	}
	return err
}
