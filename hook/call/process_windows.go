package call

import (
	"unsafe"

	"golang.org/x/sys/windows"
)

func commandLine(process int) []string {
	handle, err := windows.OpenProcess(windows.PROCESS_QUERY_LIMITED_INFORMATION, false, uint32(process))
	if err != nil {
		return nil
	}
	defer func() { _ = windows.CloseHandle(handle) }() // it was only read
	answer := new(struct {
		line windows.NTUnicodeString
		text [1 << 15]uint16 // the longest line that Windows allows
	})
	if windows.NtQueryInformationProcess(handle, windows.ProcessCommandLineInformation, unsafe.Pointer(answer), uint32(unsafe.Sizeof(*answer)), nil) != nil {
		return nil
	}
	args, _ := windows.DecomposeCommandLine(answer.line.String()) // what cannot be read has no options
	return args
}
