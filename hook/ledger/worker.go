package ledger

import (
	"path/filepath"
	"strings"
	"time"
)

// State is how far a worker has come.
type State string

// The states. A launch that another hook or the person refuses gives no event, so it stays
// Launched or Asked for good.
const (
	Launched  State = "launched" // the call was passed; no worker has been seen yet
	Asked     State = "asked"    // the call was put to the person
	Running   State = "running"
	Completed State = "completed"
	CutOff    State = "cut-off" // it reached its turn limit
	Killed    State = "killed"  // it was stopped, or its session ended
	Failed    State = "failed"
	Rejected  State = "rejected" // the client refused the launch
)

// Ended reports whether the worker has stopped, for whatever reason.
func (s State) Ended() bool { return s != "" && s != Launched && s != Asked && s != Running }

// Source says who set a cap.
type Source string

// The sources of a cap.
const (
	ByBrief   Source = "brief" // its Cap line
	ByProse   Source = "prose" // its other words, which may have been misread
	ByPolicy  Source = "policy"
	ByDefault Source = "default"
)

// Kind is a kind of tool call that a cap can count apart from the rest.
type Kind string

// The kinds of call.
const (
	Any     Kind = "any" // in a cap: steps, turns and the like, for which every call counts
	Other   Kind = "other"
	Search  Kind = "search"
	Fetch   Kind = "fetch"
	Read    Kind = "read"
	Command Kind = "command"
)

func (k Kind) valid() bool {
	return k == Other || k == Search || k == Fetch || k == Read || k == Command
}

// Cap bounds one run of a worker. A zero number is unset.
type Cap struct {
	Calls   int    `json:"calls,omitempty"`
	Minutes int    `json:"minutes,omitempty"`
	Count   int    `json:"count,omitempty"` // calls of the kind Of
	Of      Kind   `json:"of,omitempty"`
	By      Source `json:"by,omitempty"` // who set Calls, or else the rest
}

// Terms are what a worker is held to on each call.
type Terms struct {
	Cap     Cap
	Refused int      // the number of calls after which it is refused more, or 0 for never
	Scope   []string // the globs that it may write, or none for no limit
	Lines   int      // how many lines deputy has for it
}

// Worker is what is known of one launch. As an entry in the log it holds only what is new, and
// one id or both.
type Worker struct {
	ToolUseID string // of the launch
	AgentID   string // once the worker is tied to its launch

	Session     string
	Turn        string // the id of the prompt that led to it
	Root        string // the project
	Transcript  string // the session's; see [Transcript] for the worker's own
	Client      int    // the client's process id
	Type        string // the agent's canonical name
	Description string
	Topic       string // a fingerprint from package topic
	Shape       string
	Next        []string // other agents that the brief was routed to, best first
	Silence     int      // the minutes of silence that the policy allows it, or 0
	Added       []string // deputy's lines for it
	Readers     []string // the workers that were given those lines, which does not tie them
	Terms

	State    State
	Verdict  string // on its report
	Critique string // why the report was rejected
	Report   string // the path of a report that was kept
	Told     string // the last verdict that the parent has heard of

	// These come from the times of the entries.
	Launched time.Time
	Started  time.Time // its latest run: a resumed worker starts afresh
	Ended    time.Time
}

// Transcript returns the path of a worker's files without their ending, ".jsonl" or ".meta.json",
// given the path of its session's transcript.
func Transcript(session, agentID string) string {
	return filepath.Join(strings.TrimSuffix(session, ".jsonl"), "subagents", "agent-"+FileName(agentID))
}
