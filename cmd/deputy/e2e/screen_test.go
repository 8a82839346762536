//go:build unix

package e2e

import (
	"io"
	"os"
	"strings"
	"sync"

	"github.com/charmbracelet/x/vt"
	"github.com/creack/pty"
)

// The screen is large, so that little wraps and a story's output does not scroll away.
const columns, rows = 200, 200

// screen is a pseudo-terminal and what it shows. It needs an emulator: the client redraws only the
// cells that change, so its output without the escape sequences is not the text.
type screen struct {
	keyboard *os.File // our end
	tty      *os.File // the client's end

	mu       sync.Mutex
	emulator *vt.Emulator
}

func openScreen() (*screen, error) {
	keyboard, tty, err := pty.Open()
	if err != nil {
		return nil, err
	}
	s := &screen{keyboard: keyboard, tty: tty, emulator: vt.NewEmulator(columns, rows)}
	go func() { _, _ = io.Copy(s, keyboard) }()
	go func() { _, _ = io.Copy(keyboard, s.emulator) }() // answers to the client's queries
	return s, pty.Setsize(keyboard, &pty.Winsize{Cols: columns, Rows: rows})
}

func (s *screen) Write(p []byte) (int, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.emulator.Write(p)
}

// String returns the lines that are not blank.
func (s *screen) String() string {
	s.mu.Lock()
	defer s.mu.Unlock()
	var out strings.Builder
	for line := range strings.Lines(strings.ReplaceAll(s.emulator.String(), "\u00a0", " ")) {
		if line = strings.TrimRight(line, " \n"); line != "" {
			out.WriteString(line + "\n")
		}
	}
	return out.String()
}

func (s *screen) close() {
	if answers, ok := s.emulator.InputPipe().(io.Closer); ok {
		_ = answers.Close()
	}
	_ = s.tty.Close()
	_ = s.keyboard.Close()
}
