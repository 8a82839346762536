package gate

import (
	"os"
	"path/filepath"
	"sync"
	"sync/atomic"
	"testing"

	"deputy/hook/event"
)

func (w *world) prompt(id, text string) {
	w.base.PromptID = id
	c := w.call("")
	c.Prompt = text
	Prompt(c)
}

func TestWhatAsksForInline(t *testing.T) {
	w := newWorld(t)
	for prompt, want := range map[string]bool{
		"#inline":                              true,
		"#inline fix the typo":                 true,
		"  #Inline: fix it":                    true,
		"#inline\nfix it":                      true,
		"fix the typo #inline\r\n":             true,
		"don't call `run it` here. #inline":    true,
		"```\na = 1\n```\n#inline":             true,
		"\ufeff\n #inline\tfix it":             true,
		"set x = 1 in a.ts #inline":            true,
		"make it return {}\u00a0#inline":       true,
		"the ` key is broken #inline":          true,
		"#inline {name} is not filled in":      true,
		"#inline .a\n{ color: red }":           false,
		"    #inline\n    def f(): pass":       false,
		"~~~\nf\n#inline":                      false,
		"see:\ndef f(x):  #inline":             false,
		"see:\nimport os #inline":              false,
		"what does #inline do?":                false,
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
		c := w.call("")
		if c.Prompt = prompt; asksInline(c) != want {
			t.Errorf("%q: want %v", prompt, want)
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
