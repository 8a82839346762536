package event

import (
	"errors"
	"io"
	"unsafe"
)

// MaxSize is the size of the largest event that is read.
const MaxSize = 16 << 20

// ErrTooLarge reports an event over [MaxSize].
var ErrTooLarge = errors.New("the event is over the limit of 16 MiB")

// input costs only the pages that an event fills, and is never grown or copied.
var input [MaxSize + 1]byte

// Read parses the one event of this process. The event's strings share a buffer that the next
// call overwrites.
func Read(r io.Reader) (Event, error) {
	n, err := io.ReadFull(r, input[:])
	switch {
	case err == nil:
		return Event{}, ErrTooLarge
	case !errors.Is(err, io.EOF) && !errors.Is(err, io.ErrUnexpectedEOF):
		return Event{}, err
	}
	return Parse(unsafe.String(&input[0], n)), nil
}
