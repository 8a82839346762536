//go:build unix

package stamp

import "golang.org/x/sys/unix"

// Of returns the stamp of what path leads to.
func Of(path string) Stamp {
	var info unix.Stat_t
	if unix.Stat(path, &info) != nil {
		return Stamp{}
	}
	return Stamp{Inode: info.Ino, Size: info.Size, Modified: info.Mtim.Nano(), Changed: info.Ctim.Nano()}
}

// Owner returns the ids of the user and the group that own what path leads to, or -1.
func Owner(path string) (user, group int) {
	var info unix.Stat_t
	if unix.Stat(path, &info) != nil {
		return -1, -1
	}
	return int(info.Uid), int(info.Gid)
}
