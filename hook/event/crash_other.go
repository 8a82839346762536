//go:build !windows || !(amd64 || arm64)

package event

// redirectCrash has nothing to do where a crash ends in a signal. The client has no 32-bit Windows build.
func redirectCrash() {}
