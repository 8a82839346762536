package install

import (
	"context"
	"errors"
	"os"
	"os/exec"
	"strings"
	"time"

	"deputy/cmd/deputy/install/stamp"
	"deputy/gen/build"
	"deputy/hook/call"
	"deputy/hook/event"
	"deputy/hook/ledger"
	"deputy/sources/catalog"
)

// How long the first prompt may be kept waiting for a rebuild, which usually takes under a second.
const (
	policyWait  = 2 * time.Minute // for rules, enough to compile Go's own library
	catalogWait = 5 * time.Second // for hints
)

// Start answers SessionStart. The client holds the first prompt until then, so a clone's or a pull's
// policy is compiled in now, and the new hook gives the answer.
func Start(ctx context.Context, e *event.Event) (event.Reply, error) {
	in, err := openOwn()
	if err != nil {
		return event.Reply{}, err
	}
	in.settle()
	dir := (&call.Call{Event: e}).StartDir()
	late, err := in.syncFirst(ctx, dir)
	if in.Prebuilt != "" { // it must not send the model to an agent that is not there
		session := ledger.Open(e.SessionID)
		_ = os.Remove(session.Path(call.AbsentFile)) // a resumed session has one
		if absent := in.Describe(ctx, dir).absent; len(absent) > 0 {
			err = errors.Join(err, session.Claim(call.AbsentFile, strings.Join(absent, "\n")))
		}
	}
	reply, asking := build.Ask(ctx, in.Hook(), dir, string(e.All))
	return reply.And(late), errors.Join(err, asking)
}

// syncFirst starts a sync if one is due, and waits for it if this session is to gain by that.
func (in *Installation) syncFirst(ctx context.Context, dir string) (late event.Reply, err error) {
	deputy := in.due(ctx, dir)
	if deputy == "" {
		return late, nil
	}
	wait := in.patience(dir)
	if wait == 0 {
		return late, in.syncLater(ctx, deputy, dir)
	}
	if cmd := in.syncCommand(ctx, deputy, dir); cmd.Start() == nil && !endsWithin(cmd, wait) && wait == policyWait {
		late.Notice = "deputy: the hook is still being rebuilt, so the latest deputy.md does not hold yet"
	}
	return late, nil
}

// patience is how long a session in dir should wait for a sync: not at all if its own tables are current.
func (in *Installation) patience(dir string) time.Duration {
	project, err := catalog.Project(in.ConfigDir, dir)
	if err != nil || in.Prebuilt != "" || !exists(dir) {
		return 0
	}
	switch state := in.state(); {
	case state.Hook == stamp.Of(in.Hook()) && state.Ready(project):
		return 0
	case state.HasPolicy(project):
		return catalogWait
	}
	return policyWait
}

// endsWithin leaves the command running if it takes longer. A sync reports its own failures.
func endsWithin(cmd *exec.Cmd, limit time.Duration) bool {
	done := make(chan error, 1)
	go func() { done <- cmd.Wait() }()
	select {
	case <-done:
		return true
	case <-time.After(limit):
		return false
	}
}
