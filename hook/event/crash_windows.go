//go:build amd64 || arm64

package event

import (
	"slices"
	"syscall"
	"unsafe"
)

// terminateProcess is the address of the Windows function that the stub jumps to.
var terminateProcess uintptr //nolint:unused // read in assembly

// crashStub returns the address of machine code that calls TerminateProcess(this process, 1). It
// cannot be Go, which no longer runs by then. ExitProcess would not do: it can hang when the
// scheduler is suspending the thread that calls it.
func crashStub() uintptr

// redirectCrash points this program's import of RaiseFailFastException at the stub. The runtime
// calls that function only to end a crash, once the report is written, and with a status of 2 that
// no setting changes. If the import is not found, nothing is touched.
func redirectCrash() {
	kernel := syscall.NewLazyDLL("kernel32.dll")
	image, _, _ := kernel.NewProc("GetModuleHandleW").Call(0)
	table := imports(unsafe.Add(nil, image))
	i := slices.Index(table, kernel.NewProc("RaiseFailFastException").Addr())
	if i < 0 {
		return
	}
	// Go's linker leaves the table writable, but an external one may not.
	var before uint32
	writable, _, _ := kernel.NewProc("VirtualProtect").Call(
		uintptr(unsafe.Pointer(&table[i])), unsafe.Sizeof(table[i]), syscall.PAGE_READWRITE, uintptr(unsafe.Pointer(&before)))
	if writable != 0 {
		terminateProcess = kernel.NewProc("TerminateProcess").Addr()
		table[i] = crashStub()
	}
}

// imports returns the import address table of a loaded 64-bit program.
// See https://learn.microsoft.com/windows/win32/debug/pe-format.
func imports(image unsafe.Pointer) []uintptr {
	const (
		headerOffset = 0x3c         // where the offset of the PE signature is kept
		tableEntry   = 4 + 20 + 208 // past the signature and the file header, in the optional header
	)
	header := unsafe.Add(image, *(*uint32)(unsafe.Add(image, headerOffset)))
	entry := (*struct{ offset, size uint32 })(unsafe.Add(header, tableEntry))
	return unsafe.Slice((*uintptr)(unsafe.Add(image, entry.offset)), entry.size/8)
}
