package transcript

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"os"
	"runtime"
	"sync"
)

const (
	// blockSize is the longest row that is read in place, and small enough to stay in a core's cache.
	blockSize = 2 * MaxText
	// soloBlocks is how much is read before other cores join in. Most transcripts end sooner.
	soloBlocks = 32
	maxReaders = 4
)

// Scan calls visit for each entry, in order and one at a time, though not always from the caller's
// goroutine. The entry is valid only during the call.
func Scan(r io.Reader, visit func(*Entry)) error {
	s := scanner{in: r, visit: visit, visited: make(chan struct{})}
	close(s.visited)
	for range soloBlocks {
		if !s.step() {
			break
		}
	}
	if s.err == nil {
		var readers sync.WaitGroup
		for range min(runtime.GOMAXPROCS(0), maxReaders) {
			readers.Go(func() {
				for more := true; more; {
					more = s.step()
				}
			})
		}
		readers.Wait()
	}
	if errors.Is(s.err, io.EOF) {
		return nil
	}
	return s.err
}

// ScanFile is [Scan] for the transcript at path.
func ScanFile(path string, visit func(*Entry)) error {
	f, err := Open(path)
	if err != nil {
		return err
	}
	defer func() { _ = f.Close() }()
	return Scan(f, visit)
}

// Open refuses what is not a regular file, since opening a FIFO would wait for ever.
func Open(path string) (*os.File, error) {
	info, err := os.Stat(path)
	if err != nil {
		return nil, err
	}
	if !info.Mode().IsRegular() {
		return nil, fmt.Errorf("%s is not a regular file", path)
	}
	return os.Open(path)
}

// scanner hands out blocks of whole rows. They are read and visited in turn, and decoded side by side.
type scanner struct {
	visit func(*Entry)

	sync.Mutex
	in      io.Reader
	err     error         // what ended the input
	rest    []byte        // read, but part of the next block
	visited chan struct{} // closed once the latest block has been visited
}

// block is the memory for one step.
type block struct {
	buffer  [blockSize]byte
	long    shrinker
	entries []Entry
}

var spareBlocks sync.Pool

// step reads, decodes and visits one block, and reports whether more may follow.
func (s *scanner) step() bool {
	b, ok := spareBlocks.Get().(*block)
	if !ok {
		b = new(block)
	}
	defer spareBlocks.Put(b)

	s.Lock()
	rows := s.next(b)
	more, before, visited := s.err == nil, s.visited, make(chan struct{})
	s.visited = visited
	s.Unlock()

	b.entries = b.entries[:0]
	for line := range bytes.Lines(rows) {
		b.entries = appendRow(b.entries, line)
	}

	<-before
	for i := range b.entries {
		s.visit(&b.entries[i])
	}
	close(visited)
	return more
}

// next returns the whole rows that fit the block, or else one long row with its strings cut.
func (s *scanner) next(b *block) []byte {
	text := s.fill(b)
	if s.err != nil {
		return text
	}
	if end := bytes.LastIndexByte(text, '\n') + 1; end > 0 {
		s.rest = append(s.rest, text[end:]...)
		return text[:end]
	}
	for b.long = (shrinker{row: b.long.row[:0]}); ; text = s.fill(b) {
		piece, rest, ended := bytes.Cut(text, []byte("\n"))
		if b.long.write(piece); s.err != nil {
			return append(append(b.long.row, '\n'), rest...)
		} else if ended {
			s.rest = append(s.rest, rest...)
			return b.long.row
		}
	}
}

// fill returns a full buffer, unless the input ends.
func (s *scanner) fill(b *block) []byte {
	size := copy(b.buffer[:], s.rest)
	s.rest = s.rest[:0]
	for n := 0; size < blockSize && s.err == nil; size += n {
		n, s.err = s.in.Read(b.buffer[size:])
	}
	return b.buffer[:size]
}
