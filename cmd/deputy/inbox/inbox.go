// Package inbox keeps the gotchas that workers list until the person has decided on them.
//
// An inbox is a folder for one project in deputy's own data folder, where nothing that is compiled
// into the hook is read from. Each gotcha is a file named after its text, so that workers which
// stop together need no lock, and a gotcha that was decided on does not come back.
package inbox

import (
	"bytes"
	"cmp"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/natefinch/atomic"

	"deputy/hook/host"
	"deputy/sources/textfile"
)

// MaxWaiting is the most gotchas that wait in one inbox.
const MaxWaiting = 500

// State is what the person made of a gotcha.
type State string

// The states.
const (
	Waiting  State = "waiting"
	Accepted State = "accepted"
	Dropped  State = "dropped"
)

// Gotcha is one thing that a worker found out.
type Gotcha struct {
	ID      string    `json:"id"`
	Text    string    `json:"text"`
	Agent   string    `json:"agent"`
	Task    string    `json:"task,omitempty"`
	Found   time.Time `json:"found"`
	State   State     `json:"state"`
	Decided time.Time `json:"decided,omitzero"`
	Path    string    `json:"path,omitempty"` // the note or skill that it became
}

// Inbox holds the gotchas of one project.
type Inbox struct {
	root string
	dir  string // "" where there is no data folder
}

// Open returns the inbox of the project at root.
func Open(root string) Inbox {
	if dir := inboxes(); dir != "" {
		return Inbox{root, filepath.Join(dir, digest(textfile.Real(root), 8))}
	}
	return Inbox{root: root}
}

// Everywhere returns the gotchas of every project.
func Everywhere() []Gotcha {
	var all []Gotcha
	entries, _ := os.ReadDir(inboxes()) // no folder, no gotchas
	for _, entry := range entries {
		all = append(all, Inbox{dir: filepath.Join(inboxes(), entry.Name())}.All()...)
	}
	return all
}

func inboxes() string {
	if dir := host.DataDir(); dir != "" {
		return filepath.Join(dir, "inbox")
	}
	return ""
}

func digest(text string, size int) string {
	sum := sha256.Sum256([]byte(text))
	return hex.EncodeToString(sum[:size])
}

// All returns the gotchas in every state, oldest first. A damaged file is skipped.
func (in Inbox) All() []Gotcha {
	var all []Gotcha
	entries, _ := os.ReadDir(in.dir) // no folder, no gotchas
	for _, entry := range entries {
		var g Gotcha
		data, err := textfile.Bytes(filepath.Join(in.dir, entry.Name()))
		if err == nil && json.Unmarshal(data, &g) == nil && g.ID+".json" == entry.Name() {
			all = append(all, g)
		}
	}
	slices.SortFunc(all, func(a, b Gotcha) int { return cmp.Or(a.Found.Compare(b.Found), cmp.Compare(a.ID, b.ID)) })
	return all
}

// Waiting returns the gotchas that have not been decided on, oldest first.
func (in Inbox) Waiting() []Gotcha {
	return slices.DeleteFunc(in.All(), func(g Gotcha) bool { return g.State != Waiting })
}

// Capture keeps the gotchas that a report lists.
func (in Inbox) Capture(report, agent, task string) error {
	listed := Listed(report)
	if len(listed) > 0 && len(in.Waiting()) >= MaxWaiting {
		return fmt.Errorf("the inbox is at its limit of %d; `deputy learn` empties it", MaxWaiting)
	}
	for _, text := range listed {
		g := Gotcha{ID: digest(strings.ToLower(text), 4), Text: text, Agent: agent, Task: task, Found: time.Now(), State: Waiting}
		if _, err := os.Lstat(in.path(g)); err == nil {
			continue
		}
		if err := in.save(g); err != nil {
			return err
		}
	}
	return nil
}

// Drop discards a gotcha for good.
func (in Inbox) Drop(g Gotcha) error {
	return in.save(Gotcha{ID: g.ID, Found: g.Found, State: Dropped, Decided: time.Now()})
}

func (in Inbox) path(g Gotcha) string { return filepath.Join(in.dir, g.ID+".json") }

func (in Inbox) save(g Gotcha) error {
	if in.dir == "" {
		return errors.New("there is no data folder: set HOME or XDG_DATA_HOME")
	}
	data, err := json.Marshal(g)
	if err = cmp.Or(err, os.MkdirAll(in.dir, 0o700)); err != nil {
		return err
	}
	return atomic.WriteFile(in.path(g), bytes.NewReader(data))
}
