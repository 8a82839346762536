package gate

import (
	"path"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"deputy/hook/gate/disk"
	"deputy/hook/gate/source"
	"deputy/hook/shell/partial"
	"deputy/hook/table"
)

// Target is one file that a call writes.
type Target struct {
	Path  string `json:"path"` // relative to its checkout, if it is in the project
	Gated bool   `json:"gated"`
	Rule  string `json:"rule"` // worded to follow the path

	file    source.File
	takers  []string // the agents that the main agent could hand it to, best first
	refused []string // the agents and skills that the person has ruled out
	text    string   // what is written to it, as far as that is known
}

// judge applies the rules to one file.
func (p *project) judge(file string) Target {
	name, inside := p.locate(file)
	if !inside {
		return Target{Path: partial.Show(file), Rule: "is outside the project"}
	}
	t := Target{Path: partial.Show(name), file: source.Classify(name)}
	t.Rule = "is " + string(t.file.Class)
	if t.file.Code() {
		t.Rule += " (" + t.file.Kind + ")"
	}
	if glob := Matching(p.Policy.Gate.Pass, t.Path); glob != "" {
		t.Rule = "matches " + table.Inert(glob, 0) + " under gate.pass in deputy.md"
		return t
	}
	owner, glob := ownerOf(p.Call, t.file.Kind), Matching(p.Policy.Gate.Gated, t.Path)
	listed := glob != "" && (t.file.Class != source.Output || glob[0] != '*') // *.proto does not mean those in node_modules
	anyone := listed || p.Policy.Gate.Fallback && t.file.Common()
	switch {
	case t.file.Code() && (len(owner.Experts) > 0 || anyone && !listed):
	case listed:
		t.Rule = "matches " + table.Inert(glob, 0) + " under gate.gated in deputy.md"
	case t.file.Code():
		t.Rule += ", but no installed agent is made for that"
		return t
	default:
		return t
	}
	t.refused = refusedThisTurn(p.Call)
	switch t.takers = takers(p.Call, &t, owner, anyone); {
	case p.AgentType != "" && runsAsSpecialist(p.Call, &t):
		t.Rule += ", and this session runs as its specialist"
	case len(t.takers) == 0:
		t.Rule += ", but no agent for it can be launched here"
	case inConflict(file, name):
		t.Rule += ", with a merge conflict to resolve"
	default:
		t.Gated = true
	}
	return t
}

// Matching returns the first glob that matches a path or a folder above it. As in .gitignore, one
// without a slash matches at any depth.
func Matching(globs []string, name string) string {
	for _, glob := range globs {
		pattern := strings.ToLower(strings.TrimSuffix(glob, "/"))
		if !strings.Contains(pattern, "/") {
			pattern = "**/" + pattern
		}
		if doublestar.MatchUnvalidated(path.Join(strings.TrimPrefix(pattern, "/"), "**"), strings.ToLower(name)) {
			return glob
		}
	}
	return ""
}

// inConflict reports whether a file has conflict markers, or had them in a merge that is still
// open: taking out the last marker is rarely the last edit.
func inConflict(file, name string) bool {
	text, exists := disk.Read(file)
	if (strings.HasPrefix(text, "<<<<<<< ") || strings.Contains(text, "\n<<<<<<< ")) && strings.Contains(text, "\n>>>>>>> ") {
		return true
	}
	if !exists {
		return false
	}
	root := strings.TrimSuffix(file, name)
	git := root + ".git"
	if link, ok := disk.Read(git); ok { // a worktree's .git names the real one
		git = partial.Join(root, strings.TrimSpace(strings.TrimPrefix(link, "gitdir:")))
	}
	message, _ := disk.Read(git + "/MERGE_MSG")
	return strings.Contains(message, "\t"+name+"\n")
}
