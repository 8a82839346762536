package install

import (
	"context"
	"slices"

	"deputy/sources/textfile"
)

// advise adds what the person should know of a hook that has just been installed.
func (in *Installation) advise(ctx context.Context, o Options, out *Outcome) {
	r, err := in.registration(o.Scope, o.Dir)
	if err != nil {
		return
	}
	switch {
	case r.Scope == Project && in.has(User):
		out.Notices = append(out.Notices, "your user settings already run the hook here, so the project's entries stay silent for you")
	case r.Scope == Local && len(r.Hooks) == 0:
		out.Notices = append(out.Notices, "another scope already runs the hook here, so nothing was added to "+r.Path)
	case r.Scope == Local && textfile.Committable(ctx, r.Path):
		out.Notices = append(out.Notices, r.Path+" is yours alone and git does not ignore it; add it to .gitignore")
	}
	for _, file := range in.Survey(o.Dir) {
		for _, p := range file.Ignored {
			out.Notices, out.Ignored = append(out.Notices, p.Error()), out.Ignored || file.Runs
		}
	}
	about := in.Describe(ctx, o.Dir)
	out.Gate, out.Astray = about.Gate, len(about.Problems) > 0
	out.Notices = slices.Concat(out.Notices, about.Problems, about.Notes)
}
