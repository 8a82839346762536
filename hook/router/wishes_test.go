package router_test

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"testing"

	"deputy/hook/router"
	"deputy/sources/catalog"
	"deputy/sources/lexicon"
)

func TestNamingASpecialist(t *testing.T) {
	d := open(t, nil, starter)
	for want, prompts := range map[string][]string{
		"code-reviewer": {
			"use code-reviewer", "hi,use **Code-Reviewer**.", "use the code reviewer agent", "use the code reviewer on this", "use 'code-reviewer'",
			"code-reviewer, take a look", "can code-reviewer look at this?", "I want code-reviewer to look", "hand this to code-reviewer",
			"give it to the code-reviewer", "no, use code-reviewer", "No. Use code-reviewer", "if not, use code-reviewer",
			"why not use code-reviewer", "how about using code-reviewer", "why don't you use code-reviewer", "don't forget to use code-reviewer", "can you have code-reviewer look",
			"the tests do not pass use code-reviewer", `@"code-reviewer (agent)" look`, "@code-reviewer look", "check it with `code-reviewer`",
			"use code-reviewer instead of security-auditor", "don't use security-auditor, use code-reviewer", "first\nuse code-reviewer\nthanks",
		},
		"debugger":                       {"ask the debugger", "use the subagent called debugger", "use the debugger sub-agent", "delegate it to debugger", "@agent-debugger"},
		"diagram":                        {"run /diagram", "run the diagram command", "use the diagram skill", "use skill diagram"},
		"code-reviewer security-auditor": {"use code-reviewer and security-auditor", "run code-reviewer, then the security auditor"},
		"": {
			"use postgres", "with docker-compose", "use a debugger to step through it", "use a diagram", "use safe migrations", "we need safe-migrations here", "ask the user",
			"what's wrong with code-reviewer?", "I tried to use code-reviewer and it crashed", "did you use code-reviewer?",
			"how do I use code-reviewer", "commit with code-reviewer changes", "let me run code-reviewer later",
			"we have code-reviewer in that folder", "use the code-reviewer.md file", `he said "use code-reviewer"`, "code-reviewer, test-engineer, those two",
		},
	} {
		for _, prompt := range prompts {
			got := ""
			if decision := d.Route(prompt); decision.Requested {
				got = strings.Join(decision.Names(), " ")
			}
			if got != want {
				t.Errorf("%q asks for %q, want %q", prompt, got, want)
			}
		}
	}
}

func TestRefusingASpecialist(t *testing.T) {
	d := open(t, nil, starter)
	for _, refusal := range []string{
		"but don't use code-reviewer", "not code-reviewer", "without the code-reviewer agent", "instead of using code-reviewer",
		"don't use test-engineer or code-reviewer", "no need for code-reviewer", "stop using the code reviewer",
	} {
		if got := d.Route("review the changes in this branch, " + refusal); slices.Contains(got.Names(), "code-reviewer") || got.Requested {
			t.Errorf("%q names %v", refusal, got.Names())
		}
	}
}

func TestAskingForNoSpecialist(t *testing.T) {
	d := open(t, nil, starter)
	for want, prompts := range map[bool][]string{
		true: {
			"do it yourself", "fix the query yourself", "handle it on your own", "do it inline", "don't hand this off", "no sub agents",
			"don't use the Task tool", "do not spin up a subagent", "I don't want any subagents", "no need to delegate", "no delegation",
			"don't bother with agents", "fix it (no agents)", "fix it—no agents", "don't use skills or agents", "no need for a specialist",
			"without using any agents", "stop delegating", "don't delegate do it yourself", "no agents for this one", "#inline",
		},
		false: {
			"no agents directory exists", "no agent is connected", "see for yourself", "try it yourself", `he said "do it yourself"`,
			"don't do this one yourself", "don't try to fix it yourself", "I have no skills in sql", "why did you not delegate",
			"don't forget to delegate", "if not, delegate", "stop the agent first", "don't repeat yourself", "no\nagents are fine",
			"there is no delegate method", "use subagents", "make the styles inline", "there are no tasks", "if the row does not have agent, warn",
		},
	} {
		for _, prompt := range prompts {
			if got := d.Route(prompt).Silence == router.NoneWanted; got != want {
				t.Errorf("%q asks for none: %t", prompt, got)
			}
		}
	}
}

func TestNobodyStandsInForANamedSpecialist(t *testing.T) {
	const slow = "the orders query takes 40 seconds on postgres, "
	open(t, map[string]string{"deputy.md": "---\nrouter: {mute: ['{debugger,copywriter}']}\n---\n"}, starter).expect(t, map[string]string{
		slow + "use the debugger agent": "", slow + "use the Explore agent": "", slow + "use the explain plan": "database-engineer",
	})
}

func TestANameMeansOneOfItsNamesakes(t *testing.T) {
	d := openEntries(t, []catalog.Entry{agent("a:a-tuner", "Tunes pianos."), agent("b:b-tuner", "Adjusts Zorblax manifolds.")})
	for prompt, want := range map[string]string{"use the tuner agent on the zorblax manifold": "b:b-tuner", "use a:tuner": "a:a-tuner", "use b-tuner": "b:b-tuner"} {
		if got := d.Route(prompt); !slices.Equal(got.Names(), []string{want}) {
			t.Errorf("%q names %v", prompt, got.Names())
		}
	}
}

func TestEveryExampleRoutesAsWritten(t *testing.T) {
	want := map[string]string{"don't touch it": "debugger", "ERROR pigeon down": "researcher", "check it yourself": "copywriter", "看看这个": "debugger", "🐦": "researcher"}
	seen := map[string]bool{}
	for i, prompt := range slices.Concat(lexicon.Ordinary()[:200], lexicon.Requests()[:200]) {
		if key := router.ExampleKey(prompt); !seen[key] && !strings.ContainsAny(prompt, "|/\\`\"<\n") {
			want[prompt], seen[key] = []string{"debugger", "copywriter", "researcher", ""}[i%4], true
		}
	}
	policy := "| Prompt | Specialist |\n|---|---|\n"
	for prompt, name := range want {
		policy += fmt.Sprintf("| %s | %s |\n", prompt, cmp.Or(name, "none"))
	}
	want["Don't touch it!"] = "debugger"
	open(t, map[string]string{"deputy.md": policy}, starter).expect(t, want)
}

func FuzzRoute(f *testing.F) {
	for _, seed := range []string{"use the code reviewer agent, not @agent-debugger", `@"x (agent)" ' -- don't`, "no sub", "a-b, ''x",
		"<ide_selection>a</ide_selection> fix it yourself\n~~~\n#inline {", "<a-message from=\"x\">"} {
		f.Add(seed)
	}
	d := open(f, nil, starter)
	f.Fuzz(func(t *testing.T, prompt string) {
		if got := d.Route(prompt); (got.Silence == "") == (len(got.Names()) == 0) {
			t.Fatalf("names %v, and is silent because %q", got.Names(), got.Silence)
		}
	})
}
