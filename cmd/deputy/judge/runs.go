package judge

import (
	"strings"
	"unicode"
)

type outcome uint8

const (
	notRun outcome = iota
	unclear
	passed
	failed
)

// run is one call that ran tests.
type run struct {
	command  string
	outcome  outcome
	evidence string // the line that shows the failure, ready to follow the word "failed"
	awaited  bool   // its output went elsewhere, and may be read later
}

var (
	// An exit status is lost in a pipe, so the summary lines of the common runners count too.
	failMark = pattern(`(?m)^[\s\d→]*(?:--- FAIL|\[ +FAILED +\]|FAIL(?:ED|URES?)?\b|not ok \d|Failed!|BUILD FAILED|ERROR collecting|error: could not compile|error: test failed).*` +
		`|^.*(?:\b[1-9]\d* (?:failed|FAILED|failing|failures?)\b|\b(?:Failures|Failed|Errors): +[1-9]|test result: FAILED|BUILD FAILURE|[#ℹ] fail [1-9]|\b[1-9]\d* errors? (?:in [\d.]+s|during collection)|\b[1-9]\d* tests? failed|no tests ran|No tests found).*`)
	passMark = pattern(`(?m)^[\s\d→]*(?:ok\s+\S+\s+(?:[\d.]+s|\(cached\))|PASS\b|OK(?: \(.*)?$|Passed!)|\b\d+ (?:tests? )?(?:passed|passing)\b|\b0 failures\b|test result: ok|Failures: 0|[#ℹ] fail 0|(?i:all (?:\d+ )?(?:tests|checks) (?:have )?passed\b[^!]|100% tests passed)`)
	// endsPassing is a summary of the whole run, unlike the "ok" of one package among several.
	endsPassing = pattern(`(?m)^[= ]*(?:Tests:? +)?\d+ (?:passed|passing)\b|^OK\b`)
	// passedCase is the line of one test that passed, whose name may well speak of failure.
	passedCase = pattern(`(?m)^\s*(?:[✓✔√]|--- PASS|=== RUN|ok \d).*|^.*(?: PASSED\b.*|\.\.\. ok)$`)
	// neverRan matches the client's refusals. A command that ran and failed starts with its status.
	neverRan = pattern(`^(?:<tool_use_error>|PreToolUse:|Permission (?:to|for) |The user doesn't want|This command requires approval|Claude requested permissions)`)
	detached = pattern(`(?i)running in (?:the )?background|moved to the background`)
	misfire  = pattern(`(?i)no tests (?:ran|found)|(?:unknown|unrecognized) (?:option|argument|flag)|missing script|command not found|flag provided but not defined`)
	cutShort = pattern(`(?i)timed out|\bkilled\b|\bpanic:`)
)

func readRun(c call, s script, output string, isError bool) run {
	r := run{command: c.subject, outcome: unclear, evidence: failureIn(output)}
	passes := passMark().MatchString(output)
	output = passedCase().ReplaceAllString(output, "")
	switch {
	case s.contrived:
	case c.background || detached().MatchString(output):
		r.awaited = true
	case r.evidence != "":
		// Tests log failures of their own, and a call may repeat its run: then the ending counts.
		marks := failMark().FindAllStringIndex(output, -1)
		ending, recovery := output[marks[len(marks)-1][1]:], passMark
		if s.runs == 1 && s.otherStatus {
			recovery = endsPassing
		}
		if isError || !recovery().MatchString(ending) {
			r.outcome = failed
		}
	case isError && (cutShort().MatchString(output) || !passes && !s.otherStatus):
		r.outcome = failed
	case passes || !isError && !s.otherStatus:
		r.outcome = passed
	default:
		r.awaited = true
	}
	return r
}

// testTalk is how a script that runs tests is named, or what it prints.
var testTalk = pattern(`(?i)test|spec|assert|check|verif|valid|pass|fail|succe|scenario|example|good|green|background|\b(?:ok|ci|all|e2e|qa|smoke|suite)\b|[✓✔✅]`)

// couldBeTests reports whether a program that is not known may have run tests. A silent one may have.
func couldBeTests(command, output string) bool {
	return !strings.ContainsFunc(output, unicode.IsLetter) || strings.HasSuffix(output, " no output)") || testTalk().MatchString(command+" "+output)
}

func failureIn(output string) string {
	if lines := failMark().FindAllString(passedCase().ReplaceAllString(output, ""), -1); lines != nil {
		return " with " + quote(strings.Trim(lines[len(lines)-1], "= \r"))
	}
	return ""
}
