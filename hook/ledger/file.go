package ledger

import (
	"bytes"
	"errors"
	"io"
	"iter"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"unsafe"
)

const (
	maxRead = 32 << 20 // the most that is read of one file, counting from its end
	window  = 8 << 10  // what is held at a time while a file is searched, unless a line is longer
)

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
func create(path string, flags int) (*os.File, error) {
	f, err := open(path, syscall.O_CREAT|flags)
	if errors.Is(err, os.ErrNotExist) && os.MkdirAll(filepath.Dir(path), 0o700) == nil {
		return open(path, syscall.O_CREAT|flags)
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

// view is a file that is open for reading. One that cannot be opened is empty.
type view struct {
	file *os.File
	size int64
}

func look(path string) view {
	f, err := open(path, 0)
	if errors.Is(err, os.ErrPermission) {
		f, err = os.OpenFile(path, os.O_RDONLY|syscall.O_NONBLOCK, 0)
	}
	if err != nil {
		return view{}
	}
	size, _ := f.Seek(0, io.SeekEnd) // what cannot be measured is empty
	return view{f, size}
}

func (v view) close() {
	if v.file != nil {
		release(v.file)
	}
}

// from returns the text from an offset on.
func (v view) from(offset int64) string {
	if offset >= v.size {
		return ""
	}
	return before(v.file, v.size, min(v.size-offset, maxRead))
}

// backward yields the lines, last first, each with the offset of its newline. It reuses one small buffer, because
// fresh memory costs more than the reading does. A line is valid until the next is yielded.
func (v view) backward(yield func(offset int64, line string) bool) {
	buf := make([]byte, min(v.size, window))
	lines := make([]string, 0, 64) // searching forward for newlines is many times faster
	for end := v.size; end > max(0, v.size-maxRead); {
		start := max(0, end-int64(len(buf)))
		n, _ := v.file.ReadAt(buf[:end-start], start) // what cannot be read counts as never written
		first := bytes.IndexByte(buf[:n], '\n')
		if first < 0 {
			if start == 0 || len(buf) >= maxRead {
				return
			}
			buf = make([]byte, 2*len(buf))
			continue
		}
		lines = slices.AppendSeq(lines[:0], strings.SplitSeq(unsafe.String(&buf[first], n-first)[1:], "\n"))
		offset := start + int64(n)
		for _, line := range slices.Backward(lines) {
			if offset -= int64(len(line)) + 1; !yield(offset, line) {
				return
			}
		}
		end = start + int64(first)
	}
}

// forward is like backward, but starts with the line whose newline is at an offset.
func (v view) forward(offset int64) iter.Seq2[int64, string] {
	return func(yield func(int64, string) bool) {
		for buf := make([]byte, min(v.size-offset, window)); offset < v.size; {
			n, _ := v.file.ReadAt(buf[:min(int64(len(buf)), v.size-offset)], offset)
			if n == 0 {
				return // what cannot be read counts as never written
			}
			if offset+int64(n) < v.size {
				if n = bytes.LastIndexByte(buf[:n], '\n'); n <= 0 {
					if len(buf) >= maxRead {
						return
					}
					buf = make([]byte, 2*len(buf))
					continue
				}
			}
			for line := range strings.SplitSeq(unsafe.String(&buf[0], n)[1:], "\n") {
				if !yield(offset, line) {
					return
				}
				offset += int64(len(line)) + 1
			}
		}
	}
}

// release closes a file whose writes have already reported their errors.
func release(f *os.File) { _ = f.Close() }
