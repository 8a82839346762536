//go:build unix

package e2e

import (
	"io"
	"regexp"
	"slices"
	"strings"

	"github.com/rogpeppe/go-internal/testscript"
)

// inputBox matches the place where the person types.
var inputBox = regexp.MustCompile(`(?s)─\n❯(.*?)\n─`)

// burst is how many characters are typed at once. The client takes a much longer run for a paste.
const burst = 200

// startTerminal starts an interactive session, and waits until it takes input.
func (s *story) startTerminal(ts *testscript.TestScript, args []string) {
	s.reset(ts)
	ts.Check(skipDialogs(ts.Getenv("CLAUDE_CONFIG_DIR"), ts.MkAbs(".")))
	var err error
	s.screen, err = openScreen()
	ts.Check(err)
	// The emulator would print part of the window's title, which is not ASCII, on the screen.
	s.launch(ts, slices.Concat([]string{"TERM=xterm-256color", "CLAUDE_CODE_DISABLE_TERMINAL_TITLE=1"}, args))
	s.awaitIdle(ts)
}

func (s *story) stopTerminal(ts *testscript.TestScript) {
	if !s.session.ended() {
		s.awaitIdle(ts)
		s.enter(ts, "/exit")
	}
}

func (s *story) awaitIdle(ts *testscript.TestScript) {
	s.await(ts, "the client to be idle", func() bool {
		return idle(ts.Getenv("CLAUDE_CONFIG_DIR")) && inputBox.MatchString(s.screen.String())
	})
}

// typePrompt is session.send for a terminal. A slash command need not start a turn, so it counts
// as ended once it is taken.
func (s *story) typePrompt(ts *testscript.TestScript, prompt string) (ended func() bool) {
	config := ts.Getenv("CLAUDE_CONFIG_DIR")
	before := turnsEnded(config, prompt)
	s.enter(ts, prompt)
	return func() bool { return strings.HasPrefix(prompt, "/") || turnsEnded(config, prompt) > before }
}

// enter types a line. Each step waits for the screen: an Enter that the client reads together with
// the text would be part of it.
func (s *story) enter(ts *testscript.TestScript, line string) {
	press := func(keys string) {
		_, err := io.WriteString(s.screen.keyboard, keys)
		ts.Check(err)
	}
	typed := ""
	for keys := range slices.Chunk([]rune(line), burst) {
		press(string(keys))
		typed += string(keys)
		s.await(ts, "the typing to show", func() bool { return s.inputHolds(typed) })
	}
	press("\r")
	s.await(ts, "the line to be taken", func() bool { return s.session.ended() || !s.inputHolds(line) })
}

// inputHolds reports whether the input box starts with text, however it is wrapped.
func (s *story) inputHolds(text string) bool {
	squeeze := func(text string) string { return strings.Join(strings.Fields(text), "") }
	boxes := inputBox.FindAllStringSubmatch(s.screen.String(), -1)
	return boxes != nil && strings.HasPrefix(squeeze(boxes[len(boxes)-1][1]), squeeze(text))
}
