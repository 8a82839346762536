// Package disk turns a write into the files that it touches: it follows symbolic links, expands
// globs and looks inside folders. All paths here are slash-separated, on Windows too.
package disk

import (
	"io"
	"os"
	"strings"

	"deputy/hook/shell/partial"
)

const maxRead = 1 << 20

// Slashed spells a path with slashes. Near is a path from the same machine: where that is a
// Windows one, backslashes separate folders, and Git Bash's /c/ is the drive c:.
func Slashed(name, near string) string {
	if !partial.Windows(near) && !partial.HasDrive(name) {
		return name
	}
	if name = strings.ReplaceAll(name, `\`, "/"); len(name) > 2 && name[0] == '/' && partial.HasDrive(name[1:2]+":"+name[2:3]) {
		return name[1:2] + ":" + name[2:]
	}
	return name
}

// Below returns a clean path relative to a folder that holds it, or "" for the folder itself.
// Letter case is ignored where the file system ignores it.
func Below(name, dir string) (string, bool) {
	dir = strings.TrimSuffix(dir, "/")
	if dir == "" || len(name) < len(dir) || len(name) > len(dir) && name[len(dir)] != '/' {
		return "", false
	}
	if start := name[:len(dir)]; start != dir && (!strings.EqualFold(start, dir) || !partial.HasDrive(dir) && !sameFile(start, dir)) {
		return "", false
	}
	return strings.TrimPrefix(name[len(dir):], "/"), true
}

// Within reports whether a clean path is a folder or lies below it.
func Within(name, dir string) bool {
	_, ok := Below(name, dir)
	return ok
}

func sameFile(a, b string) bool {
	x, errA := os.Stat(a)
	y, errB := os.Stat(b)
	return errA == nil && errB == nil && os.SameFile(x, y)
}

// Exists reports whether there is anything at a path.
func Exists(name string) bool {
	_, err := os.Lstat(name)
	return err == nil
}

func isFolder(name string) bool {
	info, err := os.Lstat(name)
	return err == nil && info.IsDir()
}

// Read returns the first MiB of a regular file. Anything else, such as a FIFO, is never opened.
func Read(name string) (string, bool) {
	info, err := os.Stat(name)
	if err != nil || !info.Mode().IsRegular() {
		return "", false
	}
	file, err := os.Open(name)
	if err != nil {
		return "", false
	}
	defer func() { _ = file.Close() }() // it was only read
	text := make([]byte, min(info.Size(), maxRead))
	n, _ := io.ReadFull(file, text) // a file that shrank gives what is left
	return string(text[:n]), true
}
