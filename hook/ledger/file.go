package ledger

import (
	"errors"
	"io"
	"os"
	"path/filepath"
	"syscall"
	"unsafe"
)

// maxRead is the most that is read of one file, counting from its end.
const maxRead = 32 << 20

// open avoids os.OpenFile, which sets up the network poller at the price of six system calls.
// Files are opened for writing even to be read, because then a FIFO cannot block the call.
func open(path string, flags int) (*os.File, error) {
	if path == "" {
		return nil, ErrNowhere
	}
	fd, err := syscall.Open(path, syscall.O_RDWR|syscall.O_APPEND|syscall.O_CLOEXEC|flags, 0o600)
	if err != nil {
		return nil, &os.PathError{Op: "open", Path: path, Err: err}
	}
	return os.NewFile(uintptr(fd), path), nil
}

// create opens a file for appending, and makes it and its folder if need be.
func create(path string) (*os.File, error) {
	f, err := open(path, syscall.O_CREAT)
	if errors.Is(err, os.ErrNotExist) && os.MkdirAll(filepath.Dir(path), 0o700) == nil {
		return open(path, syscall.O_CREAT)
	}
	return f, err
}

// add appends a line and returns the offset of its end. The newline comes first, so that a line
// torn by a crash never swallows the next one.
func add(f *os.File, line string) (end int64, err error) {
	if _, err := f.WriteString("\n" + line); err != nil {
		return 0, err
	}
	return f.Seek(0, io.SeekCurrent)
}

// before reads up to size bytes that lead up to the offset end.
func before(f *os.File, end, size int64) string {
	buf := make([]byte, min(end, size))
	n, _ := f.ReadAt(buf, end-int64(len(buf))) // what cannot be read counts as never written
	return unsafe.String(unsafe.SliceData(buf), n)
}

// tail reads the end of a file, going further back until enough says that it has what it needs.
func tail(path string, enough func(text string) bool) string {
	f, err := open(path, 0)
	if errors.Is(err, os.ErrPermission) {
		f, err = os.OpenFile(path, os.O_RDONLY|syscall.O_NONBLOCK, 0)
	}
	if err != nil {
		return ""
	}
	defer release(f)
	end, err := f.Seek(0, io.SeekEnd)
	if err != nil {
		return ""
	}
	for size := int64(32 << 10); ; size *= 4 {
		if text := before(f, end, size); size >= min(end, maxRead) || enough(text) {
			return text
		}
	}
}

// release closes a file whose writes have already reported their errors.
func release(f *os.File) { _ = f.Close() }
