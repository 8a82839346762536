package gen

import (
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"

	"deputy/hook/table"
	"deputy/sources/catalog"
)

// ManifestFile stands beside generated source. Packed tables make poor diffs, so it records a
// digest of each specialist, and staleness can be told in those terms.
const ManifestFile = "manifest.json"

type manifest struct {
	Note    string            `json:"note"`
	Layout  int               `json:"layout"`
	Entries map[string]string `json:"entries"` // "kind name" -> digest
}

// Manifest returns the content of ManifestFile for a catalog.
func Manifest(entries []catalog.Entry) ([]byte, error) {
	m := manifest{Note: Marker, Layout: table.Layout1, Entries: map[string]string{}}
	for _, e := range entries {
		text := fmt.Sprintf("%q %q %t %q %q\n%s", e.Description, e.WhenToUse, e.CanWrite, e.Skills, e.Servers, e.Body)
		digest := sha256.Sum256([]byte(strings.ReplaceAll(text, "\r\n", "\n")))
		m.Entries[e.Kind.String()+" "+e.Name] = fmt.Sprintf("%x", digest[:6])
	}
	out, err := json.MarshalIndent(m, "", "  ")
	return append(out, '\n'), err
}

// Drift is how generated source differs from what would be generated now.
type Drift struct {
	Stale   bool     `json:"stale"`
	Added   []string `json:"added"` // each "kind name"
	Removed []string `json:"removed"`
	Changed []string `json:"changed"`
	Files   []string `json:"files"`
}

// Compare says what has changed between two generated folders.
func Compare(old, current Files) Drift {
	d := Drift{Added: []string{}, Removed: []string{}, Changed: []string{}, Files: Differing(old, current)}
	d.Stale = len(d.Files) > 0
	before, after := digests(old), digests(current)
	for _, entry := range slices.Sorted(maps.Keys(after)) {
		if before[entry] == "" {
			d.Added = append(d.Added, entry)
		} else if before[entry] != after[entry] {
			d.Changed = append(d.Changed, entry)
		}
	}
	for _, entry := range slices.Sorted(maps.Keys(before)) {
		if after[entry] == "" {
			d.Removed = append(d.Removed, entry)
		}
	}
	return d
}

// digests treats a missing or damaged manifest as empty: it then differs like any other file.
func digests(files Files) map[string]string {
	var m manifest
	_ = json.Unmarshal(files[ManifestFile], &m)
	return m.Entries
}
