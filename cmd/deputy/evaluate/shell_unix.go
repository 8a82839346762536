//go:build !windows

package evaluate

import (
	"context"
	"os/exec"
	"syscall"
)

// notFound is the shell's exit status for an unknown command.
const notFound = 127

// shell runs a command in a process group of its own, so that a timeout ends its children too.
func shell(ctx context.Context, command string) *exec.Cmd {
	cmd := exec.CommandContext(ctx, "/bin/sh", "-c", command)
	cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	cmd.Cancel = func() error { return syscall.Kill(-cmd.Process.Pid, syscall.SIGKILL) }
	return cmd
}
