package gen

import (
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"

	"deputy/hook/host"
	"deputy/hook/table"
	"deputy/sources"
	"deputy/sources/catalog"
)

// ManifestFile stands beside generated source. Packed tables make poor diffs, so it records a
// digest of each specialist, and staleness can be told in those terms.
const ManifestFile = "manifest.json"

type manifest struct {
	Note    string            `json:"note"`
	Layout  int               `json:"layout"`
	Live    bool              `json:"live,omitempty"`  // it is of the user's own catalog
	Entries map[string]string `json:"entries"`         // "kind name" -> digest
	Files   []string          `json:"files,omitempty"` // the digests of policies and notes
}

func digest(text string) string {
	return fmt.Sprintf("%.6x", sha256.Sum256([]byte(strings.ReplaceAll(text, "\r\n", "\n"))))
}

func entryDigest(e *catalog.Entry) string {
	return digest(fmt.Sprintf("%q %q %t %q %q\n%s", e.Description, e.WhenToUse, e.CanWrite, e.Skills, e.Servers, e.Body))
}

// fileDigests maps the path of each policy and note to a digest of its text.
func fileDigests(in *sources.Inputs) map[string]string {
	files := map[string]string{}
	for path, sum := range in.Policy.Digests {
		files[path] = digest(sum)
	}
	for _, n := range in.Notes {
		files[n.Path] = digest(n.Title + n.Description + n.Body)
	}
	return files
}

// Manifest returns the content of ManifestFile.
func Manifest(in *sources.Inputs) (string, error) {
	m := manifest{Note: Marker, Layout: table.Layout1, Live: in.Live(), Entries: map[string]string{}, Files: slices.Sorted(maps.Values(fileDigests(in)))}
	for _, e := range in.Catalog.Entries {
		m.Entries[e.Kind.Key(e.Name)] = entryDigest(&e)
	}
	out, err := json.MarshalIndent(m, "", "  ")
	return string(out) + "\n", err
}

// Gap is how a hook differs from what is installed where it runs.
type Gap struct {
	Absent  []string // the entries that it names and that are not installed
	Stale   []string // the entries and files that it lacks or has in another version
	Unknown []string // the user's own entries and files, where it was not made from those
}

// Mismatch holds a hook's manifest against the live inputs.
func Mismatch(text string, live *sources.Inputs) (gap Gap, err error) {
	var m manifest
	if err := json.Unmarshal([]byte(text), &m); err != nil {
		return gap, err
	}
	lacks := func(what, path string, had bool) {
		if had || host.Within(path, live.Root) {
			gap.Stale = append(gap.Stale, what)
		} else {
			gap.Unknown = append(gap.Unknown, what)
		}
	}
	for _, e := range live.Catalog.Entries {
		if sum := m.Entries[e.Kind.Key(e.Name)]; sum != entryDigest(&e) {
			lacks(e.Kind.Key(e.Name), e.Path, sum != "" || m.Live)
		}
		delete(m.Entries, e.Kind.Key(e.Name))
	}
	gap.Absent = slices.Sorted(maps.Keys(m.Entries))
	files := fileDigests(live)
	for _, path := range slices.Sorted(maps.Keys(files)) {
		if _, found := slices.BinarySearch(m.Files, files[path]); !found {
			lacks(path, path, m.Live && live.Policy.Digests[path] != "") // personal notes may have been left out on purpose
		}
	}
	return gap, nil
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
