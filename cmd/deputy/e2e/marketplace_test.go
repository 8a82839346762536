//go:build unix

package e2e

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/rogpeppe/go-internal/testscript"
	"github.com/tidwall/gjson"
)

// marketplaceVariable names a .tar.gz that has .claude-plugin/marketplace.json at its top.
const marketplaceVariable = "DEPUTY_E2E_MARKETPLACE"

// marketplace unpacks that archive in the story's home, and enables every plugin that it holds.
func marketplace(_ *story, ts *testscript.TestScript, _ []string) {
	archive := ts.Getenv(marketplaceVariable)
	if !filepath.IsAbs(archive) {
		ts.Fatalf("%s must be a full path; a story can start with [!marketplace] skip", marketplaceVariable)
	}
	folder := filepath.Join(ts.Getenv("HOME"), "marketplace")
	ts.Check(os.Mkdir(folder, 0o700))
	if err := ts.Exec("tar", "-xzf", archive, "-C", folder); err != nil {
		ts.Fatalf("unpacking %s: %v", archive, err)
	}
	manifest := gjson.Parse(ts.ReadFile(filepath.Join(folder, ".claude-plugin", "marketplace.json")))
	market := manifest.Get("name").Str

	const when = `"2026-01-01T00:00:00.000Z"`
	var enabled, installed []string
	for _, plugin := range manifest.Get("plugins").Array() {
		source := plugin.Get("source")
		if source.Type != gjson.String {
			continue // it lives in another repository
		}
		id := quote(plugin.Get("name").Str + "@" + market)
		enabled = append(enabled, id+":true")
		installed = append(installed, fmt.Sprintf(`%s:[{"scope":"user","installPath":%s,"version":%s,"installedAt":%s,"lastUpdated":%s}]`,
			id, quote(filepath.Join(folder, source.Str)), quote(plugin.Get("version").Str), when, when))
	}
	for file, keys := range map[string]object{
		"settings.json":                  {"enabledPlugins": braces(enabled)},
		"plugins/installed_plugins.json": {"version": []byte("2"), "plugins": braces(installed)},
		"plugins/known_marketplaces.json": {market: fmt.Appendf(nil,
			`{"source":{"source":"directory","path":%[1]s},"installLocation":%[1]s,"lastUpdated":%[2]s}`, quote(folder), when)},
	} {
		ts.Check(setKeys(filepath.Join(ts.Getenv("CLAUDE_CONFIG_DIR"), file), keys))
	}
}

func braces(members []string) []byte { return []byte("{" + strings.Join(members, ",") + "}") }
