package catalog

import (
	"bytes"
	"cmp"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"deputy/sources/diag"
	"deputy/sources/textfile"
)

const (
	maxSettingsSize = 2 << 20 // the client's limit
	maxFaults       = 20
	soIgnored       = ", so Claude Code ignores this whole file"
)

// fault is one reason for which the client refuses a settings file.
type fault struct {
	diag.Problem
	offset   int
	newValue bool // of a key with fixed values: a later client may know it
}

// CheckSettings says why Claude Code would ignore a whole settings file, in the order of its
// lines. It returns nil for a good or missing file.
func CheckSettings(path string) (problems []diag.Problem) {
	_, faults, err := inspectSettings(path)
	if err != nil && !textfile.Missing(err) {
		problem := problemOf(path, err)
		problem.Fix = cmp.Or(problem.Fix, "repair the file or remove it")
		return []diag.Problem{problem}
	}
	for _, f := range faults {
		problems = append(problems, f.Problem)
	}
	return problems
}

// loadSettings is loadObject for a settings file. It also fails where the client refuses the file,
// unless a later client may not.
func loadSettings(path string) (object, error) {
	file, faults, err := inspectSettings(path)
	if i := slices.IndexFunc(faults, func(f fault) bool { return !f.newValue }); i >= 0 {
		return object{}, faults[i].Problem
	}
	return file, err
}

func inspectSettings(path string) (object, []fault, error) {
	file, err := loadObject(path)
	// The client has other rules for an organisation's settings.
	if !file.Exists() || filepath.Base(path) == "managed-settings.json" || filepath.Base(filepath.Dir(path)) == "managed-settings.d" {
		return file, nil, err
	}
	data, err := textfile.Bytes(path)
	switch {
	case err != nil:
		return object{}, nil, err
	case len(data) > maxSettingsSize:
		return object{}, nil, diag.Problem{Path: path, Cause: "larger than 2 MiB" + soIgnored, Fix: "shorten it"}
	case bytes.HasPrefix(data, []byte("\xfe\xff")):
		return object{}, nil, diag.Problem{Path: path, Line: 1, Cause: "saved as big-endian UTF-16" + soIgnored, Fix: "save it as UTF-8"}
	}
	faults := settingsShape.check("", file)
	if len(faults) == 0 {
		return file, nil, nil
	}
	slices.SortStableFunc(faults, func(a, b fault) int { return a.offset - b.offset })
	faults = faults[:min(len(faults), maxFaults)]
	text, _ := textfile.Decode(data)
	for i := range faults {
		faults[i].Path, faults[i].Line = path, textfile.Line(text, faults[i].offset)
	}
	return file, faults, nil
}

// check returns the faults in a value, whose key path is name.
func (s shape) check(name string, value object) (faults []fault) {
	report := func(cause, fix string, newValue bool) {
		faults = append(faults, fault{diag.Problem{Cause: cause, Fix: fix}, value.Index, newValue})
	}
	switch {
	case !s.fits(value):
		report(fmt.Sprintf("%q must be %s%s", cmp.Or(name, "the top level"), s.want, soIgnored), "correct it or remove it", false)
	case value.Type == gjson.String && s.values != nil && !slices.Contains(s.values, value.Str):
		report(fmt.Sprintf("%q cannot be %.40q in Claude Code %s, so that release ignores this whole file", name, value.Str, checkedClient),
			`use "`+strings.Join(s.values, `" or "`)+`"`, true)
	case value.IsArray() && s.items != nil:
		for i, item := range value.ForEach {
			faults = append(faults, s.items.check(fmt.Sprintf("%s[%d]", name, i.Int()), item)...)
		}
	case value.IsObject():
		members := map[string]object{} // of a repeated key, the client takes the last
		for key, member := range value.ForEach {
			members[key.Str] = member
		}
		for _, key := range s.required {
			if !members[key].Exists() {
				report(fmt.Sprintf("%q has no %q%s", name, key, soIgnored), "add it as "+s.keys[key].want, false)
			}
		}
		for key, member := range members {
			if field, ok := s.keys[key]; ok {
				faults = append(faults, field.check(strings.TrimPrefix(name+"."+key, "."), member)...)
			} else if s.entries != nil && key != "__proto__" {
				faults = append(faults, s.entries.check(name+"."+key, member)...)
			}
		}
		if variant, ok := s.variants[members["type"].Str]; ok {
			faults = append(faults, variant.check(name, value)...)
		}
	}
	return faults
}
