package examples

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/natefinch/atomic"

	"deputy/hook/host"
	"deputy/sources/policy"
	"deputy/sources/textfile"
)

const preamble = `# Examples learned from your history

Edit freely: change a specialist, write "none" for an ordinary turn, or delete a row.
New rows are only ever added at the end, and a row that you delete is not proposed again.
This file is private. It never enters source written by "deputy generate".
`

// File is the user's file of learned examples.
type File struct {
	Path     string
	Real     string // where Path leads, and so what is written
	memory   string // where the fingerprints of all that was ever added are kept
	proposed string
}

// OpenFile finds the file in the configuration folder. Deleting it starts afresh.
func OpenFile(configDir string) (*File, error) {
	if configDir == "" || host.DataDir() == "" {
		return nil, errors.New("there is nowhere to keep examples: set HOME")
	}
	f := &File{Path: filepath.Join(configDir, policy.ExamplesName)}
	f.Real = textfile.Destination(f.Path)
	f.memory = filepath.Join(host.DataDir(), "proposed", fmt.Sprintf("%x", fingerprint(policy.Example{Prompt: f.Path})))
	if _, err := os.Stat(f.Path); err == nil {
		f.proposed, _ = textfile.Read(f.memory) // without it, only deleted rows come back
	}
	return f, nil
}

// Unseen returns the examples that the user has neither accepted before nor written.
func (f *File) Unseen(found, written []policy.Example) []policy.Example {
	seen := map[string]bool{}
	for _, line := range strings.Fields(f.proposed) {
		seen[line] = true
	}
	for _, e := range written {
		seen[mark(e)] = true
	}
	return slices.DeleteFunc(slices.Clone(found), func(e policy.Example) bool { return seen[mark(e)] })
}

func mark(e policy.Example) string { return fmt.Sprintf("%x", fingerprint(e)) }

// Row returns the line that stores an example.
func Row(e policy.Example) string {
	return "| " + e.Prompt + " | " + strings.ReplaceAll(cmp.Or(e.Specialist, "none"), "|", `\|`) + " |"
}

// SecretLines returns the numbers of the lines in the file that look as if they hold a secret.
func (f *File) SecretLines() []int {
	text, _ := textfile.Read(f.Path) // loading the policy reports a file that cannot be read
	specialist := regexp.MustCompile(`^(\|.*)\|[^|]*\|\s*$`)
	numbers := []int{}
	for i, line := range strings.Split(text, "\n") {
		if holdsSecret(specialist.ReplaceAllString(line, "$1")) {
			numbers = append(numbers, i+1)
		}
	}
	return numbers
}

// Append adds a table of examples after whatever the file holds.
func (f *File) Append(examples []policy.Example, now time.Time) error {
	text, err := textfile.Read(f.Path)
	if textfile.Missing(err) {
		text = preamble
	} else if err != nil {
		return textfile.Problem(f.Path, err)
	}
	var rows, marks strings.Builder
	for _, e := range examples {
		rows.WriteString(Row(e) + "\n")
		marks.WriteString(mark(e) + "\n")
	}
	text = strings.TrimSuffix(text, "\n") + "\n\n## Learned on " + now.Format(time.DateOnly) + "\n\n| Prompt | Specialist |\n|---|---|\n" + rows.String()
	if len(text) > textfile.MaxSize {
		return fmt.Errorf("%s would pass the limit of 4 MiB: delete some of its rows", f.Path)
	}
	if err := writePrivate(f.Real, text); err != nil {
		return err
	}
	return writePrivate(f.memory, f.proposed+marks.String())
}

func writePrivate(path, text string) error {
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		return err
	}
	if err := atomic.WriteFile(path, strings.NewReader(text)); err != nil {
		return err
	}
	return os.Chmod(path, 0o600)
}
