package policy

import (
	"os"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
	"pgregory.net/rapid"

	"deputy/hook/table"
	"deputy/sources/internal/scratch"
)

const prose = `---
---
# Ours
<!-- | Shape | Vehicles |
|-|-|
| hidden | x | -->
## Rubric

| REASON | **shape** | Vehicles | Tier (optional) |
|---|---|---|---|
| a \| b | Web  Motion | ` + "`a`, p:*b, then `/c`" + ` | Fast |
| | | | |

Words
-----
| Shape | Says |
|-|-|
| C++ | "it leaks"; it crashes; |

---
## Rules
Leave no ` + "`<!-- TODO -->`" + `. <!-- why? -->
| Specialist | Prompt |
|-|-|
| None | thanks |

| Team | Owner |
|-|-|
| web | Sam |
`

func TestParseBody(t *testing.T) {
	got, err := Parse("f", prose)
	if err != nil {
		t.Fatal(err)
	}
	want := &File{
		Path:       "f",
		Rows:       []Row{{"web-motion", [][]string{{"a", "p:*b"}, {"c"}}, "a | b", false, "fast", "f", 11}},
		Shapes:     []Shape{{"c++", []string{"it leaks", "it crashes"}, "", "f", 18}},
		Examples:   []Example{{"thanks", "", false, "f", 25}},
		HouseRules: "# Ours\n\n## Rules\n\nLeave no `<!-- TODO -->`.\n\n| Team | Owner |\n|-|-|\n| web | Sam |",
	}
	if diff := cmp.Diff(want, got, cmpopts.IgnoreUnexported(File{})); diff != "" {
		t.Error(diff)
	}
}

func head(yaml string) string { return "---\n" + yaml + "\n---\n" }

var faults = map[string][]string{
	head("gates: {}\ngate:\n  mod: ask\n  mode: denny") + "| Shape | Vehicles | Tier |\n|-|-|-|\n| a | b | fsat |": {
		`f:2: unknown key "gates" in the frontmatter; did you mean "gate"?`, `f:4: unknown key "mod" in gate; did you mean "mode"?`,
		`f:5: gate.mode must be one of deny, ask, warn, off, not "denny"; did you mean "deny"?`, `f:9: unknown tier "fsat"; did you mean "fast"?`,
	},
	head("gate: off"):                                      {"f:2: gate must be a mapping"},
	head("gate: {mode: ask}\nGate: {}"):                    {"f:3: the key \"Gate\" is already set on line 2"},
	head("workers: {calls: 0, warnOnly: maybe}"):           {"f:2: workers.calls must be a whole number", "f:2: workers.warnOnly must be true or false"},
	head("workers: {warnOnly: ''}"):                        {"f:2: workers.warnOnly must be true or false"},
	head("checks: [{timeout: 5}, {run: x, timeout: 1h}]"):  {`f:2: each item of checks needs the key "run"`, "f:2: checks.timeout must be"},
	head("approval: {always: send, preapproved: send}"):    {`f:2: "send" is in both`},
	head("gate:\n  mode: ask\n pass: a\nnotes: b"):         {"f:4: the frontmatter is not valid YAML"},
	head("gate: {}\nnotes: [a\nchecks: []"):                {"f:3: the frontmatter is not valid YAML"},
	head("gate: {}\nnotes: *a\nchecks: []"):                {"f:3: the frontmatter is not valid YAML"},
	head("notes: ['[a']"):                                  {"f:2: notes must be a glob"},
	head("gate: {}\nnotes: [*.md]"):                        {"f:3: the frontmatter is not valid YAML"},
	head("notes: &a x\nchecks: *a"):                        {"f:3: checks must be a mapping, not a YAML alias"},
	strings.Repeat("\n", maxLines):                         {"f: longer than the limit"},
	"a\n" + strings.Repeat("|-", 40):                       {"f:2: the table is wider than the limit"},
	"---\ngate: {}\n":                                      {"f:1: the frontmatter is never closed"},
	"gate:\n  mode: off\n":                                 {"f:1: settings stand outside"},
	"# Mine\n\n" + head("gate:\n  mode: off"):              {"f:4: settings stand outside"},
	"| Shape | Vehicle |\n|-|-|\n| a | b |":                {`f:1: unknown column "vehicle"; did you mean "Vehicles"?`},
	"| Shape | Vehicles |\n| a | b |":                      {"f:1: this header starts no table"},
	"| Shape | Vehicles |\n|-|-|\n| a | b then |":          {"f:3: a step of the row names no vehicle"},
	"| Prompt | Specialist |\n|-|-|\n| a | b | c |\n| d |": {"f:3: the row has more cells", "f:4: an example needs"},
}

func TestFaults(t *testing.T) {
	for text, want := range faults {
		_, err := Parse("f", text)
		if err == nil {
			t.Errorf("%q: no error", text)
			continue
		}
		startsAlike := cmp.Comparer(func(a, b string) bool { return strings.HasPrefix(a, b) || strings.HasPrefix(b, a) })
		if diff := cmp.Diff(want, strings.Split(err.Error(), "\n"), startsAlike); diff != "" {
			t.Errorf("%q:\n%s", text, diff)
		}
	}
}

