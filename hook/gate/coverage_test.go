package gate

import (
	"slices"
	"strings"
	"testing"

	"deputy/hook/call"
	"deputy/hook/event"
	"deputy/hook/ledger"
	"deputy/hook/table"
)

func TestOnlyAQualifiedAgentMakesTheGateHold(t *testing.T) {
	w := newWorld(t)
	w.policy.Fallback = false
	for name, want := range map[string]event.Decision{
		"api/a.py": event.Deny, "pyproject.toml": event.Deny, "go.mod": event.Deny,
		"src/a.ts": event.Pass, "package.json": event.Pass, "Makefile": event.Pass, "src/main.rs": event.Pass, "Cargo.toml": event.Pass,
	} {
		w.want(want, w.write(name))
	}
	gated, open, _ := strings.Cut(Coverage(w.call("")), "\n")
	if !strings.Contains(gated, ": Python, notebooks, Go.") || !strings.Contains(open, "TypeScript") || strings.Contains(open, "Python") {
		t.Errorf("%s\n%s", gated, open)
	}
	if banner := Banner(w.call("")).Context; !strings.Contains(banner, "Python") || strings.Contains(banner, "TypeScript") {
		t.Error(banner)
	}
}

func TestTheGateStandsDownWhereNobodyCanBeLaunched(t *testing.T) {
	for _, c := range []struct {
		args, denied, agent string
		gated               string // the endings of the files that are still denied
	}{
		{"", "", "", "py go ts"},
		{"--tools default", "", "", "py go ts"},
		{"--tools Read,Agent --allowedTools Edit", "", "", "py go ts"},
		{"--disallowedTools WebFetch --append-system-prompt Agent", "", "", "py go ts"},
		{"-p -- --disallowedTools Agent", "", "", "py go ts"},
		{"--disallowedTools WebFetch Agent", "", "", ""},
		{"--disallowed-tools=Bash,Task", "", "", ""},
		{"--tools Read,Write", "", "", ""},
		{"--tools=", "", "", ""},
		{`--settings {"permissions":{"deny":["Agent"]}}`, "", "", ""},
		{"--settings ../deny.json", "", "", ""},
		{"--agent-id mate@team", "", "", ""},
		{"", "Agent(*)", "", ""},
		{"", "Agent(general-purpose)", "", "py go"},
		{"--disallowedTools *gent", "", "", ""},
		{`--agents {"x":{"tools":["Read","Write"]}}`, "", "x", ""},
		{`--agents {"x":{"tools":["Read","Agent"]}}`, "", "x", "py go ts"},
		{"", "", "solo", ""},
		{"", "", "lead", "go"},
	} {
		w := newWorld(t)
		w.put("deny.json", `{"permissions":{"deny":["Task"]}}`)
		w.args, w.denied, w.base.AgentType = strings.Fields(c.args), strings.Fields(c.denied), c.agent
		gated := slices.DeleteFunc([]string{"py", "go", "ts"}, func(ending string) bool { return Check(w.write("src/a."+ending)).Decision == event.Pass })
		if got := strings.Join(gated, " "); got != c.gated || (Banner(w.call("")).Context == "") != (c.gated == "") {
			t.Errorf("%+v: denied %q, banner %q", c, got, Banner(w.call("")).Context)
		}
	}
}

func TestAPrebuiltHookNamesNoAgentThatIsNotInstalled(t *testing.T) {
	w := newWorld(t)
	w.policy.Fallback = false
	w.must(ledger.Open("s1").Claim(call.AbsentFile, "skill golang-pro\nagent python-pro"))
	for name, want := range map[string]event.Decision{"a.py": event.Pass, "a.go": event.Deny} {
		c := w.write(name)
		c.Set = &table.Set{Lexicon: c.Set.Lexicon, Manifest: "{}"}
		w.want(want, c)
	}
}
