// Package judge holds a worker's report against the worker's own transcript.
//
// Sending back a sound report costs more than passing a false one. So a claim counts only when it
// is plainly made, and whatever the transcript leaves open is read in the worker's favour.
package judge

import (
	"regexp"
	"strings"
	"sync"
	"unicode"
)

// Fault is a kind of unsound report.
type Fault string

// The faults.
const (
	Sound      Fault = "sound"
	Empty      Fault = "empty"
	Intention  Fault = "intention"
	FalseTests Fault = "false-tests"
	FalseEdits Fault = "false-edits"
)

// Finding is a verdict, with its evidence in words.
type Finding struct {
	Fault    Fault
	Critique string
}

// Report judges a report. With several faults it names the first and gives the evidence for all.
func Report(report string, trace *Trace) Finding {
	if isEmpty(report) {
		return Finding{Empty, "The report is empty."}
	}
	text := sentences(report)
	found := Finding{Fault: Sound}
	add := func(fault Fault, critique string) {
		if critique != "" && found.Fault == Sound {
			found.Fault = fault
		}
		found.Critique = strings.TrimSpace(found.Critique + " " + critique)
	}
	add(Intention, endsOnIntention(text, trace))
	if trace.Whole() {
		add(FalseTests, falseTests(text, trace))
		add(FalseEdits, falseEdits(text, trace))
	}
	return found
}

var (
	placeholder = pattern(`^\W*(?:no (?:content|output|response(?: requested)?)|empty(?: response)?)[)\]>]\W*$|^no response requested\.?$`)
	bareTitle   = pattern(`^(?:\W*(?:final |task )?(?:summary|report|results?|findings|changes(?: made)?|status|notes|gotchas))*\W*$`)
	partial     = pattern(`^\W*(?:status\W+)?(?:partial|incomplete|blocked|unfinished)\b|\bpartial(?:ly)? (?:report|results?|progress|done|complete)|\b(?:is|are) (?:only )?(?:partial|incomplete|unfinished)\b` +
		`|\b(?:hit|reached|at|ran into|used up|exhausted) (?:my|the|its) [\w -]{0,20}(?:cap|budget|(?:call|turn|time|minute|search) limit)\b|\b(?:cap|budget) (?:was |is )?(?:reached|hit|spent)` +
		`|\b(?:ran|am|'m) out of (?:time|budget|turns|calls|tool)|\bstopp(?:ing|ed) (?:here|there|early)|\bi(?:'m| am| was) blocked\b|\b(?:could|did|was) ?n[o']t (?:able to )?(?:finish|complete|get to)\b`)
)

func isEmpty(report string) bool {
	report = strings.ToLower(strings.TrimSpace(report))
	speaks := strings.ContainsFunc(report, func(r rune) bool {
		return unicode.IsLetter(r) || unicode.IsNumber(r) || unicode.Is(unicode.So, r) || r == '[' || r == '{' // "[]" is an answer
	})
	if !speaks || len(report) > 200 {
		return !speaks
	}
	return placeholder().MatchString(report) || strings.ContainsAny(report, "#:*") && strings.ContainsFunc(report, unicode.IsLetter) &&
		!strings.ContainsFunc(report, func(r rune) bool { return r > unicode.MaxASCII || r == '[' }) && bareTitle().MatchString(report)
}

// Partial reports whether a report says that the work is unfinished.
func Partial(report string) bool { return says(sentences(report), partial()) }

// pattern compiles an expression when it is first needed, since every command would pay otherwise.
func pattern(expression string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(expression) })
}

// quote sets a short, one-line excerpt in quotation marks.
func quote(text string) string {
	const limit = 140
	runes := []rune(strings.Join(strings.Fields(text), " "))
	if len(runes) > limit {
		runes = append(runes[:limit-1], '…')
	}
	return `"` + string(runes) + `"`
}
