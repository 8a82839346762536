package eval

import (
	"encoding/json"
	"strings"

	"deputy/sources/diag"
)

// Case is one labelled prompt. Any name in Gold is right, and an empty Gold asks for silence.
// A case with Not and no Gold only says which answers are wrong.
type Case struct {
	Prompt string   `json:"prompt"`
	Gold   []string `json:"gold"`
	Not    []string `json:"not,omitempty"`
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
		var c Case
		if err := json.Unmarshal([]byte(line), &c); err != nil {
			return nil, diag.Problem{Path: path, Line: number, Cause: err.Error(), Fix: form}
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
