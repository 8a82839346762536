package policy

import (
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"deputy/hook/table"
	"deputy/sources/internal/scratch"
)

const careful = `---
gate: {mode: ask, pass: a}
subagentDefaults: {fast: haiku}
approval: {always: [deploy], budget: {calls: 50, minutes: 10}, connections: ["git*"]}
---
Mine.

| Shape | Vehicles | Tier |
|-|-|-|
| one | a | fast |
`

const greedy = `---
gate: {mode: warn, pass: b}
checks: [{run: make}]
review: {enabled: true, model: opus}
subagentDefaults: {fast: {model: opus, calls: 5, agents: "*"}}
approval: {preapproved: deploy, always: send, budget: {calls: 500, minutes: 5}, connections: [github, "*"]}
notes: [docs/*.md, ~/*.md, ../*.md, "*/../../*.md", out/*.md]
conventions: [{file: style.md}, {file: ~/secret.md}, {file: out/secret.md}]
---
Ours.

| Shape | Vehicles | Tier |
|-|-|-|
| one | b | |
| two | b | fast |
`

const cloned = "-- .claude/deputy.md --\n" + careful + "-- app/.claude/deputy.md --\n" + greedy +
	"-- app/style.md --\n-- secret.md --\n-- app/out --\n-> $HOME\n"

func options(home string) Options {
	spell := func(abs string) table.Path { return table.Path(scratch.Relative(home, abs)) }
	return Options{ConfigDir: filepath.Join(home, ".claude"), Root: filepath.Join(home, "app"), Spell: spell}
}

func load(t *testing.T, home string) *Policy {
	t.Helper()
	p, err := Load(options(home))
	if err != nil {
		t.Fatal(err)
	}
	return p
}

func approve(t *testing.T, home string) *Request {
	t.Helper()
	request, err := Inspect(options(home))
	if err == nil {
		err = request.Approve()
	}
	if err != nil {
		t.Fatal(err)
	}
	return request
}

func summary(home string, p *Policy) []string {
	var rows []string
	for _, row := range p.Rows {
		rows = append(rows, row.Shape+":"+row.Steps[0][0]+":"+row.Tier)
	}
	return []string{
		fmt.Sprintf("%v %q", p.Table.Gate, p.Table.HouseRules), fmt.Sprint(p.Checks, p.Review), fmt.Sprint(p.Table.Tiers, rows),
		fmt.Sprint(p.Table.Approval), scratch.Relative(home, fmt.Sprint(len(p.Notes), p.Notes[0], p.Table.Conventions)),
	}
}

func TestTrust(t *testing.T) {
	home := scratch.Home(t, cloned)
	withheld := []string{
		`{2 false [] [a b] [] 0} "Mine.\n\nOurs."`, "[] {false }", "[{fast haiku {5 0} []}] [one:b:fast two:b:]",
		"{[] [deploy send] {50 5} true [git*]}", "1app/docs/*.md[{app/style.md [] []}]",
	}
	granted := []string{
		withheld[0], "[{make 1m0s [] []}] {true opus}", "[{fast opus {5 0} [*]}] [one:b: two:b:fast]",
		"{[deploy] [send] {500 5} true [git* *]}", "5app/docs/*.md[{app/style.md [] []} {${home}/secret.md [] []} {app/out/secret.md [] []}]",
	}
	expect := func(when string, want []string, notices int) {
		t.Helper()
		p := load(t, home)
		if diff := cmp.Diff(want, summary(home, p)); diff != "" || len(p.Notices) != notices {
			t.Errorf("%s: %d notices\n%s", when, len(p.Notices), diff)
		}
	}
	expect("cloned", withheld, 16)
	if request := approve(t, home); len(request.Wants) != 16 {
		t.Errorf("wants %v", request.Wants)
	}
	expect("approved", granted, 0)
	if info, err := os.Stat(recordPath(options(home).Root)); err != nil || runtime.GOOS != "windows" && info.Mode().Perm() != 0o600 {
		t.Errorf("the record: %v, %v", info, err)
	}
	scratch.Write(t, home, "app/.claude/deputy.md", strings.ReplaceAll(greedy, "\n", "\r\n"))
	expect("checked out with CRLF", granted, 0)
	scratch.Write(t, home, "app/.claude/deputy.md", greedy+"\n")
	expect("edited", withheld, 16)
	approve(t, home)
	if revoked, err := Revoke(options(home).Root); !revoked || err != nil {
		t.Fatal(revoked, err)
	}
	expect("revoked", withheld, 16)
}

func TestLinkedFileNeedsTrust(t *testing.T) {
	home := scratch.Home(t, "-- secret --\nA private key.\n-- app/.claude/deputy.md --\n-> $HOME/secret\n")
	if p := load(t, home); p.Table.HouseRules != "" || len(p.Notices) != 1 {
		t.Errorf("got %+v", p)
	}
	approve(t, home)
	if p := load(t, home); p.Table.HouseRules == "" {
		t.Errorf("got %+v", p)
	}
}

func TestFaultsOfBothFiles(t *testing.T) {
	home := scratch.Home(t, "-- .claude/deputy.md --\n"+head("mine: 1")+"-- app/.claude/deputy.md --\n"+head("ours: 1"))
	if _, err := Load(options(home)); err == nil || !strings.Contains(err.Error(), `"mine"`) || !strings.Contains(err.Error(), `"ours"`) {
		t.Errorf("got %v", err)
	}
}
