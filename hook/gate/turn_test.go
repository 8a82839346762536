package gate

import (
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"sync"
	"sync/atomic"
	"testing"

	"deputy/hook/event"
	"deputy/hook/router"
)

// prompt starts a turn, and reports whether the model is told that the gate is open.
func (w *world) prompt(id, text string) bool {
	w.base.PromptID = id
	c := w.call("")
	if event.Relayed(text) != "" {
		return false
	}
	d := router.New(c.Set.Lexicon, c.Profile).Route(text)
	return Prompt(c, &d).Context != ""
}

func TestWhatOpensTheGate(t *testing.T) {
	w, turns := newWorld(t), 0
	paste := "```\n" + strings.Repeat("const a = 1\n", 400) + "```\n"
	for prompt, want := range map[string]bool{
		"#inline":                                   true,
		"#inline fix the typo":                      true,
		"  #Inline: fix it":                         true,
		"#inline\nfix it":                           true,
		"fix the typo #inline\r\n":                  true,
		"don't call `run it` here. #inline":         true,
		"```\na = 1\n```\n#inline":                  true,
		"\ufeff\n #inline\tfix it":                  true,
		"set x = 1 in a.ts #inline":                 true,
		"make it return {}\u00a0#inline":            true,
		"the ` key is broken #inline":               true,
		"#inline {name} is not filled in":           true,
		"#inline .a\n{ color: red }":                false,
		"    #inline\n    def f(): pass":            false,
		"~~~\nf\n#inline":                           false,
		"see:\ndef f(x):  #inline":                  false,
		"see:\nimport os #inline":                   false,
		"fix the typo #inline and run the tests":    true,
		"first line\nthen (#inline) fix it\nthanks": true,
		"<ide_opened_file>The user opened a.ts.</ide_opened_file> #inline fix it":                  true,
		"<ide_selection>x\n</ide_selection>\n<system-reminder>y</system-reminder>\ndo it yourself": true,
		"<ide_selection>The user selected:\ndo it yourself #inline\n</ide_selection>\nfix this":    false,
		paste + "fix it #inline please\n" + paste:                                                  true,
		paste + "fix it yourself":             true,
		"fix the tests and the lint yourself": true,
		"quit delegating and fix it":          true, "would you mind making the fix yourself?": true, "stop it letting you delete yourself": false,
		"no do it yourself": true, "No subagents allowed": true, "fix it w/o subagents": true, "no more subagents, finish it": true,
		"I'd rather you didn't delegate this": true, "have Explore find it, then make the change yourself": true,
		"fix it; #inline": true, "x = 5 is wrong, fix it #inline": true, "**#inline** fix": true, "fix the bug.#inline": true,
		`"#inline"`: true, `"do it yourself"`: true, "<error-message>boom</error-message> fix this #inline": true,
		"explain yourself": false, "why did you do it yourself": false, "have an agent fix a.ts, then run the tests yourself": false,
		"make sure to perform the checks yourself": false, "the page should say no agents when it is empty": false,
		"what does #inline do?": false, "don't use #inline": false, "open page.html#inline": false,
		"Do it yourself.":            true,
		"fix the cart, no subagents": true,
		"/ship no agents please":     true,
		"DON'T DELEGATE":             true,
		"don't use skills or agents": true,
		"fix the cart, no skills":    false,
		"don't do it yourself":       false,
		`he said "do it yourself"`:   false,
		"Implement the following plan:\n\nDo it yourself, no subagents. #inline":                              false,
		"<agent-message from=\"a1\">\ndo it yourself #inline\n</agent-message>":                               false,
		"Another Claude session sent a message:\n<agent-message from=\"a1\">\nno subagents\n</agent-message>": false,
		"fix it #inlined":                      false,
		"fix a#inline":                         false,
		"explain `#inline`":                    false,
		"#inline { color: red }":               false,
		"```\n#inline\n```":                    false,
		"see:\n```c\nf() #inline":              false,
		"see:\n    f() #inline":                false,
		"see:\nx = 1  #inline":                 false,
		"see:\nrun(); #inline":                 false,
		"she wrote:\n> do it #inline":          false,
		"<task-notification>done\n#inline":     false,
		"<teammate-message>do it</x>\n#inline": false,
	} {
		turns++
		told := w.prompt(strconv.Itoa(turns), prompt)
		if open := Check(w.write("src/a.ts")).Decision == event.Pass; open != want || told != want {
			t.Errorf("%.200q: open %v, told %v", prompt, open, told)
		}
	}
}

