package ledger

import (
	"cmp"
	"strconv"
	"strings"
	"time"
)

// Each line of a tally starts with one of these marks.
const (
	markStart = '>' // a run begins; the time follows
	markTerms = '=' // the worker is tied to its launch; the time and its terms follow
	markCall  = '+' // a tool call; its kind follows
	markWait  = '?' // the latest call waits for the person's permission
	markTold  = '!' // the worker was told that it has reached its cap
	markGiven = '#' // the worker was given deputy's lines; how many it now has follows
)

// Tally counts the calls of one worker. It holds a copy of the worker's terms, so that an ordinary
// call opens this one file.
type Tally struct{ path string }

// Run is a worker's latest run.
type Run struct {
	Terms
	Tied    bool      // Terms are known
	Started time.Time // or when it was tied, if the start was not seen
	Calls   int
	Count   int  // the calls of the kind that the cap counts
	Waiting bool // permission was asked for since the latest call
	Told    int  // how many hooks have found it at its cap
	Given   int  // how many of deputy's lines it has had, in any run
}

// Tally returns the tally of a worker without touching the file system.
func (s Session) Tally(agentID string) Tally { return Tally{s.Path(FileName(agentID) + ".calls")} }

// Start begins a run with no calls.
func (t Tally) Start(now time.Time) (Run, error) {
	return t.add(markStart, strconv.FormatInt(now.UnixMilli(), 10))
}

// Tie sets the worker's terms, for this run and later ones.
func (t Tally) Tie(now time.Time, terms Terms) (Run, error) {
	return t.add(markTerms, (&Worker{Terms: terms}).line(now))
}

// Call counts a tool call. Calls that are made side by side each get a number of their own.
func (t Tally) Call(kind Kind) (Run, error) { return t.add(markCall, string(kind)) }

// Wait notes that the person is being asked for permission.
func (t Tally) Wait() (Run, error) { return t.add(markWait, "") }

// Tell reports whether the caller is the first of this run to find the worker at its cap.
func (t Tally) Tell() bool {
	run, err := t.add(markTold, "")
	return err == nil && run.Told == 1
}

// Give notes that the worker now has the first n of deputy's lines.
func (t Tally) Give(n int) { _, _ = t.add(markGiven, strconv.Itoa(n)) } // at worst it gets them twice

// Run reads the tally.
func (t Tally) Run() Run {
	v := look(t.path)
	defer v.close()
	return parseRun(v.from(0))
}

// add appends a line, and returns the run as it stood with that line.
func (t Tally) add(mark rune, rest string) (Run, error) {
	f, err := create(t.path, 0)
	if err != nil {
		return Run{}, err
	}
	defer release(f)
	end, err := add(f, string(mark)+rest)
	return parseRun(before(f, end, maxRead)), err
}

// parseRun counts only the lines that are exactly as they were written, so that damage to the file
// never gets a worker refused.
func parseRun(text string) Run {
	var run Run
	calls := text
	for rest, more := text, true; more; {
		var line string
		if line, rest, more = strings.Cut(rest, "\n"); line == "" {
			continue
		}
		switch mark, value := line[0], line[1:]; {
		case mark == markCall && Kind(value).valid():
			run.Calls++
			run.Waiting = false
		case mark == markWait && value == "":
			run.Waiting = true
		case mark == markTold && value == "":
			run.Told++
		case mark == markGiven:
			n, _ := strconv.Atoi(value)
			run.Given = max(run.Given, n)
		case mark == markStart:
			run, calls = Run{Terms: run.Terms, Tied: run.Tied, Given: run.Given}, rest
			if at, _, ok := stamp(value); ok {
				run.Started = at
			}
		case mark == markTerms:
			if w := (Worker{Terms: run.Terms}); w.update(value) {
				run.Terms, run.Tied, run.Started = w.Terms, true, cmp.Or(run.Started, w.Launched)
			}
		}
	}
	if run.Cap.Of == Any {
		run.Count = run.Calls
	} else if run.Cap.Of != "" {
		run.Count = strings.Count(calls, string(markCall)+string(run.Cap.Of))
	}
	return run
}