func manual(t *testing.T) string {
	t.Helper()
	page, err := os.ReadFile("../../docs/policy.md")
	if err != nil {
		t.Fatal(err)
	}
	return strings.ReplaceAll(string(page), "\r\n", "\n")
}

func TestManualExamples(t *testing.T) {
	blocks := regexp.MustCompile("(?s)```markdown\n(.*?)```").FindAllStringSubmatch(manual(t), -1)
	if len(blocks) == 0 {
		t.Fatal("no examples")
	}
	for _, block := range blocks {
		if file, err := Parse("f", block[1]); err != nil || len(file.Rows)+len(file.Shapes)+len(file.Examples) == 0 {
			t.Errorf("%s: got %+v, %v", block[1], file, err)
		}
	}
}

func TestManualSettings(t *testing.T) {
	settings := regexp.MustCompile("(?s)```yaml\n(.*?)```").FindStringSubmatch(manual(t))[1]
	home := scratch.Home(t, "-- app/docs/go-style.md --\n-- .claude/deputy.md --\n"+head(settings))
	got := load(t, home)
	want := table.Policy{
		Talk:    table.TalkQuiet,
		Gate:    table.Gate{Fallback: true, Gated: []string{"**/*.proto"}, Pass: []string{"tools/**"}, Roots: []table.Path{"${project}/../shared-lib"}, SmallEdits: 2},
		Workers: table.Workers{Cap: table.Cap{Calls: 60, Minutes: 20}, SilentMinutes: 10},
		Tiers: []table.Tier{
			{Name: "fast", Model: "haiku", Cap: table.Cap{Calls: 20, Minutes: 5}, Agents: []string{"researcher", "*-writer"}},
			{Name: "powerful", Model: "opus"},
		},
		Conventions: []table.Convention{{File: "app/docs/go-style.md", Paths: []string{"**/*.go"}, Shapes: []string{"go"}}},
		Approval: table.Approval{
			Preapproved: []string{"publish"}, Always: []string{"charge", "deploy"}, Budget: table.Cap{Calls: 200, Minutes: 60},
			LimitConnections: true, Connections: []string{"github", "internal-*"},
		},
	}
	checks := []Check{{Run: "go test ./...", Timeout: 2 * time.Minute, Agents: []string{"go-developer"}}}
	if diff := cmp.Diff(want, got.Table) + cmp.Diff(checks, got.Checks) + cmp.Diff(Review{true, "haiku"}, got.Review); diff != "" {
		t.Error(diff)
	}
	if len(got.Mute) != 2 || got.Mute[1].Line != 4 || len(got.Notes) != 2 {
		t.Errorf("got mute %v and notes %v", got.Mute, got.Notes)
	}
}

// Blank lines and comments between rows move the rows, and change nothing else.
func TestRowsSurviveGaps(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		text, want := "| Prompt | Specialist |\n|-|-|\n", []Example(nil)
		for _, prompt := range rapid.SliceOf(rapid.StringMatching(`[a-z][a-z |#*]{0,9}[a-z]`)).Draw(t, "prompts") {
			text += rapid.SampledFrom([]string{"", "\n", " \n\n", "<!-- | x | y | -->\n", "<!--\n-->\n"}).Draw(t, "gap")
			want = append(want, Example{Prompt: prompt, Specialist: "a", Path: "f", Line: 1 + strings.Count(text, "\n")})
			text += "| " + strings.ReplaceAll(prompt, "|", `\|`) + " | a |\n"
		}
		got, err := Parse("f", text)
		if err != nil {
			t.Fatal(err)
		}
		if diff := cmp.Diff(want, got.Examples); diff != "" || got.HouseRules != "" {
			t.Fatal(diff, got.HouseRules)
		}
	})
}

// Whatever a project's file says, without trust it gains nothing that needs it.
func FuzzUntrusted(f *testing.F) {
	f.Add(prose)
	f.Add(greedy)
	for text := range faults {
		f.Add(text)
	}
	user, err := Parse("user", careful)
	if err != nil {
		f.Fatal(err)
	}
	options := Options{Root: scratch.Home(f, "")}
	f.Fuzz(func(t *testing.T, text string) {
		file, err := Parse(ProjectFile(options.Root), text)
		if err != nil {
			return
		}
		p := &Policy{}
		(&layer{Policy: p}).apply(user)
		(&layer{Policy: p, Options: options, project: "project"}).apply(file)
		approval := p.Table.Approval
		if len(p.Checks)+len(approval.Preapproved) > 0 || p.Review != (Review{}) || approval.Budget.Calls > 50 || len(approval.Connections) != 1 {
			t.Errorf("got %+v", p)
		}
		for _, tier := range p.Table.Tiers {
			if len(tier.Agents) > 0 || (tier.Name == "fast") != (tier.Model != "") || tier.Name == "fast" && tier.Model != "haiku" {
				t.Errorf("got %+v", tier)
			}
		}
	})
}
