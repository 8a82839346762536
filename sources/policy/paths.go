package policy

import (
	"fmt"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"deputy/hook/host"
	"deputy/hook/table"
	"deputy/sources/textfile"
)

// places returns where a path written in the file may lie, the likeliest first. A relative one
// starts at the project's root or beside the file; the user's file looks beside itself first.
func (l *layer) places(written string) []string {
	if rest, ok := belowHome(written); ok {
		if host.Home() == "" {
			l.notice(fmt.Sprintf("%q is left out: the home folder is not known", written), "set HOME")
			return nil
		}
		return []string{filepath.Join(host.Home(), rest)}
	}
	if filepath.IsAbs(written) {
		return []string{filepath.Clean(written)}
	}
	places := []string{filepath.Join(filepath.Dir(l.path), written)}
	if l.Root != "" {
		places = append(places, filepath.Join(l.Root, written))
	}
	if l.project != "" {
		slices.Reverse(places)
	}
	return places
}

// escapes reports whether a project's file leads out of both the project and the checkout that
// holds the file.
func (l *layer) escapes(path string) bool {
	return l.project != "" && textfile.Escapes(path, l.Root) && textfile.Escapes(path, l.project)
}

func belowHome(written string) (string, bool) {
	return strings.CutPrefix(filepath.ToSlash(written), "~/")
}

// portable spells a path that starts at the home folder or the project's root.
func portable(written string) table.Path {
	if rest, ok := belowHome(written); ok {
		return table.Path(table.HomeBase + path.Clean(rest))
	}
	return table.Path(table.ProjectBase + path.Clean(filepath.ToSlash(written)))
}

func (l *layer) addRoot(written string) {
	root := portable(written)
	if filepath.IsAbs(written) {
		root = l.spell(filepath.Clean(written))
	}
	if root != "" {
		l.Table.Gate.Roots = append(l.Table.Gate.Roots, root)
	}
}

func (l *layer) spell(abs string) table.Path {
	spelled := table.Path(filepath.ToSlash(abs))
	if l.Spell != nil {
		spelled = l.Spell(abs)
	}
	if spelled == "" {
		l.notice(abs+" is left out: committed source holds no absolute path", "keep it inside the project")
	}
	return spelled
}

func (l *layer) addConvention(written string, convention table.Convention) {
	places := l.places(written)
	if len(places) == 0 {
		return
	}
	i := slices.IndexFunc(places, func(place string) bool {
		info, err := os.Stat(place)
		return err == nil && info.Mode().IsRegular()
	})
	place := places[max(i, 0)]
	if l.escapes(place) && !l.permits(fmt.Sprintf("have workers read %q, outside the project", written)) {
		l.Consulted = append(l.Consulted, place)
		return
	}
	l.Consulted = append(l.Consulted, places...)
	_, inHome := belowHome(written)
	switch {
	case i >= 0 && inHome, i < 0 && l.Root == "" && !inHome && !filepath.IsAbs(written):
		convention.File = portable(written)
	case i >= 0:
		convention.File = l.spell(place)
	default:
		l.notice(fmt.Sprintf("the convention file %q is left out: it does not exist", written), "")
	}
	if convention.File != "" {
		l.Table.Conventions = append(l.Table.Conventions, convention)
	}
}

func (l *layer) addNotes(glob string) {
	base, pattern := doublestar.SplitPattern(glob)
	if base == "~" {
		base = "~/"
	}
	places := l.places(base)
	if l.project != "" && len(places) > 0 {
		places = places[:1]
		if (textfile.Escapes(filepath.Join(places[0], pattern), l.Root) || textfile.Escapes(places[0], l.Root) || strings.Contains(pattern, "..")) &&
			!l.permits(fmt.Sprintf("read the notes %q, outside the project", glob)) {
			return
		}
	}
	for _, place := range places {
		l.Notes = append(l.Notes, path.Join(QuoteGlob(place), pattern))
	}
}

// QuoteGlob returns the glob that matches just this path, even one with brackets in its name.
func QuoteGlob(path string) string {
	var glob strings.Builder
	for _, b := range []byte(filepath.ToSlash(path)) {
		if strings.IndexByte(`*?[]{}`, b) >= 0 {
			glob.WriteByte('\\')
		}
		glob.WriteByte(b)
	}
	return glob.String()
}
