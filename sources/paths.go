package sources

import (
	"path/filepath"
	"slices"

	"deputy/hook/host"
	"deputy/hook/table"
)

// Spell returns the compiled form of an absolute path: from ${project}, ${config} or ${home},
// whichever is closest. Any other path stays absolute, or is empty in source that gets committed.
func (in *Inputs) Spell(abs string) table.Path {
	bases := [][2]string{{in.Root, table.ProjectBase}, {in.ConfigDir, table.ConfigBase}}
	if in.Live() || !in.options.Public { // where a checkout lies in the home folder differs between people
		bases = append(bases, [2]string{host.Home(), table.HomeBase})
	}
	spelled, closest := "", 0
	if !in.options.Public {
		spelled = filepath.ToSlash(abs)
	}
	for _, base := range bases {
		if rest, err := filepath.Rel(base[0], abs); err == nil && host.Within(abs, base[0]) && len(base[0]) > closest {
			spelled, closest = base[1]+filepath.ToSlash(rest), len(base[0])
		}
	}
	return table.Path(spelled)
}

// narrow drops what another path already covers, and folders too busy to watch recursively.
func (in *Inputs) narrow(paths []string) []string {
	watched := map[string]bool{}
	for _, path := range paths {
		busy := slices.ContainsFunc([]string{in.Root, in.ConfigDir, host.Home()}, func(dir string) bool { return host.Within(dir, path) })
		watched[path] = !busy
	}
	paths = slices.DeleteFunc(paths, func(path string) bool {
		covered := !watched[path]
		for dir := filepath.Dir(path); dir != path && !covered; path, dir = dir, filepath.Dir(dir) {
			covered = watched[dir]
		}
		return covered
	})
	slices.Sort(paths)
	return slices.Compact(paths)
}
