package catalog

import (
	"encoding/json"
	"maps"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/tidwall/gjson"
	"golang.org/x/text/encoding/unicode"
	"pgregory.net/rapid"

	"deputy/sources/internal/scratch"
)

func TestSettingsVerdicts(t *testing.T) {
	home := scratch.Home(t, "")
	for _, line := range lines("testdata/settings/verdicts.txt")[1:] {
		verdict, text, _ := strings.Cut(line, " ")
		scratch.Write(t, home, ".claude/settings.json", text)
		problems := CheckSettings(filepath.Join(home, ".claude", "settings.json"))
		notices := live(t, home, "").Notices
		if (problems == nil) != (verdict == "kept") || (len(notices) == 1) != (verdict == "dropped") {
			t.Errorf("%s: got %v, and from discovery %v", line, problems, notices)
		}
		for _, p := range problems {
			if p.Line != 1 || p.Fix == "" || verdict == "value" && !strings.Contains(p.Cause, checkedClient) {
				t.Errorf("%s: got %#v", line, p)
			}
		}
	}
}

func TestSettingsAsSaved(t *testing.T) {
	const text = `
{
  "tui": "big",
  "hooks": {"PreToolUse": [
    {"hooks": []},
    {"hooks": [
      {"type": "command"}]}]},
  "model": 5
}`
	all := []string{
		`s.json:3: "tui" cannot be "big" in Claude Code 2.1.358, so that release ignores this whole file; use "default" or "fullscreen"`,
		`s.json:7: "hooks.PreToolUse[1].hooks[0]" has no "command", so Claude Code ignores this whole file; add it as a string`,
		`s.json:8: "model" must be a string, so Claude Code ignores this whole file; correct it or remove it`,
	}
	little, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(text)
	home := scratch.Home(t, "")
	path := filepath.Join(home, "s.json")
	if got := CheckSettings(path); got != nil {
		t.Errorf("a missing file: got %v", got)
	}
	for saved, want := range map[string][]string{
		text:                                   all,
		"\ufeff" + text:                        all,
		strings.ReplaceAll(text, "\n", "\r\n"): all,
		little:                                 all,
		"":                                     nil,
		"\ufeff{}\r\n":                         nil,
		"\xfe\xff\x00{\x00}":                   {"s.json:1: saved as big-endian UTF-16" + soIgnored + "; save it as UTF-8"},
		"{}" + strings.Repeat(" ", 2<<20):      {"s.json: larger than 2 MiB" + soIgnored + "; shorten it"},
	} {
		scratch.Write(t, home, "s.json", saved)
		var got []string
		for _, problem := range CheckSettings(path) {
			got = append(got, scratch.Relative(home, problem.Error()))
		}
		if diff := cmp.Diff(want, got); diff != "" {
			t.Errorf("%.20q (-want +got):\n%s", saved, diff)
		}
	}
}

// drawJSON draws a value that often follows s, and the same value with unknown keys in it.
func drawJSON(t *rapid.T, s shape) (plain, padded string) {
	scalar := rapid.SampledFrom([]string{`null`, `true`, `0`, `-1.5`, `1e999`, `""`, `"command"`, `"\ud800"`, `[]`, `[[5]]`})
	switch {
	case rapid.IntRange(0, 5).Draw(t, "stray") == 5:
	case s.items != nil:
		plain, padded = drawJSON(t, *s.items)
		return "[" + plain + "]", "[" + padded + "]"
	case s.entries != nil:
		plain, padded = drawJSON(t, *s.entries)
		return `{"a":` + plain + "}", `{"a":` + padded + "}"
	case s.keys != nil:
		unknown, _ := json.Marshal("x-" + rapid.String().Draw(t, "unknown"))
		known, all := []string{}, []string{string(unknown) + ":" + scalar.Draw(t, "its value")}
		for _, key := range rapid.SliceOfN(rapid.SampledFrom(slices.Sorted(maps.Keys(s.keys))), 0, 6).Draw(t, "keys") {
			plain, padded = drawJSON(t, s.keys[key])
			known, all = append(known, `"`+key+`":`+plain), append(all, `"`+key+`":`+padded)
		}
		return "{" + strings.Join(known, ",") + "}", "{" + strings.Join(all, ",") + "}"
	}
	plain = scalar.Draw(t, "scalar")
	return plain, plain
}

func TestUnknownSettingsDoNotMatter(t *testing.T) {
	causes := func(text string) (found []string) {
		for _, f := range settingsShape.check("", gjson.Parse(text)) {
			found = append(found, f.Cause)
		}
		slices.Sort(found)
		return found
	}
	rapid.Check(t, func(t *rapid.T) {
		plain, padded := drawJSON(t, settingsShape)
		if diff := cmp.Diff(causes(plain), causes(padded)); diff != "" {
			t.Fatalf("%s\n%s", padded, diff)
		}
		causes(padded[:rapid.IntRange(0, len(padded)).Draw(t, "cut")]) // must not panic
	})
}
