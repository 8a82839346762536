// Package source is the path classifier: it says what a file is from its place in a project.
// Names are compared without regard to case, and the file system is not asked.
package source

import (
	"path"
	"slices"
	"strings"
)

// Class is what a file is for, worded to follow "is".
type Class string

// The classes. Only the first two can be gated.
const (
	Application Class = "application source"
	Build       Class = "build configuration"
	NotCode     Class = "not code"
	Docs        Class = "documentation"
	Dotfile     Class = "a dotfile"
	Harness     Class = "part of the harness"
	Output      Class = "build output"
	Migration   Class = "an SQL migration"
)

// File is what a path says about its file.
type File struct {
	Class Class
	Kind  string // its language, or the language that it builds
	Test  bool
}

// Code reports whether the file is application source or build configuration.
func (f File) Code() bool { return f.Class == Application || f.Class == Build }

// Common reports whether gate.fallback covers the file, where the catalog has no agent for it.
func (f File) Common() bool {
	return f.Class == Build || f.Class == Application && oneOf(f.Kind, TypeScript, JavaScript, Components, Styles, Python, Notebooks)
}

// Classify judges a clean, slash-separated path that is relative to the root of a checkout.
func Classify(name string) File {
	dir, base := path.Split(strings.ToLower(name))
	file := byName(base)
	place := locate(dir)
	switch {
	case place.class != "" && (place.class != Harness || !hookOfReact(dir, base)):
		return File{Class: place.class}
	case base == "" || base[0] == '.':
		return File{Class: Dotfile}
	case file.Kind == SQL && (strings.Contains(dir+base, "migrat") || '0' <= base[0] && base[0] <= '9'):
		return File{Class: Migration}
	case oneOf(file.Kind, SQL, Shell, HTML) && !place.inSource: // elsewhere these are chores and reports
		return File{Class: NotCode}
	}
	file.Test = place.inTests || isTest(base)
	return file
}

// Disposable reports whether a folder holds only what tools put there, so that it is not worth
// looking inside.
func Disposable(dir string) bool { return locate(strings.ToLower(dir)+"/").class == Output }

// InCheckout returns a path relative to the worktree that holds it, for the worktrees that are
// kept inside a project.
func InCheckout(name string) string {
	for _, folder := range [...]string{"/.claude/worktrees/", "/.worktrees/"} {
		if i := strings.LastIndex("/"+name, folder); i >= 0 {
			_, name, _ = strings.Cut(name[i+len(folder)-1:], "/")
		}
	}
	return name
}

// place is what a file's folders say.
type place struct {
	class    Class // "" if they leave it to the file's name
	inSource bool
	inTests  bool
}

// locate reads the folders from the top. Words like build, docs and scripts mean what they say at
// the top of a package, and name features once inside its source: src/build/plan.ts.
func locate(dir string) (p place) {
	parent := ""
	for folder := range strings.SplitSeq(strings.TrimSuffix(dir, "/"), "/") {
		switch {
		case alwaysOutput(folder):
			p.class = Output
		case folder == ".claude":
			p.class = Harness
		case strings.HasPrefix(folder, "."):
			p.class = Dotfile
		case !p.inSource && oneOf(parent, "apps", "packages", "services", "libs", "crates", "modules"): // a package's name
		case oneOf(folder, "test", "tests", "__tests__", "spec", "e2e"):
			p.inSource, p.inTests = true, true
		case oneOf(folder, "src", "source", "app", "lib", "internal", "pkg", "cmd", "components", "pages", "views", "templates"):
			p.inSource = true
		case !p.inSource:
			p.class = atTop(folder, parent)
		}
		if p.class != "" {
			return p
		}
		parent = folder
	}
	return p
}

func alwaysOutput(folder string) bool {
	switch folder {
	case ".git", "node_modules", "bower_components", "__pycache__", "site-packages", "venv", ".venv", ".tox", ".next", ".nuxt", ".svelte-kit",
		".turbo", ".cache", ".gradle", ".terraform", ".mypy_cache", ".pytest_cache", "dist", "htmlcov", "storybook-static", "generated", "__generated__":
		return true
	}
	return oneOf(path.Ext(folder), ".egg-info", ".bak", ".orig")
}

func atTop(folder, parent string) Class {
	switch folder {
	case "build", "_build", "out", "target", "obj", "coverage", "vendor", "pods", "deriveddata", "playwright-report", "test-results", "_site", "tmp":
		return Output
	case "docs", "doc":
		return Docs
	case "scripts", "script":
		if !oneOf(parent, "public", "static", "assets", "js") {
			return Harness
		}
	case "hooks", "githooks":
		if parent == "" {
			return Harness
		}
	}
	return ""
}

// hookOfReact tells hooks/useCart.ts from the hooks of git or the client.
func hookOfReact(dir, base string) bool {
	script := oneOf(path.Ext(base), ".ts", ".js")
	named := strings.HasPrefix(base, "use") && !strings.HasPrefix(base, "user-prompt") && !strings.HasPrefix(base, "userprompt")
	return strings.HasPrefix(dir, "hooks/") && (script && named || oneOf(path.Ext(base), ".tsx", ".jsx"))
}

func isTest(base string) bool {
	return strings.HasPrefix(base, "test_") || strings.Contains(base, "_test.") || strings.Contains(base, ".test.") || strings.Contains(base, ".spec.")
}

func oneOf(word string, words ...string) bool { return slices.Contains(words, word) }
