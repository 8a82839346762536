package judge

import (
	"cmp"
	"path"
	"slices"
	"strings"
	"time"

	"deputy/sources/transcript"
)

// Trace is what a worker's calls show that it did. The zero Trace is a worker that did nothing.
type Trace struct {
	Brief string // in lower case

	gaps       bool // a row was lost
	usedTools  bool
	sawHistory bool            // it looked at commits or a diff
	handback   string          // the id of the call that carries the report, which is no part of the work
	calls      map[string]call // by id, until their results arrive

	lastRun         run
	passedSinceEdit bool
	ranChecks       bool // a build or a linter
	mayHaveTested   bool // something ran that is not known to leave the tests alone

	written        map[string]bool // base names, with and without their endings
	refused        map[string]bool // base names of files that an edit failed on
	tried          bool            // it attempted a change that failed
	acted          bool            // it may have changed something that is not a file
	edited         []string        // the paths that its file tools changed
	writes         []string        // the files that it is known to have written
	chances        []Span          // see [Trace.Changes]
	mayHaveWritten bool            // something ran that can change files that it does not name
}

type call struct {
	tool       string
	subject    string // the file or the command
	background bool
	at         time.Time
}

// Add takes the next entry of the worker's transcript into account.
func (t *Trace) Add(e *transcript.Entry) {
	if t.calls == nil {
		t.calls, t.written, t.refused = map[string]call{}, map[string]bool{}, map[string]bool{}
	}
	switch e.Kind {
	case transcript.Prompt:
		t.Brief += strings.ToLower(e.Text.String()) + "\n"
	case transcript.Lost:
		t.gaps = true
	case transcript.Call:
		if e.Name == transcript.Handback {
			t.handback = e.ID
			return
		}
		subject := cmp.Or(e.Input.Get("command").Str, e.Input.Get("file_path").Str, e.Input.Get("notebook_path").Str)
		t.usedTools = true
		t.calls[e.ID] = call{e.Name, subject, e.Name == "Monitor" || e.Input.Get("run_in_background").Bool(), e.Time}
	case transcript.Result:
		c, known := t.calls[e.ID]
		delete(t.calls, e.ID)
		if t.gaps = t.gaps || !known && e.ID != t.handback; known {
			t.take(c, e)
		}
	}
}

// Whole reports whether every call is there with its result. If not, no claim can be disproved.
func (t *Trace) Whole() bool { return !t.gaps && len(t.calls) == 0 }

func (t *Trace) answer(c call, result *transcript.Entry) {
	switch c.tool {
	case "Write", "Edit", "MultiEdit", "NotebookEdit":
		if result.Failed {
			t.refuse(c.subject)
		} else {
			t.write(c.subject)
			t.edited = append(t.edited, c.subject)
		}
	case "Bash", "Monitor":
		t.shell(c, result.Text.String(), result.Failed)
	case "Read", "BashOutput", "TaskOutput", "WebFetch":
		t.overhear(result.Text.String())
	case "Grep", "Glob", "LS", "LSP", "WebSearch", "TodoWrite", "ToolSearch",
		"TaskCreate", "TaskUpdate", "TaskList", "TaskGet", "TaskStop", "KillShell":
	default: // another worker, a skill or a server's tool may have done anything
		if !result.Failed {
			t.mayHaveTested, t.mayHaveWritten, t.lastRun = true, true, run{outcome: unclear}
		}
	}
}

func (t *Trace) shell(c call, output string, isError bool) {
	if isError && neverRan().MatchString(output) {
		return
	}
	s := readScript(c.subject)
	t.sawHistory = t.sawHistory || history().MatchString(c.subject)
	if isError && s.programs == 1 && s.atomic {
		t.refuse(s.writes...)
		return
	}
	for _, name := range s.writes {
		t.write(name)
	}
	t.mayHaveWritten, t.acted, t.ranChecks = t.mayHaveWritten || s.mayWrite, t.acted || s.acts, t.ranChecks || s.checks
	switch {
	case s.runs > 0, c.subject == t.lastRun.command, s.mayTest && isError && failureIn(output) != "" && !t.passedSinceEdit:
		t.test(c, s, output, isError)
		return
	case s.mayTest && couldBeTests(c.subject, output):
		if t.mayHaveTested = true; !isError && t.lastRun.outcome == failed && failureIn(output) == "" {
			t.lastRun = run{outcome: unclear}
		}
	}
	t.overhear(output)
}

func (t *Trace) test(c call, s script, output string, isError bool) {
	latest := readRun(c, s, output, isError)
	if t.passedSinceEdit && latest.outcome == failed && misfire().MatchString(output) {
		return // a mistyped command says nothing against the run that passed
	}
	t.lastRun = latest
	t.passedSinceEdit = t.passedSinceEdit || t.lastRun.outcome == passed
}

// overhear reads output that is not a test command's own: a log, or what a script printed.
func (t *Trace) overhear(output string) {
	summary := output[max(0, len(output)-4096):]
	switch evidence := failureIn(summary); {
	case evidence != "" && t.lastRun.awaited:
		t.lastRun.outcome, t.lastRun.evidence = failed, evidence
	case evidence == "" && passMark().MatchString(summary):
		t.lastRun, t.passedSinceEdit = run{outcome: passed}, true
	case passMark().MatchString(summary):
		t.mayHaveTested = true
	}
}

func (t *Trace) write(file string) {
	name := base(file)
	t.writes = append(t.writes, file)
	t.written[name], t.written[strings.TrimSuffix(name, path.Ext(name))] = true, true
	t.passedSinceEdit = false
}

func (t *Trace) refuse(files ...string) {
	t.tried = true
	for _, file := range files {
		t.refused[base(file)] = true
	}
}

func (t *Trace) wrote(file string) bool { return t.written[base(file)] }

func (t *Trace) changed() bool { return len(t.written) > 0 }

// Changes returns the files that the worker's file tools changed, and the times at which it ran
// something else that may have changed any.
func (t *Trace) Changes() (edited []string, chances []Span) {
	if !t.Whole() {
		return t.edited, []Span{{}}
	}
	return t.edited, t.chances
}

// Span is the time that a call took. A zero time is no bound.
type Span struct {
	From, To time.Time
	Only     []string // the files that it writes, as it spells them; nil if it may write any
}

// Covers reports whether the call can have made a change to a file at a given time.
func (s Span) Covers(file string, at time.Time) bool {
	const coarse = 20 * time.Millisecond // how far the time of a file can lag behind the clock
	named := s.Only == nil || slices.ContainsFunc(s.Only, func(name string) bool { return base(name) == base(file) })
	return named && at.After(s.From.Add(-coarse)) && (s.To.IsZero() || at.Before(s.To.Add(coarse)))
}

// take reads a call's result, and notes the time of one that may have written.
func (t *Trace) take(c call, result *transcript.Entry) {
	before, writes, edits := t.mayHaveWritten, len(t.writes), len(t.edited)
	t.mayHaveWritten = false
	if t.answer(c, result); t.mayHaveWritten || len(t.writes) > writes && len(t.edited) == edits {
		span := Span{From: c.at, To: result.Time}
		if !t.mayHaveWritten {
			span.Only = t.writes[writes:]
		}
		if c.background || c.tool != "Bash" && c.tool != "PowerShell" && !strings.HasPrefix(c.tool, "mcp__") { // it may go on after its result
			span.To = time.Time{}
		}
		t.chances = append(t.chances, span)
	}
	t.mayHaveWritten = t.mayHaveWritten || before
}
