package worker

import (
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"deputy/hook/call"
	"deputy/hook/event"
	"deputy/hook/gate"
	"deputy/hook/prose"
	"deputy/hook/router"
	"deputy/hook/table"
)

// The most skills that a worker is given: of those that fit, and of those that its brief names.
const maxSkills, maxNamed = 3, 12

// readings returns the skills, conventions and notes that the worker should read and does not yet
// have the path of, each worded as "the note PATH". Most agents cannot load a skill by its name.
func (r *Review) readings(c *call.Call, text string, agent *table.Entry, named, fitting []router.Candidate, notes []table.Path) []string {
	var readings []string
	add := func(what string, file table.Path) {
		name := c.Expand(file)
		reading := "the " + what + " " + table.Inert(name, 0)
		if !mentions(text, name, r.Worker.Root) && !slices.Contains(readings, reading) {
			readings = append(readings, reading)
		}
	}
	for i, skill := range slices.Concat(named, fitting) {
		if skill.Kind == table.Skill && skill.Path != "" && (len(readings) < maxSkills || i < len(named) && len(readings) < maxNamed) && !preloads(agent, skill.Name) {
			add("skill", skill.Path)
		}
	}
	if len(c.Policy.Conventions) > 0 {
		paths := r.involved(c)
		for _, convention := range c.Policy.Conventions {
			if slices.Contains(convention.Shapes, r.Worker.Shape) || slices.ContainsFunc(paths, func(name string) bool { return touches(name, convention.Paths) }) {
				add("conventions in", convention.File)
			}
		}
	}
	for _, note := range notes {
		add("note", note)
	}
	return readings
}

// mentions reports whether a brief names a file, in full or from the project's root.
func mentions(text, file, root string) bool {
	return strings.Contains(text, file) || strings.Contains(text, filepath.ToSlash(strings.TrimPrefix(file, root+string(filepath.Separator))))
}

// preloads reports whether the client loads a skill for an agent by itself.
func preloads(agent *table.Entry, skill string) bool {
	return slices.Contains(agent.Skills, skill) || slices.Contains(agent.Skills, skill[strings.LastIndexByte(skill, ':')+1:])
}

// involved returns the paths and globs that a brief speaks of, from the project's root.
func (r *Review) involved(c *call.Call) []string {
	paths := slices.Clone(r.Worker.Scope)
	for _, s := range r.Brief.Sentences {
		for _, w := range s.Words {
			if w.Kind == prose.Path && !strings.Contains(w.Text, "://") {
				name, _, _ := strings.Cut(w.Text, ":") // main.go:12
				paths = append(paths, fromRoot(c, r.Worker.Root, name)...)
			}
		}
	}
	return paths
}

// touches reports whether work on a file, a folder or a glob comes under one of the globs.
func touches(name string, globs []string) bool {
	if gate.Matching(globs, name) != "" {
		return true
	}
	folder, _ := doublestar.SplitPattern(name + "/*")
	return folder != "." && path.Ext(name) == "" && slices.ContainsFunc(globs, func(glob string) bool { return strings.HasPrefix(glob, folder+"/") })
}

// HouseRules answers SessionStart, which also follows a compaction.
func HouseRules(c *call.Call) event.Reply {
	if c.Policy.HouseRules == "" {
		return event.Reply{}
	}
	return event.Reply{Context: table.HouseRulesLead + c.Policy.HouseRules}
}
