package install

import (
	"regexp"
	"runtime"
	"strings"
	"sync"
	"time"

	"deputy/cmd/deputy/evaluate"
	"deputy/cmd/deputy/install/settings"
	"deputy/hook/event"
	"deputy/sources/policy"
	"deputy/sources/transcript"
)

// rows is all that deputy registers with the client.
var rows = []row{
	{event: event.SessionStart, job: StartJob, timeout: int(policyWait/time.Second) + 30},
	{event: event.UserPromptSubmit, timeout: 10},
	{event: event.PreToolUse, timeout: 10},
	{event: event.Stop, timeout: 10},
	{event: event.PostToolUse, matcher: "Agent|Task|TaskStop", timeout: 10},
	{event: event.PostToolUseFailure, matcher: "Agent|Task", timeout: 10},
	{event: event.PermissionRequest, timeout: 10},
	{event: event.SubagentStart, timeout: 10},
	{event: event.SubagentStop, timeout: 10},
	{event: event.PostToolUse, matcher: "Agent|Task|SendMessage", job: WatchJob, rewake: true, timeout: 24 * 60 * 60},

	{event: event.SubagentStop, job: EvaluateJob, timeout: evaluateTimeout},
	{event: event.PreToolUse, matcher: transcript.Handback, job: EvaluateJob, timeout: evaluateTimeout},
	{event: event.SubagentStop, review: evaluate.ReviewPrompt, timeout: 60},

	{event: event.ConfigChange, job: SyncJob, async: true, timeout: 30},
	{event: event.FileChanged, job: SyncJob, async: true, timeout: 30},
	{event: event.Stop, job: SyncJob, async: true, timeout: 30}, // the client cannot watch a path whose folder is missing
}

// row is one registered hook. With neither job nor review it runs the compiled hook.
type row struct {
	event   string
	matcher string // "" for every tool or source
	timeout int    // seconds
	job     string // runs `deputy hook JOB`
	async   bool   // the client does not wait
	rewake  bool   // the client does not wait, and exit status 2 wakes the model
	review  string // asks a model this, while the policy has review enabled
}

// SyncJob is the job that keeps the hook current.
const SyncJob = "sync"

// StartJob is the job that brings the hook up to date for a session, and then has it answer.
const StartJob = "start"

// WatchJob is the job that wakes the parent of a silent worker.
const WatchJob = "watch"

// EvaluateJob is the job that checks a worker's report.
const EvaluateJob = "evaluate"

// evaluateTimeout leaves the user's checks their whole budget.
const evaluateTimeout = int(evaluate.Budget/time.Second) + 30

// reviewStatus is shown during a review, and marks a prompt hook as deputy's.
const reviewStatus = "deputy: reviewing the report"

// hooks spells the rows for a settings file of some scope.
func (in *Installation) hooks(scope Scope, review policy.Review) []settings.Hook {
	var hooks []settings.Hook
	for _, r := range rows {
		if r.review != "" && !review.Enabled {
			continue
		}
		h := settings.Handler{Type: "prompt", Prompt: r.review, Model: review.Model, StatusMessage: reviewStatus}
		if r.review == "" {
			h = in.command(scope, r)
		}
		h.Timeout, h.Async, h.AsyncRewake = float64(r.timeout), r.async, r.rewake
		hooks = append(hooks, settings.Hook{Event: r.event, Matcher: r.matcher, Handler: h})
	}
	return hooks
}

// command spells a row as a line for /bin/sh that is the same on every machine, and does nothing
// where the scope's link is missing. It needs no "args", which some clients drop.
//
// Go can exit with status 2 before a program has begun, for a bad GODEBUG or for want of memory,
// so the status is dropped. Only the watchdog's is meant.
//
// Windows has no such shell to count on, and gets the program's own path.
func (in *Installation) command(scope Scope, r row) settings.Handler {
	name, args := hookName, []string{}
	if r.job != "" {
		name, args = deputyName, []string{"hook", r.job}
	}
	if runtime.GOOS == "windows" {
		return settings.Handler{Type: "command", Command: in.program(name), Args: args}
	}
	run := strings.Join(append([]string{`"$p"`}, args...), " ")
	if r.rewake {
		run = "exec " + run
	}
	return settings.Handler{Type: "command", Command: `p="` + linksInShell + "/" + string(scope) + "/" + name + `"; unset GODEBUG; [ ! -x "$p" ] || ` + run + " || :"}
}

// installedProgram matches the path of a program in any installation.
var installedProgram = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`[/\\]deputy[/\\]installs[/\\][0-9a-f]+[/\\]bin[/\\]deputy(-hook)?(\.exe)?$`)
})

// ours reports whether deputy registered a handler.
func ours(h settings.Handler) bool {
	return h.StatusMessage == reviewStatus || strings.Contains(h.Command, linksInShell) || installedProgram().MatchString(h.Command) || runsItsInput(h)
}
