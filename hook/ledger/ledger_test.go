package ledger

import (
	"fmt"
	"iter"
	"maps"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"
)

var noon = time.UnixMilli(1_800_000_000_000)

func session(t testing.TB) Session {
	t.Setenv("XDG_STATE_HOME", t.TempDir())
	return Open("s1")
}

func record(t *testing.T, s Session, minute int, news Worker) {
	t.Helper()
	if err := s.Record(noon.Add(time.Duration(minute)*time.Minute), &news); err != nil {
		t.Fatal(err)
	}
}

func TestEntriesFoldIntoWorkers(t *testing.T) {
	s := session(t)
	want := Worker{
		ToolUseID: "t1", State: Launched, Description: "a \"b\"\nc", Client: 7, Next: []string{"x", "y"},
		Terms: Terms{Cap: Cap{Calls: 5, By: ByBrief}, Scope: []string{"src/**"}},
	}
	record(t, s, 0, want)
	record(t, s, 1, Worker{AgentID: "a1", State: Completed}) // it stops before it is tied
	record(t, s, 2, Worker{ToolUseID: "t1", AgentID: "a1"})
	record(t, s, 3, Worker{AgentID: "stranger", State: Failed})
	want.AgentID, want.State = "a1", Completed
	want.Launched, want.Started, want.Ended = noon, noon, noon.Add(time.Minute)
	if diff := cmp.Diff([]Worker{want}, s.Workers()); diff != "" {
		t.Error(diff)
	}

	record(t, s, 4, Worker{AgentID: "a1", ToolUseID: "resume", State: Running})
	want.State, want.Started, want.Ended = Running, noon.Add(4*time.Minute), time.Time{}
	if got, _ := s.Find("t1"); !cmp.Equal(want, got) {
		t.Error(cmp.Diff(want, got))
	}
}

func TestSinceReadsFarEnoughBack(t *testing.T) {
	s := session(t)
	for i := range 400 {
		record(t, s, i, Worker{ToolUseID: fmt.Sprint(i), State: Launched, Topic: strings.Repeat("x", 500)})
	}
	if got := s.Since(noon.Add(100 * time.Minute)); len(got) != 300 || got[0].ToolUseID != "100" {
		t.Errorf("got %d workers, want 300 from number 100 on", len(got))
	}
}

func TestTornLineCostsOnlyItself(t *testing.T) {
	s := session(t)
	record(t, s, 0, Worker{ToolUseID: "t1", State: Launched})
	if err := os.Truncate(s.Path(logName), 30); err != nil {
		t.Fatal(err)
	}
	record(t, s, 1, Worker{ToolUseID: "t2", State: Launched})
	if got := s.Workers(); len(got) != 1 || got[0].ToolUseID != "t2" {
		t.Errorf("got %+v, want t2 alone", got)
	}
}

func TestParallelCallsLoseNoCount(t *testing.T) {
	const workers, calls = 20, 25
	s := session(t)
	var numbers [workers][calls]int
	var wg sync.WaitGroup
	for i := range workers * calls {
		wg.Go(func() {
			run, _ := s.Tally(fmt.Sprint(i % workers)).Call(Other)
			numbers[i%workers][i/workers] = run.Calls
		})
	}
	wg.Wait()
	for w := range numbers {
		for i, n := range slices.Sorted(slices.Values(numbers[w][:])) {
			if n != i+1 {
				t.Fatalf("worker %d: call %d got the number %d", w, i+1, n)
			}
		}
	}
}

func TestResumedRunKeepsOnlyItsTerms(t *testing.T) {
	tally := session(t).Tally("a1")
	terms := Terms{Cap: Cap{Count: 2, Of: Search}}
	_, _ = tally.Call(Search)
	_, _ = tally.Tie(noon.Add(-time.Hour), terms)
	if run, _ := tally.Call(Read); run.Calls != 2 || run.Count != 1 || !tally.Tell() || tally.Tell() {
		t.Errorf("got %+v, want two calls, one search and one telling", run)
	}
	run, _ := tally.Start(noon)
	if diff := cmp.Diff(Run{Terms: terms, Tied: true, Started: noon}, run); diff != "" {
		t.Error(diff)
	}
}

