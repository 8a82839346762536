package owners

import (
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"

	"deputy/hook/gate/source"
	"deputy/hook/table"
)

func agent(name, description string) Candidate {
	return Candidate{&table.Entry{Name: name, CanWrite: true}, name, description}
}

func skill(name string) Candidate {
	return Candidate{Entry: &table.Entry{Name: name, Kind: table.Skill}, Core: name}
}

func owner(kind string, candidates ...Candidate) table.Owner {
	owners := Find(candidates)
	if i := slices.IndexFunc(owners, func(o table.Owner) bool { return o.Kind == kind }); i >= 0 {
		return owners[i]
	}
	return table.Owner{}
}

func TestWhoIsMadeForGo(t *testing.T) {
	readOnly, muted := agent("go-pro", ""), agent("go-pro", "")
	readOnly.CanWrite, muted.Muted = false, true
	for _, c := range []struct {
		Candidate
		want bool
	}{
		{agent("go-dev", ""), true},
		{agent("backend", "Builds services in Go and Rust."), true},
		{agent("backend", "Go developer for services."), true},
		{agent("backend", "Knows Go, Rust, Java, Python and Ruby."), false},
		{agent("backend", "Builds services. Not for Go."), false},
		{agent("go-to-market", "Plans launches that go well."), false},
		{agent("go-reviewer", "Reviews Go."), false},
		{agent("rust-pro", "Ports Go to Rust."), false},
		{readOnly, false},
		{muted, false},
	} {
		if got := len(owner(source.Go, c.Candidate).Experts) > 0; got != c.want {
			t.Errorf("%s %q: got %v", c.Name, c.Description, got)
		}
	}
}

func TestThePlainestComeFirst(t *testing.T) {
	got := owner(source.Python,
		agent("developer", "Writes code."), agent("django-pro", "Builds sites."), agent("temporal-python-pro", ""), agent("python-pro", ""), agent("copywriter", ""),
		skill("python-packaging"), skill("python-code-style"), skill("python-testing-patterns"), skill("go-testing"))
	want := table.Owner{
		Kind: source.Python, Experts: []string{"python-pro", "temporal-python-pro", "django-pro"}, Able: []string{"developer"},
		Skills: []string{"python-packaging", "python-code-style", "python-testing-patterns"}, Skill: "python-code-style", TestSkill: "python-testing-patterns",
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
}
