package call

import (
	"io"
	"os"
	"strconv"
	"strings"
	"syscall"
)

// commandLine avoids os.ReadFile, which would set up the network poller.
func commandLine(process int) []string {
	fd, err := syscall.Open("/proc/"+strconv.Itoa(process)+"/cmdline", syscall.O_RDONLY|syscall.O_CLOEXEC, 0)
	if err != nil {
		return nil
	}
	file := os.NewFile(uintptr(fd), "cmdline")
	defer func() { _ = file.Close() }() // it was only read
	text, _ := io.ReadAll(file)         // what cannot be read has no options
	return strings.Split(strings.TrimSuffix(string(text), "\x00"), "\x00")
}
