package worker

import (
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"deputy/hook/brief"
	"deputy/hook/call"
	"deputy/hook/event"
	"deputy/hook/gate"
	"deputy/hook/gate/disk"
	"deputy/hook/gate/source"
	"deputy/hook/host"
	"deputy/hook/prose"
)

// scopeOf returns the items of a Scope line as globs from the project's root. A line of bare
// words is prose, unless each of them is the name of something in the project.
func scopeOf(c *call.Call, root string, items []string) []string {
	missing := func(item string) bool {
		_, err := os.Lstat(filepath.Join(root, item))
		return err != nil
	}
	if !slices.ContainsFunc(items, brief.Evident) && slices.ContainsFunc(items, missing) {
		return nil
	}
	var globs []string
	for _, item := range items {
		item, excluded := strings.CutPrefix(item, "!")
		for _, glob := range fromRoot(c, root, item) {
			if excluded {
				glob = "!" + glob
			}
			globs = append(globs, glob)
		}
	}
	return globs
}

// fromRoot spells a path from the project's root. A relative one may be meant from there or from
// the working directory, so it has both spellings.
func fromRoot(c *call.Call, root, name string) []string {
	root = filepath.ToSlash(root)
	if rest, ok := strings.CutPrefix(name, "~/"); ok {
		name = filepath.ToSlash(filepath.Join(host.Home(), rest))
	}
	if name = path.Clean(name); name == root || name == "." {
		return []string{"**"}
	}
	if rest, ok := disk.Below(name, root); ok {
		return []string{source.InCheckout(rest)}
	}
	if rest, ok := disk.Below(path.Join(filepath.ToSlash(c.Cwd), name), root); ok && !path.IsAbs(name) && source.InCheckout(rest) != name {
		return []string{name, source.InCheckout(rest)}
	}
	return []string{name}
}

// checkScope refuses a write inside the project that is outside the worker's scope.
func checkScope(c *call.Call, scope []string) event.Reply {
	if len(scope) == 0 {
		return event.Reply{}
	}
	for _, name := range gate.Writes(c) {
		// A name that is only partly known may well be in scope.
		if !strings.Contains(name, "*") && !inScope(scope, name) {
			return event.Reply{Decision: event.Deny, Reason: "deputy: " + prose.Show(name) + " is outside the scope of your brief (" +
				prose.Clip(strings.Join(scope, ", ")) + "). Nothing in this call was run. Leave that file, and say in your report what it needs."}
		}
	}
	return event.Reply{}
}

func inScope(scope []string, name string) bool {
	included, includes := false, false
	for _, glob := range scope {
		glob, excluded := strings.CutPrefix(glob, "!")
		// Brackets are as often part of a name, as in app/[id]/page.tsx, as of a glob.
		matches := gate.Matching([]string{glob, strings.ReplaceAll(glob, "[", `\[`)}, name) != ""
		if excluded && matches {
			return false
		}
		included, includes = included || matches, includes || !excluded
	}
	return included || !includes
}
