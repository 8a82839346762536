package install

import (
	"context"
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"slices"

	"github.com/gofrs/flock"

	"deputy/hook/host"
	"deputy/hook/upkeep"
	"deputy/sources/textfile"
)

// Wake answers a change that the client has noticed while working in dir. If there is work, it
// starts a sync and leaves it running: the client kills its hooks when it exits, and a short
// session would otherwise never see a rebuild through.
func Wake(ctx context.Context, dir string) error {
	in, err := openOwn()
	if err != nil {
		return err
	}
	if deputy := in.due(ctx, dir); deputy != "" {
		return in.syncLater(ctx, deputy, dir)
	}
	return nil
}

// due notes that the client is at work in dir. If a sync is due it returns the deputy to run it,
// which is the latest, and else "".
func (in *Installation) due(ctx context.Context, dir string) string {
	marking := in.mark(dir)
	switch {
	case in.upgraded(ctx):
		return in.Origin.Path
	case in.Prebuilt != "" || marking == nil && in.Current() && !in.failed():
		return ""
	}
	return in.Deputy()
}

func (in *Installation) syncLater(ctx context.Context, deputy, dir string) error {
	cmd := in.syncCommand(ctx, deputy, in.dir, "--background", dir)
	if err := cmd.Start(); err != nil {
		return err
	}
	return cmd.Process.Release()
}

// syncCommand runs apart from the client.
func (in *Installation) syncCommand(ctx context.Context, deputy, dir string, args ...string) *exec.Cmd {
	cmd := exec.CommandContext(context.WithoutCancel(ctx), deputy, append([]string{"sync"}, args...)...)
	cmd.Env, cmd.Dir, cmd.SysProcAttr = append(in.environ(), "PWD="+dir), dir, detached()
	return cmd
}

// Settle points this process at the data folder of the installation whose copy of deputy it is.
// The client's environment may lack the variable that named it, and trust is kept there.
func Settle() {
	if in, err := openOwn(); err == nil {
		in.settle()
	}
}

func (in *Installation) settle() { _ = os.Setenv("XDG_DATA_HOME", in.DataHome) } // a path holds no NUL

// openOwn returns the installation whose copy of deputy this is, since the client's environment
// may lack the variables that named it. Any other deputy goes by the environment.
func openOwn() (*Installation, error) {
	self, err := running()
	if err != nil {
		return nil, err
	}
	if err := RefuseBorrowedHome(); err != nil {
		return nil, err
	}
	in := &Installation{dir: filepath.Dir(filepath.Dir(textfile.Real(self.Path))), self: self}
	if !installedProgram().MatchString(textfile.Real(self.Path)) {
		if in, err = Open(); err != nil {
			return nil, err
		}
	}
	return in, in.Load()
}

// environ is the environment in which [Open] finds this installation.
func (in *Installation) environ() []string {
	env := os.Environ()
	if host.ConfigDir() != in.ConfigDir {
		env = append(env, "CLAUDE_CONFIG_DIR="+in.ConfigDir)
	}
	return append(env, "XDG_DATA_HOME="+in.DataHome)
}

// Current reports whether the hook has all that it should be compiled from.
func (in *Installation) Current() bool { return in.current(in.state()) }

// failed reports whether the last sync did. Undoing the cause may leave no other trace.
func (in *Installation) failed() bool {
	return slices.ContainsFunc(in.Notices(), func(n upkeep.Notice) bool { return n.Failure && n.Root == "" })
}

// SyncInTurn is Sync for a burst of changes. While one sync runs and another waits, a third
// returns at once: the one that waits will see its change too.
func (in *Installation) SyncInTurn(ctx context.Context, dir string) (*Outcome, error) {
	_ = in.mark(dir) // a full disk fails the sync too, which reports it
	out := &Outcome{Hook: in.Hook()}
	queue := flock.New(in.path("queue"))
	if next, err := queue.TryLock(); !next {
		return out, err
	}
	return out, in.locked(func() error { return errors.Join(queue.Close(), in.reloadAndSync(ctx, dir, out)) })
}
