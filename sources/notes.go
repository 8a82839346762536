package sources

import (
	"path/filepath"
	"strings"

	"deputy/hook/host"
	"deputy/sources/diag"
	"deputy/sources/notes"
	"deputy/sources/policy"
)

// KnowledgeFolder holds notes, in the config folder and in a project's .claude.
const KnowledgeFolder = "knowledge"

func (in *Inputs) readNotes(finder *notes.Finder) error {
	found, err := finder.Find(in.noteSources()...)
	if err != nil {
		return err
	}
	in.Notes = found.Notes
	in.Consulted, in.Watch = append(in.Consulted, found.Consulted...), append(in.Watch, found.Watch...)
	in.Notices = append(in.Notices, found.Skipped...)
	for _, link := range found.Escaped {
		in.Notices = append(in.Notices, diag.Problem{Path: link, Cause: "not read as notes: it leads outside the project", Fix: "with a .claude/deputy.md, " + policy.TrustFix})
	}
	return nil
}

func (in *Inputs) noteSources() []notes.Source {
	var folders []string
	for _, dir := range in.options.Catalogs {
		folders = append(folders, filepath.Join(dir, ".claude"))
		if dir != in.catalogProject() || filepath.Base(dir) == ".claude" {
			folders = append(folders, dir)
		}
	}
	if in.Live() {
		if in.Root != "" {
			folders = append(folders, filepath.Join(in.Root, ".claude"))
		}
		folders = append(folders, in.ConfigDir)
	}
	var globs []string
	for _, folder := range folders {
		globs = append(globs, policy.QuoteGlob(filepath.Join(folder, KnowledgeFolder)))
	}
	var sources []notes.Source
	for _, glob := range append(globs, in.Policy.Notes...) {
		source := notes.Source{Glob: glob}
		if !in.Policy.Trusted && in.cameWithProject(glob) {
			source.Confine = in.Root
		}
		sources = append(sources, source)
	}
	return sources
}

// cameWithProject reports whether the links that a glob meets are the repository's, not the user's.
func (in *Inputs) cameWithProject(glob string) bool {
	below := func(dir string) bool {
		return dir != "" && strings.HasPrefix(glob, strings.TrimSuffix(policy.QuoteGlob(dir), "/")+"/")
	}
	return below(in.Root) && (!below(in.ConfigDir) || host.Within(in.Root, in.ConfigDir))
}
