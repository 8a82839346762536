package eval

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"

	"deputy/hook/table"
	"deputy/sources/diag"
)

// Case is one labelled prompt. Any name in Gold is right, and an empty Gold asks for silence.
// A case with Not and no Gold only says which answers are wrong.
type Case struct {
	Prompt string   `json:"prompt"`
	Gold   []string `json:"gold"`
	Not    []string `json:"not,omitempty"`

	path string
	line int
}

// ParseCases reads JSON Lines. Blank lines are skipped.
func ParseCases(path, text string) ([]Case, error) {
	const form = `each line is {"prompt": "...", "gold": ["name"]}, with "gold": [] for silence`
	var cases []Case
	number := 0
	for line := range strings.Lines(text) {
		if number++; strings.TrimSpace(line) == "" {
			continue
		}
		c := Case{path: path, line: number}
		if err := json.Unmarshal([]byte(line), &c); err != nil {
			return nil, diag.Problem{Path: path, Line: number, Cause: cause(err), Fix: form}
		}
		if c.Prompt == "" || c.Gold == nil && c.Not == nil {
			return nil, diag.Problem{Path: path, Line: number, Cause: "the prompt or its label is missing", Fix: form}
		}
		cases = append(cases, c)
	}
	if len(cases) == 0 {
		return nil, diag.Problem{Path: path, Cause: "there are no cases", Fix: form}
	}
	return cases, nil
}

// cause words a decoding error without Go's types.
func cause(err error) string {
	if mismatch, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		return fmt.Sprintf("%s cannot be a JSON %s", cmp.Or(mismatch.Field, "a line"), mismatch.Value)
	}
	return "not JSON: " + err.Error()
}

// maxUnknown is the most cases that Unknown reports.
const maxUnknown = 5

// Unknown reports the first few cases that no hint could get right, because the catalog has none
// of their names. A misspelt label or the wrong catalog would otherwise pass for bad routing.
func Unknown(cases []Case, entries []table.Entry) []diag.Problem {
	names, known := make([]string, len(entries)), map[string]bool{}
	for i, e := range entries {
		names[i], known[e.Name] = e.Name, true
	}
	var problems []diag.Problem
	for _, c := range cases {
		if len(problems) < maxUnknown && len(c.Gold) > 0 && !slices.ContainsFunc(c.Gold, func(name string) bool { return known[name] }) {
			problems = append(problems, diag.Problem{
				Path: c.path, Line: c.line, Cause: fmt.Sprintf("%q is not in the catalog", c.Gold[0]), Fix: diag.Nearest(c.Gold[0], names),
			})
		}
	}
	return problems
}
