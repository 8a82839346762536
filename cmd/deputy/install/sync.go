package install

import (
	"context"
	"errors"

	"deputy/cmd/deputy/install/stamp"
	"deputy/cmd/deputy/install/tables"
	"deputy/hook/upkeep"
)

// maxRounds bounds a sync whose sources never stop changing. The next one carries on.
const maxRounds = 10

// Sync rebuilds the hook if anything that it was compiled from has changed, and compiles in the
// project around dir. If that fails the last good hook stays, and the person is told in the client.
func (in *Installation) Sync(ctx context.Context, dir string) (*Outcome, error) {
	if err := in.Load(); err != nil {
		return nil, err
	}
	marking := in.mark(dir)
	out := &Outcome{Hook: in.Hook()}
	return out, errors.Join(marking, in.locked(func() error { return in.reloadAndSync(ctx, dir, out) }))
}

func (in *Installation) reloadAndSync(ctx context.Context, dir string, out *Outcome) error {
	if stamp.Of(in.self.Path) != in.self.Stamp {
		return errors.New("deputy was replaced while it waited for another sync; run it again")
	}
	if err := in.Load(); err != nil {
		return err
	}
	return in.sync(ctx, dir, out)
}

// sync does the work of Sync, under the lock.
func (in *Installation) sync(ctx context.Context, dir string, out *Outcome) error {
	err := in.adopt()
	if err == nil { // first, so that entries are mended even if the hook cannot be built
		err = in.keepInStep(out)
	}
	state := new(tables.State) // a prebuilt hook has none
	if out.Prebuilt = in.Prebuilt != ""; !out.Prebuilt {
		state = in.state()
	}
	if err == nil && !out.Prebuilt && !in.current(state) {
		err = in.catchUp(ctx, out)
		state = in.state()
	}
	if err == nil {
		err = in.save()
	}
	notices := append(noticesOf(state, err), in.mendNotices()...)
	upkeep.Post(in.path("notices"), notices)
	here := state.For(dir)
	out.Entries, out.Projects, out.Failed = here.Entries, max(len(state.Units)-1, 0), here.Failure != "" || state.For("").Failure != ""
	for _, n := range notices {
		if n.Failure || n.Root == "" || n.Root == here.Root {
			out.Notices = append(out.Notices, n.Text)
		}
	}
	return err
}

// catchUp rebuilds, and brings the settings into step, until nothing has changed meanwhile.
func (in *Installation) catchUp(ctx context.Context, out *Outcome) error {
	for range maxRounds {
		state := in.state()
		rebuilt, err := in.refresh(ctx, state)
		if out.Rebuilt = out.Rebuilt || rebuilt; err != nil {
			return err
		}
		if err := in.keepInStep(out); err != nil || state.Unchanged(in.projects()) {
			return err
		}
	}
	return nil
}

func (in *Installation) keepInStep(out *Outcome) error {
	changes := in.following(nil)
	out.note(changes)
	return in.apply(changes)
}

func (in *Installation) state() *tables.State {
	return tables.Open(in.path("tables"), stamp.Of(in.Deputy()))
}

func (in *Installation) current(state *tables.State) bool {
	return state.Hook == stamp.Of(in.Hook()) && state.Current(in.projects())
}
