package install

import (
	"context"

	"deputy/sources/textfile"
)

// advice says what the person might not expect of the scope that they chose.
func (in *Installation) advice(ctx context.Context, o Options) []string {
	r, err := in.registration(o.Scope, o.Dir)
	switch {
	case err != nil:
	case r.Scope == Project && in.has(User):
		return []string{"your user settings already run the hook here, so the project's entries stay silent for you"}
	case r.Scope == Local && len(r.Hooks) == 0:
		return []string{"another scope already runs the hook here, so nothing was added to " + r.Path}
	case r.Scope == Local && textfile.Committable(ctx, r.Path):
		return []string{r.Path + " now holds a personal path and git does not ignore it; add it to .gitignore"}
	}
	return nil
}
