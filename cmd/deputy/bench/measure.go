package main

import (
	"cmp"
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"

	"deputy/gen/build"
)

// process is one run of a program.
type process struct {
	argv  []string
	stdin string
	want  string // what its output must hold; "-" for no output at all
}

// row is one line of the table.
type row struct {
	name     string
	runs     int
	subject  func(w *world, run int) (process, error) // prepares a run; that work is not timed
	against  string
	baseline func(w *world, run int) (process, error) // nil for the empty program on the same input
	memory   bool                                     // measure the peak of memory, not time
	needs    string                                   // a program that the row cannot run without
}

// level puts the empty program and every hook in the page cache in the same way. How a file got
// there changes its start-up by more than anything that the hook does.
func level(worlds []*world, reread bool) error {
	programs := []string{worlds[0].empty}
	for _, w := range worlds {
		programs = append(programs, w.hook)
	}
	for _, program := range programs {
		err := build.Place(program, program)
		if err == nil && reread {
			err = exec.Command("dd", "if="+program, "iflag=nocache", "count=0").Run()
		}
		if err != nil {
			return fmt.Errorf("caching %s: %w", program, err)
		}
	}
	return nil
}

// measure runs the baseline and each world in turn, in a new order every round, so that whatever
// else the machine does falls on all of them alike.
func (r row) measure(worlds []*world) (string, error) {
	if _, err := exec.LookPath(r.needs); r.needs != "" && err != nil {
		return r.name + "\t" + r.needs + " is not installed", nil
	}
	samples := make([][]float64, len(worlds)+1)
	for run := range r.runs {
		for _, i := range rand.Perm(len(samples)) {
			w := worlds[max(i-1, 0)]
			p, err := r.prepare(w, run, i == 0)
			if err != nil {
				return "", err
			}
			sample, err := w.sample(p, r.memory)
			if err != nil {
				return "", err
			}
			samples[i] = append(samples[i], sample)
		}
	}
	base, unit := median(samples[0]), "ms"
	if r.memory {
		unit = "MB"
	}
	line := fmt.Sprintf("%s\t%s %.2f %s", r.name, cmp.Or(r.against, "empty"), base, unit)
	for _, s := range samples[1:] {
		switch m := median(s); {
		case r.memory:
			line += fmt.Sprintf("\t%+.1f MB", m-base)
		case m < 5:
			line += fmt.Sprintf("\t%.2fx", m/base)
		default:
			line += fmt.Sprintf("\t%.1fx (%.0f ms)", m/base, m)
		}
	}
	return line, nil
}

func (r row) prepare(w *world, run int, baseline bool) (process, error) {
	if !baseline {
		return r.subject(w, 2*run)
	}
	if r.baseline != nil {
		return r.baseline(w, run)
	}
	p, err := r.subject(w, 2*run+1)
	return process{argv: []string{w.empty}, stdin: p.stdin}, err
}

// sample returns a run's milliseconds, or its megabytes. A child inherits its parent's peak of
// memory, so that is read through GNU time, which is smaller than any Go program.
func (w *world) sample(p process, memory bool) (float64, error) {
	if !memory {
		elapsed, err := w.start(p)
		return elapsed.Seconds() * 1000, err
	}
	report := filepath.Join(w.scratch, "memory")
	p.argv = append([]string{"time", "-f", "%M", "-o", report}, p.argv...)
	if _, err := w.start(p); err != nil {
		return 0, err
	}
	text, err := os.ReadFile(report)
	if err != nil {
		return 0, err
	}
	kilobytes, err := strconv.ParseFloat(strings.TrimSpace(string(text)), 64)
	return kilobytes / 1024, err
}

// start runs a process and checks its answer, so that a fast wrong one cannot pass for speed.
// Input comes from a file and output goes to one, which leaves this program idle meanwhile.
func (w *world) start(p process) (time.Duration, error) {
	in, out := filepath.Join(w.scratch, "stdin"), filepath.Join(w.scratch, "stdout")
	_, _ = os.Remove(in), os.Remove(out) // writing over a file would make some file systems flush it
	if err := write(in, p.stdin); err != nil {
		return 0, err
	}
	stdin, err := os.Open(in)
	if err != nil {
		return 0, err
	}
	defer func() { _ = stdin.Close() }()
	stdout, err := os.Create(out)
	if err != nil {
		return 0, err
	}
	defer func() { _ = stdout.Close() }()
	cmd := exec.Command(p.argv[0], p.argv[1:]...)
	cmd.Dir, cmd.Env, cmd.Stdin, cmd.Stdout, cmd.Stderr = w.project, w.env, stdin, stdout, stdout
	began := time.Now()
	failure := cmd.Run()
	elapsed := time.Since(began)
	said, err := os.ReadFile(out)
	if failure != nil || p.want == "-" && len(said) > 0 || p.want != "-" && !strings.Contains(string(said), p.want) {
		return 0, fmt.Errorf("%v (%w) should say %q, and said: %.400s", p.argv, cmp.Or(failure, errWrongAnswer), p.want, said)
	}
	return elapsed, err
}

var errWrongAnswer = errors.New("wrong answer")

func median(samples []float64) float64 {
	return slices.Sorted(slices.Values(samples))[len(samples)/2]
}
