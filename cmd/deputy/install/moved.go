package install

import (
	"os"
	"path/filepath"
	"slices"

	"deputy/cmd/deputy/install/settings"
	"deputy/cmd/deputy/install/stamp"
	"deputy/hook/host"
)

// findMoved points each registration whose project is gone at its new place, and says which it
// could not find.
func (in *Installation) findMoved(dir string) (notices []string) {
	for _, r := range in.Registrations {
		if r.Root == "" || len(r.Hooks) == 0 || r.Inherited || exists(r.Root) {
			continue
		}
		if root := in.newPlace(r, append([]string{host.Repository(dir)}, in.projects()...)); root != "" {
			r.Root, r.Path = root, projectSettings(root, r.Scope)
		} else {
			notices = append(notices, r.Root+" is gone; if it has moved, run `deputy uninstall --scope "+string(r.Scope)+"` there to tidy its settings")
		}
	}
	return notices
}

// newPlace tries the projects in use, and then the surroundings of the old place.
func (in *Installation) newPlace(r *Registration, used []string) string {
	holds := func(root string) bool {
		path := projectSettings(root, r.Scope)
		return registered(path) && !slices.ContainsFunc(in.Registrations, func(other *Registration) bool { return other.Path == path })
	}
	same := func(root string) bool { return r.Inode != 0 && stamp.Of(root).Inode == r.Inode && holds(root) }
	if at := slices.IndexFunc(used, same); at >= 0 {
		return used[at]
	}
	above := filepath.Dir(r.Root)
	for !exists(above) && above != filepath.Dir(above) {
		above = filepath.Dir(above)
	}
	for _, dir := range []string{above, host.Home()} {
		if root := search(dir, same); root != "" {
			return root
		}
	}
	// A move to another disk gives a new inode, and mostly keeps the name. Release 0.1.0 noted no inode.
	if at := slices.IndexFunc(used, func(root string) bool {
		hooks, _ := settings.Read(projectSettings(root, r.Scope))
		return holds(root) && (filepath.Base(root) == filepath.Base(r.Root) || r.Inode == 0 && slices.ContainsFunc(hooks, r.Hooks[0].Equal))
	}); at >= 0 {
		return used[at]
	}
	return ""
}

// search returns the first wanted folder below dir, nearest first, or "". It looks into no
// repository and no hidden folder, and gives up on a large tree.
func search(dir string, wanted func(string) bool) string {
	const most = 5000
	for queue, seen := []string{dir}, 0; len(queue) > 0 && seen < most; queue, seen = queue[1:], seen+1 {
		if wanted(queue[0]) {
			return queue[0]
		}
		if seen > 0 && exists(filepath.Join(queue[0], ".git")) {
			continue
		}
		entries, _ := os.ReadDir(queue[0]) // what cannot be listed holds nothing
		for _, entry := range entries {
			if entry.IsDir() && entry.Name()[0] != '.' && entry.Name() != "node_modules" {
				queue = append(queue, filepath.Join(queue[0], entry.Name()))
			}
		}
	}
	return ""
}
