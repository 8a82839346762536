package event

import "runtime/debug"

// CrashSafely makes whatever recover cannot catch end with a status other than 2, which the client
// reads as an order to block. The report still goes to standard error, and os.Exit is not affected.
func CrashSafely() {
	debug.SetTraceback("crash") // ends in a signal, where there are signals
	redirectCrash()
}
