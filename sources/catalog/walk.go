package catalog

import (
	"os"
	"path/filepath"
	"slices"
	"strings"

	"deputy/hook/host"
	"deputy/hook/table"
)

const skillFile = "SKILL.md"

func (s *search) localAgents(dir, scope string) {
	first := len(s.candidates)
	s.tree(filepath.Join(dir, "agents"), table.Agent, origin{scope: scope})
	slices.Reverse(s.candidates[first:]) // of two agents with one name in a folder, the later wins
}

func (s *search) localCommands(dir, scope string) {
	s.tree(filepath.Join(dir, "commands"), table.Command, origin{scope: scope})
}

// localSkills reads dir/skills, where a folder with a manifest is a plugin.
func (s *search) localSkills(dir, scope string) {
	s.skills(filepath.Join(dir, "skills"), origin{scope: scope})
}

// skills reads a folder that holds one folder for each skill.
func (s *search) skills(dir string, from origin) {
	s.watch(dir)
	for _, entry := range s.list(dir) {
		folder := filepath.Join(dir, entry.Name())
		if !entry.IsDir() && !isLink(entry) {
			if isMarkdown(entry.Name()) && !strings.EqualFold(entry.Name(), "README.md") {
				s.skip(folder, "a skill needs a folder of its own", "move it to "+filepath.Join(stem(entry.Name()), skillFile))
			}
			continue
		}
		name, realFolder := entry.Name(), s.follow(dir, entry)
		switch {
		case from.plugin != "" && !host.Within(realFolder, from.bounds):
			s.skip(folder, "the client follows no symbolic link out of a plugin or its marketplace", "put a copy here")
			continue
		case from.plugin != "":
			name = pluginSkillName(name)
		case name == "synced":
			s.skip(folder, "the client keeps this folder for synced skills, which are not indexed", "")
			continue
		case s.skillsDirPlugin(folder) && !s.exists(filepath.Join(folder, skillFile)):
			continue
		}
		s.add(candidate{origin: from, kind: table.Skill, name: name, path: filepath.Join(folder, skillFile), realPath: filepath.Join(realFolder, skillFile)})
	}
}

// follow returns the real path of an item in dir. What a link leads to is watched as well.
func (s *search) follow(dir string, entry os.DirEntry) string {
	if !isLink(entry) {
		return filepath.Join(s.realPath(dir), entry.Name())
	}
	target := s.realPath(filepath.Join(dir, entry.Name()))
	if !host.Within(s.realPath(dir), target) { // a link upwards would watch everything
		s.watch(target)
	}
	return target
}

// tree reads agents or commands from a folder and those below it.
func (s *search) tree(dir string, kind table.Kind, from origin) {
	s.watch(dir)
	s.branch(dir, kind, from, from, map[string]bool{})
}

func (s *search) branch(dir string, kind table.Kind, parent, from origin, visited map[string]bool) {
	if visited[s.realPath(dir)] || s.full() {
		return
	}
	visited[s.realPath(dir)] = true
	s.walked = append(s.walked, dir)
	entries := s.list(dir)
	if i := slices.IndexFunc(entries, func(e os.DirEntry) bool { return strings.EqualFold(e.Name(), skillFile) }); i >= 0 && kind == table.Command {
		s.add(candidate{origin: parent, kind: kind, name: filepath.Base(dir), path: filepath.Join(dir, entries[i].Name()), realPath: s.follow(dir, entries[i])})
		entries = slices.DeleteFunc(slices.Clone(entries), func(e os.DirEntry) bool { return !e.IsDir() || from.plugin != "" })
	}
	for _, entry := range entries {
		path := filepath.Join(dir, entry.Name())
		switch {
		case from.plugin == "" && (entry.Name() == "node_modules" || entry.Name() == ".git"):
		case isLink(entry) && from.plugin != "":
			s.skip(path, "the client follows no symbolic link among a plugin's agents and commands", "put a copy here")
		case entry.IsDir(), isLink(entry) && isDir(path):
			s.follow(dir, entry)
			s.branch(path, kind, from, from.below(entry.Name()), visited)
		case isMarkdown(entry.Name()), from.plugin != "" && isMarkdown(strings.ToLower(entry.Name())):
			s.add(candidate{origin: from, kind: kind, name: stem(entry.Name()), selfName: kind == table.Agent, path: path, realPath: s.follow(dir, entry)})
		case isMarkdown(strings.ToLower(entry.Name())):
			s.skip(path, "the client reads only names that end in .md, in lower case", "rename it")
		case isLink(entry):
			s.consult(path) // it may come to lead to a folder
		}
	}
}

func isMarkdown(name string) bool { return strings.HasSuffix(name, ".md") }

func stem(path string) string { return strings.TrimSuffix(filepath.Base(path), ".md") }

// pluginSkillName replaces the characters that the client does not allow in a plugin's skill.
func pluginSkillName(name string) string {
	return strings.Map(func(r rune) rune {
		if r == '_' || '0' <= r && r <= '9' || 'a' <= r && r <= 'z' || 'A' <= r && r <= 'Z' {
			return r
		}
		return '-'
	}, name)
}
