package evaluate

import (
	"context"
	"os/exec"
	"syscall"
)

// notFound is the shell's exit status for an unknown command.
const notFound = 9009

// shell passes the command line as it stands, because cmd does not undo Go's quoting.
func shell(ctx context.Context, command string) *exec.Cmd {
	cmd := exec.CommandContext(ctx, "cmd")
	cmd.SysProcAttr = &syscall.SysProcAttr{CmdLine: `cmd /S /C "` + command + `"`}
	return cmd
}
