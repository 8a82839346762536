package call

import (
	"encoding/binary"
	"strings"

	"golang.org/x/sys/unix"
)

// commandLine reads the count of arguments, then the program's path with its padding, then those arguments.
func commandLine(process int) []string {
	data, err := unix.SysctlRaw("kern.procargs2", process)
	if err != nil || len(data) < 4 {
		return nil
	}
	_, rest, _ := strings.Cut(string(data[4:]), "\x00")
	args := strings.Split(strings.TrimLeft(rest, "\x00"), "\x00")
	return args[:min(len(args), int(binary.NativeEndian.Uint32(data)))]
}
