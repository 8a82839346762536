//go:build unix

package e2e

import (
	"encoding/json"
	"errors"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"strings"

	"github.com/tidwall/gjson"
)

// This file knows the files that the client keeps in its configuration folder.

// object is a JSON object whose values are left as they are.
type object map[string]json.RawMessage

// setKeys adds keys to the object in a file, which need not exist yet.
func setKeys(file string, keys object) error {
	all := object{}
	data, err := os.ReadFile(file)
	if err == nil {
		err = json.Unmarshal(data, &all)
	}
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	maps.Copy(all, keys)
	if data, err = json.MarshalIndent(all, "", "  "); err != nil {
		return err
	}
	if err := os.MkdirAll(filepath.Dir(file), 0o700); err != nil {
		return err
	}
	return os.WriteFile(file, append(data, '\n'), 0o600)
}

func quote(text string) string { return string(gjson.AppendJSONString(nil, text)) }

// skipDialogs answers what a first interactive start in dir would ask. It chooses no mode.
func skipDialogs(config, dir string) error {
	return setKeys(filepath.Join(config, ".claude.json"), object{
		"hasCompletedOnboarding": []byte("true"),
		"customApiKeyResponses":  []byte(`{"approved":[` + quote(apiKey[len(apiKey)-20:]) + `]}`),
		"projects":               []byte(`{` + quote(dir) + `:{"hasTrustDialogAccepted":true}}`),
	})
}

// idle reports whether the interactive client has neither a turn nor a worker running.
func idle(config string) bool {
	return gjson.Get(contents(config, "sessions/*.json"), "status").Str == "idle"
}

// turnsEnded counts the turns in the transcripts that took the prompt and have ended. A prompt
// typed during a turn can join that turn as an attachment.
func turnsEnded(config, prompt string) int {
	count, taken := 0, false
	for line := range strings.Lines(contents(config, "projects/*/*.jsonl")) {
		switch row := gjson.Parse(line); {
		case row.Get("message.content").Str == prompt, row.Get("attachment.prompt").Str == prompt:
			taken = true
		case taken && row.Get("subtype").Str == "turn_duration":
			count, taken = count+1, false
		}
	}
	return count
}

// contents joins the files that match. One that cannot be read is empty: the callers poll.
func contents(dir, pattern string) string {
	var all strings.Builder
	folder := os.DirFS(dir)
	files, _ := fs.Glob(folder, pattern)
	for _, file := range files {
		data, _ := fs.ReadFile(folder, file)
		all.Write(data)
	}
	return all.String()
}
