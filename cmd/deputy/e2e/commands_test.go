//go:build unix

package e2e

import (
	"io"
	"regexp"
	"slices"
	"strings"

	"github.com/rogpeppe/go-internal/testscript"

	"deputy/cmd/deputy/e2e/mockapi"
)

type command = func(ts *testscript.TestScript, negated bool, args []string)

// commands are described in ../testdata/e2e/README.md.
func commands() map[string]command {
	return map[string]command{
		"client":      withStory(1, (*story).client),
		"prompt":      withStory(1, (*story).prompt),
		"await":       withStory(2, (*story).awaitText),
		"events":      printer("events"),
		"screen":      printer("screen"),
		"turns":       withStory(1, (*story).turns),
		"listing":     withStory(0, (*story).listing),
		"first":       withStory(1, (*story).first),
		"saw":         view((*mockapi.Request).Seen),
		"context":     view((*mockapi.Request).All),
		"results":     view((*mockapi.Request).Results),
		"model":       view(func(r *mockapi.Request) string { return r.Model + "\n" }),
		"marketplace": withStory(0, marketplace),
		"eventually":  eventually,
	}
}

func withStory(arguments int, run func(*story, *testscript.TestScript, []string)) command {
	return func(ts *testscript.TestScript, negated bool, args []string) {
		s, ok := ts.Value(storyKey{}).(*story)
		if !ok || negated || len(args) < arguments {
			ts.Fatalf("this command takes %d or more arguments and no !", arguments)
		}
		run(s, ts, args)
	}
}

// view makes a command that prints part of a conversation's latest request.
func view(part func(*mockapi.Request) string) command {
	return withStory(1, func(s *story, ts *testscript.TestScript, args []string) {
		requests := s.requests(ts, args[0])
		show(ts, part(requests[len(requests)-1]))
	})
}

func (s *story) first(ts *testscript.TestScript, args []string) {
	show(ts, s.requests(ts, args[0])[0].Seen())
}

// requests fails the story if the conversation never ran, so that `! stdout` cannot pass by accident.
func (s *story) requests(ts *testscript.TestScript, conversation string) []*mockapi.Request {
	requests := s.api.Requests(conversation)
	if len(requests) == 0 {
		ts.Fatalf("conversation %s has not reached the model", conversation)
	}
	return requests
}

func show(ts *testscript.TestScript, text string) {
	_, err := io.WriteString(ts.Stdout(), text)
	ts.Check(err)
}

func (s *story) prompt(ts *testscript.TestScript, args []string) {
	var ended func() bool
	if text := args[len(args)-1]; s.screen != nil {
		ended = s.typePrompt(ts, text)
	} else {
		var err error
		ended, err = s.session.send(text)
		ts.Check(err)
	}
	if args[0] != "-nowait" {
		s.await(ts, "the turn to end", ended)
	}
}

func (s *story) awaitText(ts *testscript.TestScript, args []string) {
	pattern := compile(ts, args[1])
	s.await(ts, args[0]+" to show "+args[1], func() bool {
		if args[0] == "events" || args[0] == "screen" {
			return pattern.MatchString(s.output(ts, args[0]))
		}
		return slices.ContainsFunc(s.api.Requests(args[0]), func(r *mockapi.Request) bool { return pattern.MatchString(r.Seen()) })
	})
}

func printer(output string) command {
	return withStory(0, func(s *story, ts *testscript.TestScript, _ []string) { show(ts, s.output(ts, output)) })
}

// output returns the "screen" of an interactive session or the "events" of a headless one.
func (s *story) output(ts *testscript.TestScript, name string) string {
	if (name == "screen") != (s.screen != nil) {
		ts.Fatalf("this kind of session has no %s", name)
	}
	if s.screen != nil {
		return s.screen.String()
	}
	return s.session.stdout.String()
}

func (s *story) turns(ts *testscript.TestScript, args []string) {
	show(ts, strings.Repeat("turn\n", len(s.api.Requests(args[0]))))
}

func (s *story) listing(ts *testscript.TestScript, _ []string) {
	requests := s.api.Requests("")
	first := slices.IndexFunc(requests, func(r *mockapi.Request) bool { return r.Conversation != mockapi.Side })
	if first < 0 {
		ts.Fatalf("nothing has reached the model")
	}
	agents, skills := requests[first].Listing()
	for _, name := range slices.Sorted(slices.Values(agents)) {
		show(ts, "agent "+name+"\n")
	}
	for _, name := range slices.Sorted(slices.Values(skills)) {
		show(ts, "skill "+name+"\n")
	}
}

// eventually runs a program until it succeeds and its output matches, or with ! does not.
func eventually(ts *testscript.TestScript, negated bool, args []string) {
	if len(args) < 2 {
		ts.Fatalf("usage: [!] eventually PATTERN PROGRAM [ARGUMENT...]")
	}
	pattern := compile(ts, args[0])
	if !until(func() bool {
		return ts.Exec(args[1], args[2:]...) == nil && pattern.MatchString(ts.ReadFile("stdout")) != negated
	}) {
		ts.Fatalf("gave up waiting on %s", args[1])
	}
}

func compile(ts *testscript.TestScript, pattern string) *regexp.Regexp {
	compiled, err := regexp.Compile("(?m)" + pattern)
	ts.Check(err)
	return compiled
}
