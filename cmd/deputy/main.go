// Deputy compiles a user's Claude Code agents, skills and commands into a hook that hands work to
// the specialist best qualified for it, and looks after that hook.
package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"runtime/debug"
	"strings"

	"deputy/hook/event"
	"deputy/sources/diag"
)

func main() { os.Exit(run()) }

// errReported ends a command with status 1 after it has said why.
var errReported = errors.New("reported")

// run never returns 2, nor does a crash end with it: the client reads 2 as an order to block.
func run() int {
	event.CrashSafely()
	debug.SetGCPercent(250) // commands are short, and compiling keeps most of what it allocates
	err := rootCommand().ExecuteContext(context.Background())
	if err == nil {
		return 0
	}
	if !errors.Is(err, errReported) {
		prefix := "deputy: "
		for line := range strings.SplitSeq(strings.TrimSpace(err.Error()), "\n") {
			fmt.Fprintln(os.Stderr, prefix+diag.Printable(strings.ReplaceAll(line, "\t", "  ")))
			prefix = ""
		}
	}
	return 1
}
