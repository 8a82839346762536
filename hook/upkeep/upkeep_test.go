package upkeep

import (
	"os"
	"path/filepath"
	"strings"
	"sync"
	"sync/atomic"
	"testing"

	"deputy/hook/call"
	"deputy/hook/event"
	"deputy/hook/table"
)

// session returns a folder of notices, and what a session in /app would be told from it.
func session(t *testing.T) (dir string, tell func() string) {
	t.Setenv("CLAUDE_PROJECT_DIR", "/app")
	dir = filepath.Join(t.TempDir(), "notices")
	c := &call.Call{Event: &event.Event{}, Set: &table.Set{Install: table.Install{Notices: dir}}}
	return dir, func() string { return Tell(c).Notice }
}

func TestANoticeIsToldOnceWhileItStands(t *testing.T) {
	dir, tell := session(t)
	standing := []Notice{{Text: "fix it", Failure: true}, {Root: "/other", Text: "not here"}}
	for i, step := range []struct {
		post []Notice
		want string
	}{{standing, "deputy: fix it"}, {standing, ""}, {nil, ""}, {standing, "deputy: fix it"}} {
		Post(dir, step.post)
		if got := tell(); got != step.want {
			t.Errorf("step %d told %q, want %q", i, got, step.want)
		}
	}
}

func TestOneOfManySessionsTells(t *testing.T) {
	dir, tell := session(t)
	Post(dir, []Notice{{Text: "once"}})
	var told atomic.Int32
	var sessions sync.WaitGroup
	for range 20 {
		sessions.Go(func() {
			if tell() != "" {
				told.Add(1)
			}
		})
	}
	if sessions.Wait(); told.Load() != 1 {
		t.Errorf("told %d times", told.Load())
	}
}

func TestFailuresComeFirstAndTheRestAreCounted(t *testing.T) {
	dir, tell := session(t)
	Post(dir, []Notice{{Text: "a"}, {Text: "b"}, {Text: "c"}, {Text: "d"}, {Text: "lost on a full disk", Failure: true}})
	if err := os.Truncate(Notices(dir)[0].path, 0); err != nil {
		t.Fatal(err)
	}
	if got := tell(); !strings.HasPrefix(got, "deputy: "+DiskFull) || !strings.HasSuffix(got, "lists 2 more.") {
		t.Errorf("told %q", got)
	}
}
