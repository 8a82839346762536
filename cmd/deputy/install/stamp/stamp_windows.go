package stamp

import "os"

// Of returns the stamp of what path leads to.
func Of(path string) Stamp {
	info, err := os.Stat(path)
	if err != nil {
		return Stamp{}
	}
	modified := info.ModTime().UnixNano()
	return Stamp{Size: info.Size(), Modified: modified, Changed: modified}
}

// Owner returns -1: a file here inherits its rights from its folder.
func Owner(string) (user, group int) { return -1, -1 }
