package catalog

import (
	"cmp"
	"fmt"
	"path/filepath"

	"github.com/tidwall/gjson"

	"deputy/hook/host"
	"deputy/hook/table"
	"deputy/sources/front"
)

const (
	manifestFile    = ".claude-plugin/plugin.json"
	skillsDirMarket = "skills-dir"
)

// plugin is one plugin that is being read.
type plugin struct {
	*search
	origin
	dir      string
	manifest object
	listing
}

// listing is how a plugin was found.
type listing struct {
	name        string // counts unless the manifest has one
	market      string // the name of its marketplace, where settings enabled it
	entry       object // what its marketplace says of it
	within      string // the folder of its marketplace, if it loads from there
	amongSkills bool
}

// plugin reads the plugin in dir.
func (s *search) plugin(dir string, found listing) {
	file := filepath.Join(dir, manifestFile)
	s.watch(file)
	manifest, ok := s.object(file)
	if !ok {
		return
	}
	if !isDir(dir) {
		s.consult(dir)
		s.skip(dir, fmt.Sprintf("the folder of the plugin %q is missing", found.name), "install it again with /plugin")
		return
	}
	if cause := cmp.Or(refusal(manifest, found.entry), s.unmetDependency(manifest, found.market)); cause != "" {
		s.skip(file, "the client refuses this plugin: "+cause, "")
		return
	}
	if !isDir(filepath.Join(dir, ".git")) && !isDir(filepath.Join(dir, "node_modules")) {
		s.watch(dir) // one path in place of several, unless the folder is a busy one
	}
	name := cmp.Or(manifest.Get("name").Str, found.name)
	p := plugin{search: s, origin: origin{scope: scopePlugin, plugin: name, prefix: name + ":", bounds: s.realPath(cmp.Or(found.within, dir))}, dir: dir, manifest: manifest, listing: found}
	p.readMarkdown("agents", table.Agent)
	p.readCommands() // in a plugin, a command wins over a skill of its name
	p.readSkills()
}

// skillsDirPlugin reads a folder among the skills as a plugin, if it has a manifest.
func (s *search) skillsDirPlugin(dir string) bool {
	file := filepath.Join(dir, manifestFile)
	if !s.exists(file) {
		return false
	}
	manifest, _ := s.object(file)
	id := manifest.Get("name").Str + "@" + skillsDirMarket
	if enabled, ok := s.settings.plugins[id]; ok && !isOn(enabled.object) || !ok && manifest.Get("defaultEnabled").Type == gjson.False {
		s.skip(file, fmt.Sprintf("the plugin %q is disabled", id), "")
	} else {
		s.plugin(dir, listing{name: filepath.Base(dir), amongSkills: true})
	}
	return true
}

// declared returns the paths inside the plugin that the manifest and the entry list under key.
func (p plugin) declared(key string) []string {
	var paths []string
	for _, item := range append(p.manifest.Get(key).Array(), p.entry.Get(key).Array()...) {
		if path, ok := p.inside(item); ok {
			paths = append(paths, path)
		}
	}
	return paths
}

func (p plugin) inside(relative object) (string, bool) {
	path := filepath.Join(p.dir, relative.Str)
	return path, relative.Str != "" && host.Within(path, filepath.Clean(p.dir))
}

// readMarkdown reads agents or commands. The manifest replaces their folder; the entry adds to it.
func (p plugin) readMarkdown(key string, kind table.Kind) {
	if !p.manifest.Get(key).Exists() {
		p.tree(filepath.Join(p.dir, key), kind, p.origin)
	}
	for _, path := range p.declared(key) {
		if isDir(path) {
			p.tree(path, kind, p.origin)
		} else {
			p.addFile(kind, path, stem(path), kind == table.Agent)
		}
	}
}

func (p plugin) readCommands() {
	for _, commands := range []object{p.manifest.Get("commands"), p.entry.Get("commands")} {
		if commands.IsObject() {
			commands.ForEach(func(name, command object) bool {
				p.readNamedCommand(name.Str, command)
				return true
			})
		}
	}
	p.readMarkdown("commands", table.Command)
}

// readNamedCommand reads a command that a manifest gives as {source} or {content}.
func (p plugin) readNamedCommand(name string, command object) {
	c := candidate{origin: p.origin, kind: table.Command, name: name, path: filepath.Join(p.dir, manifestFile)}
	c.realPath = c.path + "#" + name
	file := &definition{Document: front.Parse(command.Get("content").Str)}
	if path, ok := p.inside(command.Get("source")); ok {
		c.path, c.realPath = path, p.realPath(path)
		p.watch(path)
		if file, c.err = p.definitions.Get(path, loadDefinition); c.err != nil {
			p.add(c)
			return
		}
	}
	c.file, c.described = new(*file), command.Get("description").Str != ""
	c.file.Description = cmp.Or(command.Get("description").Str, file.Description)
	p.add(c)
}

func (p plugin) readSkills() {
	standard, declared := filepath.Join(p.dir, "skills"), p.declared("skills")
	// Plugins that share the root of their marketplace share its skills folder too.
	source := cmp.Or(p.entry.Get("source").Str, p.entry.Get("relativeSource").Str)
	if shared := source != "" && filepath.Clean(source) == "."; !shared || !p.entry.Get("skills").Exists() {
		declared = append([]string{standard}, declared...)
	}
	for _, dir := range declared {
		if file := filepath.Join(dir, skillFile); p.exists(file) {
			p.addFile(table.Skill, file, pluginSkillName(filepath.Base(dir)), true)
		} else {
			p.skills(dir, p.origin)
		}
	}
	// Among the user's skills, a plugin's own SKILL.md is already loaded as a plain skill.
	if file := filepath.Join(p.dir, skillFile); len(p.declared("skills")) == 0 && !p.exists(standard) && p.exists(file) && !p.amongSkills {
		p.addFile(table.Skill, file, p.origin.plugin, true)
	}
}

func (p plugin) addFile(kind table.Kind, path, name string, selfName bool) {
	p.watch(path)
	p.add(candidate{origin: p.origin, kind: kind, name: name, selfName: selfName, path: path, realPath: p.realPath(path)})
}
