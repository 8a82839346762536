//go:build !linux && !darwin && !windows

package call

func commandLine(int) []string { return nil }
