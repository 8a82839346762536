// Package textfile reads users' text files: bounded, never blocking, and however they were saved.
package textfile

import (
	"bytes"
	"errors"
	"io"
	"io/fs"
	"os"
	"strings"
	"syscall"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"deputy/sources/diag"
)

// MaxSize is the largest file that is read.
const MaxSize = 4 << 20

var (
	errTooLarge   = errors.New("larger than the limit of 4 MiB")
	errNotRegular = errors.New("not a regular file")
	errBinary     = errors.New("not text: it holds NUL bytes")
)

// Read returns the text of a regular file; see Decode.
func Read(path string) (string, error) {
	data, err := Bytes(path)
	if err != nil {
		return "", err
	}
	return Decode(data)
}

// Bytes returns the content of a regular file of at most MaxSize bytes.
func Bytes(path string) ([]byte, error) {
	// Opening a FIFO would block, so look first.
	info, err := os.Stat(path)
	switch {
	case err != nil:
		return nil, err
	case !info.Mode().IsRegular():
		return nil, errNotRegular
	case info.Size() > MaxSize:
		return nil, errTooLarge
	}
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer func() { _ = file.Close() }()
	data := bytes.NewBuffer(make([]byte, 0, info.Size()+bytes.MinRead))
	_, err = data.ReadFrom(io.LimitReader(file, MaxSize))
	return data.Bytes(), err
}

// Decode turns UTF-8, or UTF-16 with a byte order mark, into valid UTF-8 with "\n" line ends.
func Decode(data []byte) (string, error) {
	data, _, err := transform.Bytes(unicode.BOMOverride(unicode.UTF8.NewDecoder()), data)
	if err != nil {
		return "", err
	}
	if bytes.IndexByte(data, 0) >= 0 {
		return "", errBinary
	}
	text := strings.ToValidUTF8(string(data), "\uFFFD") // after a mark, the bytes pass unchecked
	return strings.ReplaceAll(strings.ReplaceAll(text, "\r\n", "\n"), "\r", "\n"), nil
}

// Missing reports whether err means that nothing is at the path.
func Missing(err error) bool {
	return errors.Is(err, fs.ErrNotExist) || errors.Is(err, syscall.ENOTDIR)
}

// Problem describes a failure to read path without naming the path twice.
func Problem(path string, err error) diag.Problem {
	if failure, ok := errors.AsType[*fs.PathError](err); ok {
		err = failure.Err
	}
	return diag.Problem{Path: path, Cause: "cannot be read: " + err.Error()}
}

// Line returns the number, from 1, of the line that holds the byte at offset.
func Line(text string, offset int) int {
	return 1 + strings.Count(text[:min(max(offset, 0), len(text))], "\n")
}
