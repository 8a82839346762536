// Package policy reads deputy.md: settings in its frontmatter, the rubric as Markdown tables and
// house rules as prose. docs/policy.md describes the format.
package policy

import (
	"cmp"
	"errors"
	"slices"
	"time"

	"deputy/hook/table"
	"deputy/sources/diag"
	"deputy/sources/front"
)

// The names of the files that Load reads.
const (
	FileName     = "deputy.md"
	ExamplesName = "deputy-examples.md" // in the config folder; written by "deputy learn --history"
)

// Policy is the user's file and the project's, merged.
type Policy struct {
	Table       table.Policy
	Mute        []Name
	Mentions    []Mention
	Rows        []Row
	Shapes      []Shape
	Examples    []Example
	Notes       []string // absolute, slash-separated globs
	Checks      []Check
	Review      Review
	Trusted     bool              // the project's file is approved as it stands
	MayRun      bool              // checks may run: the person has trusted this checkout, whatever its file says now
	ProjectText string            // the project's file, or what stood in for it
	Digests     map[string]string // of the text of each deputy.md that has any, by its path
	Faults      []error           // see [Options.Lenient]
	Notices     []diag.Problem    // what was withheld or left out
	Consulted   []string          // every file read or looked for
}

// Name is a specialist's name or a glob of names, and where it was written.
type Name struct {
	Name string
	Path string
	Line int
}

// Mention is an agent's name, a glob of names or a shape's name in a setting. The compiler reports
// one that matches nothing.
type Mention struct {
	Text string
	Use  Use
	Path string
	Line int
}

// Use is what a setting takes a name for.
type Use int

// The uses.
const (
	AgentName Use = iota
	TaskShape
)

// Row says who takes one shape of task.
type Row struct {
	Shape     string
	Steps     [][]string // a sequence of steps, each with names or globs in order of preference
	Reason    string
	Untrusted bool   // it is from a project's file that the person has not approved
	Tier      string // "", "fast", "default" or "powerful"
	Path      string
	Line      int
}

// Shape adds a kind of task, or words to a built-in one.
type Shape struct {
	Name  string
	Says  []string // what people type
	About string   // how its ideal specialist would be described
	Path  string
	Line  int
}

// Example is a prompt and its right answer.
type Example struct {
	Prompt     string
	Specialist string // "" for an ordinary turn
	Private    bool   // learned from the user's history
	Path       string
	Line       int
}

// Check is a command that must succeed when a worker stops. With neither Agents nor Shapes it
// applies to every worker.
type Check struct {
	Run     string
	Timeout time.Duration // never zero
	Agents  []string      // globs
	Shapes  []string
}

// Review asks a model to review each worker's report.
type Review struct {
	Enabled bool
	Model   string // "" for the client's default
}

// File is one deputy.md. Its frontmatter takes effect through Load.
type File struct {
	Path       string
	Rows       []Row
	Shapes     []Shape
	Examples   []Example
	HouseRules string
	settings   []setting
}

// Parse reads the decoded text of one file. The error joins a diag.Problem for every fault.
func Parse(path, text string) (*File, error) {
	r := reader{File: File{Path: path}}
	block, found := front.Split(text)
	switch {
	case found:
		r.readHead(block.Head)
	case front.Opens(text):
		return nil, diag.Problem{Path: path, Line: 1, Cause: "the frontmatter is never closed", Fix: `add a line "---" after the last setting`}
	}
	r.readBody(block)
	if len(r.problems) == 0 {
		return &r.File, nil
	}
	slices.SortStableFunc(r.problems, func(a, b diag.Problem) int { return cmp.Compare(a.Line, b.Line) })
	failures := make([]error, len(r.problems))
	for i, problem := range r.problems {
		failures[i] = problem
	}
	return nil, errors.Join(failures...)
}

// reader fills a File and gathers its faults.
type reader struct {
	File
	problems []diag.Problem
}

// maxProblems keeps a file that is something else altogether from flooding the terminal.
const maxProblems = 100

func (r *reader) fail(line int, cause, fix string) {
	switch {
	case len(r.problems) < maxProblems:
		r.problems = append(r.problems, diag.Problem{Path: r.Path, Line: line, Cause: cause, Fix: fix})
	case len(r.problems) == maxProblems:
		r.problems = append(r.problems, diag.Problem{Path: r.Path, Line: line, Cause: "too many problems; the rest are not shown"})
	}
}
