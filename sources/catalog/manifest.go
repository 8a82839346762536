package catalog

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/tidwall/gjson"
)

// refusal says why the client does not load a plugin with this manifest and marketplace entry, or is "".
func refusal(manifest, entry object) string {
	if name := manifest.Get("name").Str; manifest.Exists() && (name == "" || strings.Contains(name, " ")) {
		return "it needs a name without spaces"
	}
	if version := manifest.Get("version"); version.Exists() && version.Type != gjson.String {
		return `"version" must be a string`
	}
	for _, key := range []string{"agents", "commands", "skills"} {
		if manifest.Exists() && entry.Get(key).Exists() && entry.Get("strict").Type == gjson.False {
			return fmt.Sprintf(`it has a manifest, while its marketplace entry declares %q with "strict": false`, key)
		}
		if cause := cmp.Or(badPaths(manifest, key), badPaths(entry, key)); cause != "" {
			return cause
		}
	}
	return ""
}

func badPaths(declaration object, key string) string {
	paths := declaration.Get(key)
	if key == "commands" && paths.IsObject() {
		return ""
	}
	for _, path := range paths.Array() {
		switch {
		case !strings.HasPrefix(path.Str, "./") && path.Str != ".":
			return fmt.Sprintf(`the paths in %q must start with "./"`, key)
		case key == "agents" && !isMarkdown(path.Str):
			return `"agents" must list .md files, not folders`
		}
	}
	return ""
}

// unmetDependency names a plugin that this one needs and the settings do not enable, or is "".
func (s *search) unmetDependency(manifest object, market string) string {
	if market == "" {
		return ""
	}
	for _, dependency := range manifest.Get("dependencies").Array() {
		name, from, _ := strings.Cut(cmp.Or(dependency.Str, dependency.Get("name").Str), "@")
		if from, _, _ = strings.Cut(from, "@"); strings.HasPrefix(from, "^") {
			from = "" // a version, not a marketplace
		}
		if id := name + "@" + cmp.Or(from, dependency.Get("marketplace").Str, market); !isOn(s.settings.plugins[id].object) {
			return fmt.Sprintf("it needs the plugin %q, which is not enabled", id)
		}
	}
	return ""
}