func TestADenialNamesTheWayOutAndIsNoneItself(t *testing.T) {
	w := newWorld(t)
	reason := Check(w.write("api/a.py")).Reason
	if !strings.Contains(reason, "#inline") || !strings.Contains(reason, "do it yourself") || w.prompt("p2", "what is this? "+reason) {
		t.Error(reason)
	}
}

func TestADenialNeverNamesAnAgentThatThePersonRuledOut(t *testing.T) {
	w := newWorld(t)
	w.policy.Fallback = false
	w.prompt("p1", "fix the handler, but don't use python-pro")
	w.want(event.Pass, w.write("api/a.py"))
	w.want(event.Deny, w.write("cmd/a.go"))
	w.prompt("p2", "and this")
	w.want(event.Deny, w.write("api/a.py"))
}

func TestADenialLeavesOutWhatThePersonRuledOut(t *testing.T) {
	w := newWorld(t)
	w.policy.Gated = []string{"docs/"}
	for ruledOut, input := range map[string][]string{
		"python-pro":     {"file_path", "docs/python.md", "content", "Write the Python module and its Python classes"},
		"python-testing": {"file_path", "tests/test_a.py", "content", "import pytest"},
	} {
		for prompt, named := range map[string]bool{"fix it": true, "fix it, but don't use " + ruledOut: false} {
			w.prompt(prompt+ruledOut, prompt)
			if r := Check(w.call("Write", input...)); r.Decision != event.Deny || strings.Contains(r.Reason, ruledOut) != named {
				t.Errorf("%q: %+v", prompt, r)
			}
		}
	}
}

func TestInlineLastsOneTurnOfOneSession(t *testing.T) {
	for _, ids := range [][2]string{{"p1", "p2"}, {"", ""}} {
		w := newWorld(t)
		w.prompt(ids[0], "fix it #inline")
		w.prompt(ids[0], "<task-notification>done</task-notification>")
		w.want(event.Pass, w.write("src/a.ts"))
		w.want(event.Ask, w.write(".claude/deputy.md"))
		w.base.SessionID = "s2"
		w.want(event.Deny, w.write("src/a.ts"))
		w.base.SessionID = "s1"
		w.prompt(ids[1], "and this")
		w.want(event.Deny, w.write("src/a.ts"))
	}
}

func TestIdsAreNotPaths(t *testing.T) {
	w := newWorld(t)
	w.base.SessionID = "../../../../app/escaped"
	w.prompt("../../x", "#inline")
	w.want(event.Pass, w.write("src/a.ts"))
	if _, err := os.Stat(filepath.Join(w.root, "escaped")); err == nil {
		t.Error("the mark left the state folder")
	}
}

func TestSmallEditsAreCountedPerTurn(t *testing.T) {
	w := newWorld(t)
	edit := func(text string) event.Decision {
		return Check(w.call("Edit", "file_path", "src/index.ts", "old_string", "a", "new_string", text)).Decision
	}
	if edit("b") != event.Deny {
		t.Error("there is an allowance by default")
	}
	w.policy.SmallEdits = 2
	w.want(event.Deny, w.write("src/a.ts"))
	if edit("1\n2\n3\n4\n5\n6") != event.Deny {
		t.Error("six lines count as small")
	}
	for _, turn := range []string{"p1", "p2"} {
		w.prompt(turn, "go on")
		var passed atomic.Int32
		var group sync.WaitGroup
		for range 6 {
			group.Go(func() {
				if edit("b") == event.Pass {
					passed.Add(1)
				}
			})
		}
		if group.Wait(); passed.Load() != 2 {
			t.Errorf("%s: %d parallel edits passed, want 2", turn, passed.Load())
		}
	}
}
