package event

import (
	"os"
	"runtime/debug"
)

// Serve answers the event on standard input. Every registered command runs through it, because it
// fails open: exit status 2, which is what a Go panic gives, would drop the person's prompt.
// The reply goes out in one write, so there is never half of one.
func Serve(answer func(*Event) Reply) {
	CrashSafely()
	defer func() {
		if recover() != nil {
			Complain("internal error\n" + string(debug.Stack()))
		}
	}()
	e, err := Read(os.Stdin)
	if err != nil {
		Complain(err.Error())
		return
	}
	if e.Foreign() {
		return
	}
	if out := answer(&e).JSON(e.Name); out != nil && e.Whole() {
		_, _ = os.Stdout.Write(out) // with the client gone there is nobody to tell
	}
}

// Complain says on standard error why a call was passed without being judged.
func Complain(why string) {
	_, _ = os.Stderr.WriteString("deputy: passing this call: " + why + "\n")
}
