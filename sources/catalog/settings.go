package catalog

import (
	"fmt"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"deputy/hook/table"
	"deputy/sources/diag"
	"deputy/sources/internal/checkout"
)

// settings is the merge of the client's settings files, as far as discovery needs it.
type settings struct {
	plugins   map[string]setting // enabledPlugins
	overrides map[string]setting // skillOverrides
	markets   map[string]setting // extraKnownMarketplaces
	denials   []setting          // permissions.deny
}

// setting is a value and the file that set it.
type setting struct {
	object
	path string
}

func newSettings() settings {
	return settings{plugins: map[string]setting{}, overrides: map[string]setting{}, markets: map[string]setting{}}
}

// readAllSettings reads the settings files, weakest first.
func (s *search) readAllSettings(configDir, startDir, managed string) {
	s.readSettings(filepath.Join(configDir, "settings.json"))
	if startDir != "" {
		s.readSettings(filepath.Join(startDir, ".claude", "settings.json"))
		for _, dir := range slices.Compact([]string{startDir, checkout.Main(startDir)}) {
			s.readSettings(filepath.Join(dir, ".claude", "settings.local.json"))
		}
	}
	s.readSettings(filepath.Join(managed, "managed-settings.json"))
	dropIns := filepath.Join(managed, "managed-settings.d")
	for _, entry := range s.list(dropIns) {
		if filepath.Ext(entry.Name()) == ".json" {
			s.readSettings(filepath.Join(dropIns, entry.Name()))
		}
	}
}

func systemManagedDir() string {
	switch runtime.GOOS {
	case "darwin":
		return "/Library/Application Support/ClaudeCode"
	case "windows":
		return `C:\Program Files\ClaudeCode`
	}
	return "/etc/claude-code"
}

// readSettings lays one file over those read before it.
func (s *search) readSettings(path string) {
	s.watch(path)
	_, _ = s.objects.Get(path, loadSettings) // so that s.object reports a file that the client refuses
	file, _ := s.object(path)
	merge := func(into map[string]setting, key string) {
		for name, value := range file.Get(key).Map() {
			into[name] = setting{value, path}
		}
	}
	merge(s.settings.plugins, "enabledPlugins")
	merge(s.settings.overrides, "skillOverrides")
	merge(s.settings.markets, "extraKnownMarketplaces")
	for _, rule := range file.Get("permissions.deny").Array() {
		if tool, _, _ := strings.Cut(rule.Str, "("); tool == "Agent" || tool == "Task" || tool == "Skill" {
			s.settings.denials = append(s.settings.denials, setting{rule, path})
		}
	}
}

// hides says why the model cannot invoke an entry that the client has loaded, if it cannot.
func (s settings) hides(c candidate, name string) *diag.Problem {
	for _, rule := range s.denials {
		if denies(rule.Str, c.kind, name) || c.kind == table.Skill && denies(rule.Str, c.kind, c.prefix+c.file.Fields.Text("name")) {
			return &diag.Problem{Path: c.path, Cause: fmt.Sprintf("denied by the rule %s in %s", rule.Str, rule.path)}
		}
	}
	if c.kind == table.Agent {
		return nil
	}
	const flag = "disable-model-invocation"
	if c.file.Fields.True(flag) {
		return &diag.Problem{Path: c.path, Line: c.file.Fields.Line(flag), Cause: flag + " is set"}
	}
	if override := s.overrides[name]; c.plugin == "" && (override.Str == "off" || override.Str == "user-invocable-only") {
		return &diag.Problem{Path: c.path, Cause: fmt.Sprintf("skillOverrides in %s sets it to %q", override.path, override.Str)}
	}
	return nil
}

// denies reports whether a rule for the Agent or Skill tool refuses an entry.
func denies(rule string, kind table.Kind, name string) bool {
	tool, target, _ := strings.Cut(strings.TrimSuffix(rule, ")"), "(")
	switch {
	case kind == table.Agent:
		return table.Covers(rule, name)
	case tool != "Skill":
		return false
	case target == "" || target == "*":
		return true
	}
	target = strings.TrimPrefix(target, "/")
	for _, wildcard := range []string{":*", " *"} {
		if prefix, ok := strings.CutSuffix(target, wildcard); ok {
			return strings.HasPrefix(name, prefix)
		}
	}
	return target == name
}
