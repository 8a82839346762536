package catalog

import (
	"cmp"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"deputy/hook/host"
	"deputy/sources/internal/checkout"
)

const marketplaceFile = ".claude-plugin/marketplace.json"

// marketplace is a list of plugins.
type marketplace struct {
	dir     string
	local   bool // its plugins load from its own folder, not from installed copies
	entries map[string]object
	base    string // where bare source names start
}

func (s *search) marketplace(file, dir string, local bool) marketplace {
	manifest, _ := s.object(file)
	s.watch(file)
	market := marketplace{dir: dir, local: local, entries: map[string]object{}, base: manifest.Get("metadata.pluginRoot").Str}
	for _, entry := range slices.Backward(manifest.Get("plugins").Array()) {
		market.entries[entry.Get("name").Str] = entry
	}
	return market
}

// folder returns where an entry lies inside the marketplace, or "" if it is fetched from elsewhere.
func (m marketplace) folder(entry object) string {
	source := entry.Get("source").Str
	switch {
	case source == "":
		return ""
	case strings.HasPrefix(source, "."):
		return filepath.Join(m.dir, source)
	}
	return filepath.Join(m.dir, m.base, source)
}

// wholeMarketplace reads every plugin that a marketplace's folder holds.
func (s *search) wholeMarketplace(dir string) {
	file := filepath.Join(dir, marketplaceFile)
	market := s.marketplace(file, dir, true)
	for _, name := range slices.Sorted(maps.Keys(market.entries)) {
		if folder := market.folder(market.entries[name]); host.Within(folder, dir) {
			s.plugin(folder, listing{name: name, entry: market.entries[name], within: dir})
		} else {
			s.skip(file, fmt.Sprintf("the plugin %q is not in this folder", name), "")
		}
	}
}

// enabledPlugins reads the plugins that the settings turn on. The cache is never searched: it also
// holds versions that are not in use.
func (s *search) enabledPlugins(configDir, startDir string) {
	root := cmp.Or(os.Getenv("CLAUDE_CODE_PLUGIN_CACHE_DIR"), filepath.Join(configDir, "plugins"))
	installedFile, knownFile := filepath.Join(root, "installed_plugins.json"), filepath.Join(root, "known_marketplaces.json")
	s.watch(installedFile)
	s.watch(knownFile)
	installed, _ := s.object(installedFile)
	known, _ := s.object(knownFile)
	records, knownMarkets := installed.Get("plugins").Map(), known.Map()
	markets := s.marketplaces(knownMarkets)

	for _, id := range slices.Sorted(maps.Keys(s.settings.plugins)) {
		name, marketName, _ := strings.Cut(id, "@")
		enabled := s.settings.plugins[id]
		if marketName == skillsDirMarket {
			continue
		}
		if !isOn(enabled.object) {
			s.skip(enabled.path, fmt.Sprintf("the plugin %q is disabled", id), "")
			continue
		}
		market, record := markets(marketName), installRecord(records[id], startDir)
		found := listing{name: name, market: marketName, entry: market.entries[name]}
		switch folder := market.folder(found.entry); {
		case market.local && folder != "":
			found.within = market.dir
			s.plugin(folder, found)
		case !record.Exists():
			s.skip(enabled.path, fmt.Sprintf("the plugin %q is enabled but not installed here", id), "install it with /plugin")
		case found.entry.Exists():
			s.plugin(record.Get("installPath").Str, found)
		case len(market.entries) > 0, market.dir == "" && len(knownMarkets) > 0:
			s.skip(enabled.path, fmt.Sprintf("the plugin %q is in none of the marketplaces", id), "add or update its marketplace with /plugin")
		default: // the client fetches a missing list again
			found.entry = record.Get("entryDeclarations")
			s.plugin(record.Get("installPath").Str, found)
		}
	}
	for id := range records {
		if _, ok := s.settings.plugins[id]; !ok {
			s.skip(installedFile, fmt.Sprintf("the plugin %q is installed but not enabled here", id), "")
		}
	}
}

// marketplaces returns a look-up that reads each marketplace when a plugin first needs it.
func (s *search) marketplaces(known map[string]object) func(name string) marketplace {
	read := map[string]marketplace{}
	return func(name string) marketplace {
		if market, ok := read[name]; ok {
			return market
		}
		record := known[name]
		if !record.Exists() {
			record = s.settings.markets[name].object
		}
		kind := record.Get("source.source").Str
		switch location := cmp.Or(record.Get("installLocation").Str, record.Get("source.path").Str); {
		case !filepath.IsAbs(location):
			read[name] = marketplace{}
		case kind != "file" && kind != "url", isDir(location):
			read[name] = s.marketplace(filepath.Join(location, marketplaceFile), filepath.Clean(location), kind == "directory" || kind == "file")
		default:
			read[name] = s.marketplace(location, filepath.Dir(filepath.Dir(location)), kind == "file")
		}
		return read[name]
	}
}

// installRecord picks the installation that applies in a project: its own, else the user's.
func installRecord(records object, startDir string) object {
	var found object
	for _, record := range records.Array() {
		project := record.Get("projectPath").Str
		switch {
		case !filepath.IsAbs(record.Get("installPath").Str):
		case project == "":
			found = record
		case startDir != "" && (sameFile(startDir, project) || sameFile(checkout.Main(startDir), checkout.Main(project))):
			return record
		}
	}
	return found
}

func isOn(value object) bool { return value.Type == gjson.True }
