//go:build unix

package install

import (
	"os"
	"syscall"
)

// detached starts a process that outlives the client and its terminal.
func detached() *syscall.SysProcAttr { return &syscall.SysProcAttr{Setsid: true} }

// ownedByUserOrSystem keeps deputy from running what somebody else has put in its old place, such
// as a temp folder.
func ownedByUserOrSystem(path string) bool {
	var link, file syscall.Stat_t
	trusted := func(owner uint32) bool { return owner == 0 || int(owner) == os.Getuid() }
	return syscall.Lstat(path, &link) == nil && syscall.Stat(path, &file) == nil && trusted(link.Uid) && trusted(file.Uid)
}
