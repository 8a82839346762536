package evaluate

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"slices"
	"strings"
	"time"

	"deputy/hook/host"
	"deputy/hook/ledger"
	"deputy/hook/table"
	"deputy/sources"
	"deputy/sources/diag"
	"deputy/sources/policy"
)

// Budget is the time that all the checks of one report may take together.
const Budget = 15 * time.Minute

// checked is what came of the user's checks.
type checked struct {
	critique string // for the first that failed
	notice   string // for the person, where the fault lies with the policy
	skipped  bool   // some that should have run could not
}

// check runs the user's checks for a worker that has changed the project.
func (v *evaluation) check(ctx context.Context, r *record) (result checked) {
	options, err := sources.ProjectPolicy(v.StartDir())
	if err != nil { // no project
		options = policy.Options{ConfigDir: host.ConfigDir()}
	}
	options.Lenient, options.Public = true, true // neither the project's faults nor the examples bear on the user's checks
	rules, fault := policy.Load(options)
	var due []policy.Check
	if fault == nil {
		fault = errors.Join(rules.Faults...)
		due = slices.DeleteFunc(rules.Checks, func(c policy.Check) bool { return !applies(c, v.agent(), v.worker.Shape) })
	}
	if len(due) == 0 && fault == nil || !v.changedProject(ctx, r) {
		return result
	}
	if len(due) > 0 && !rules.MayRun {
		return checked{skipped: true, notice: v.once("untrusted", "your checks did not run, because they would run this project's code; `deputy trust` allows that")}
	}
	if fault != nil {
		first, _, _ := strings.Cut(fault.Error(), "\n")
		result = checked{skipped: true, notice: v.once("fault", "reports count as unchecked until this is corrected: "+first)}
	}
	ctx, cancel := context.WithTimeout(ctx, Budget)
	defer cancel()
	for _, c := range due {
		v.record(ledger.Worker{State: ledger.Running}) // a check may be slow, and may yet send it back
		failure, err := run(ctx, c, v.workTree())
		if err != nil {
			result.notice = diag.Printable(fmt.Sprintf("deputy: the check `%s` was skipped: %v", c.Run, err))
		} else if failure != "" {
			result.critique = fmt.Sprintf("The user's check `%s` %s", c.Run, failure)
			break
		}
	}
	return result
}

// once returns a notice the first time in a session that its cause is met.
func (v *evaluation) once(cause, text string) string {
	if errors.Is(v.session.Claim(cause+".told", ""), os.ErrExist) {
		return ""
	}
	return "deputy: " + diag.Printable(text)
}

// workTree is the project, or the worktree below it that the worker was given.
func (v *evaluation) workTree() string {
	root := v.Root()
	if tree := host.Repository(v.Cwd); host.Within(tree, root) && strings.Contains(tree[len(root):], "worktrees") {
		return tree
	}
	return root
}

// applies reports whether a check is for every worker, for this agent or for this shape.
func applies(c policy.Check, agent, shape string) bool {
	named := func(glob string) bool { return table.NamesAgent(glob, agent) }
	return len(c.Agents)+len(c.Shapes) == 0 || slices.ContainsFunc(c.Agents, named) || slices.Contains(c.Shapes, shape)
}

// run returns how a check failed, or "" if it passed. A check that cannot be run is an error.
func run(ctx context.Context, c policy.Check, dir string) (string, error) {
	limited, cancel := context.WithTimeout(ctx, c.Timeout)
	defer cancel()
	var output tail
	cmd := shell(limited, c.Run)
	cmd.Dir, cmd.Stdout, cmd.Stderr, cmd.WaitDelay = dir, &output, &output, time.Second
	err := cmd.Run()
	exit, ran := errors.AsType[*exec.ExitError](err)
	switch {
	case err == nil || errors.Is(err, exec.ErrWaitDelay): // the latter passed, and left a daemon behind
		return "", nil
	case ctx.Err() != nil:
		return "", fmt.Errorf("the checks together passed the limit of %s", Budget)
	case limited.Err() != nil:
		return fmt.Sprintf("did not finish within %s.%s", c.Timeout, output.ending()), nil
	case !ran:
		return "", err
	case exit.ExitCode() == notFound:
		return "", errors.New("the shell did not find the command")
	}
	return fmt.Sprintf("failed with %s.%s", exit, output.ending()), nil
}

// tail keeps the end of a command's output.
type tail []byte

func (t *tail) Write(p []byte) (int, error) {
	const kept = 1200
	*t = append(*t, p[max(0, len(p)-kept):]...)
	*t = slices.Delete(*t, 0, max(0, len(*t)-kept))
	return len(p), nil
}

func (t *tail) ending() string {
	text := strings.TrimSpace(strings.ToValidUTF8(string(*t), ""))
	if text == "" {
		return ""
	}
	return " Its output ends:\n" + text
}
