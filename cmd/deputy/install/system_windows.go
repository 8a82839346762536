package install

import (
	"syscall"

	"golang.org/x/sys/windows"
)

// detached starts a process that outlives the client and its console.
func detached() *syscall.SysProcAttr {
	return &syscall.SysProcAttr{CreationFlags: windows.CREATE_NEW_PROCESS_GROUP | windows.CREATE_NO_WINDOW}
}

// ownedByUserOrSystem only checks that the file is there: on Windows each user has a temp folder.
func ownedByUserOrSystem(path string) bool { return exists(path) }