func TestFilesArePrivateAndExpire(t *testing.T) {
	session(t)
	s := Open("../../outside")
	record(t, s, 0, Worker{ToolUseID: "t1", State: Launched})
	info, err := os.Stat(s.Path(logName))
	if err != nil || filepath.Dir(s.dir) != root() || runtime.GOOS != "windows" && info.Mode().Perm() != 0o600 {
		t.Fatalf("log at %s: %v, %v", s.dir, info, err)
	}
	if Sweep(time.Now()); len(Sessions()) != 1 {
		t.Error("a fresh session was swept")
	}
	if Sweep(time.Now().Add(Keep + time.Hour)); len(Sessions()) != 0 {
		t.Error("an expired session was kept")
	}
}

func FuzzFiles(f *testing.F) {
	f.Add("\n1 {\"use\":\"t\",\"state\":\"launched\"}\n>1\n=1 {\"of\":\"read\"}\n+read")
	f.Fuzz(func(t *testing.T, text string) {
		if run := parseRun(text + "\n>1\n+other"); run.Calls != 1 {
			t.Errorf("a new run has %d calls, want 1", run.Calls)
		}
		h := history{known: map[string]int{}, early: map[string][]string{}}
		for line := range strings.Lines(text) {
			h.launch(line)
			h.hear(line)
		}
	})
}

func TestWindowsYieldEveryLine(t *testing.T) {
	path := filepath.Join(t.TempDir(), "log")
	rapid.Check(t, func(t *rapid.T) {
		var text string
		want := map[int64]string{}
		for i, size := range rapid.SliceOfN(rapid.IntRange(0, 3*window), 1, 12).Draw(t, "sizes") {
			line := strings.Repeat(string(rune('a'+i)), size)
			want[int64(len(text))] = line
			text += "\n" + line
		}
		if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
		v := look(path)
		defer v.close()
		for _, lines := range []iter.Seq2[int64, string]{v.backward, v.forward(0)} {
			got := map[int64]string{}
			for offset, line := range lines {
				got[offset] = strings.Clone(line)
			}
			if !maps.Equal(got, want) {
				t.Fatalf("got %d lines, want %d, or they differ", len(got), len(want))
			}
		}
	})
}

func TestAboutAndFindAgreeWithTheWholeLog(t *testing.T) {
	rapid.Check(t, func(r *rapid.T) {
		s := session(t)
		sizes := rapid.SliceOfN(rapid.SampledFrom([]int{0, 300, window - 90, window, 3 * window}), 1, 12).Draw(r, "sizes")
		for i, size := range sizes {
			id := fmt.Sprint(i)
			record(t, s, i, Worker{ToolUseID: "t" + id, State: Launched, Topic: fmt.Sprint(i % 2), Description: strings.Repeat("x", size)})
			record(t, s, i, Worker{ToolUseID: "t" + id, AgentID: "a" + id})
			record(t, s, i, Worker{AgentID: fmt.Sprint("a", rapid.IntRange(0, i).Draw(r, "ends")), State: Completed})
		}
		all := s.Workers()
		if len(all) != len(sizes) {
			r.Fatalf("got %d workers, want %d", len(all), len(sizes))
		}
		for _, want := range all {
			if got, _ := s.Find(want.AgentID); !cmp.Equal(want, got) {
				r.Fatal(cmp.Diff(want, got))
			}
		}
		even := slices.DeleteFunc(all, func(w Worker) bool { return w.Topic != "0" })
		if diff := cmp.Diff(even, s.About(noon, func(topic string) bool { return topic == "0" })); diff != "" {
			r.Fatal(diff)
		}
	})
}
