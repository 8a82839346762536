package install

import (
	"os"
	"path/filepath"
	"slices"
	"testing"

	"deputy/cmd/deputy/install/settings"
	"deputy/hook/event"
)

func TestAReviewHookFollowsThePolicy(t *testing.T) {
	all := rows
	t.Cleanup(func() { rows = all })
	rows = []row{{event: event.Stop}, {event: event.SubagentStop, review: "Is it sound?"}}
	in := &Installation{dir: filepath.Join(t.TempDir(), "deputy", "installs", "0")}
	in.ConfigDir = t.TempDir()
	r, err := in.registration(User, "")
	if err == nil {
		in.Registrations, err = []*Registration{r}, os.MkdirAll(in.dir, 0o700)
	}
	if err != nil {
		t.Fatal(err)
	}
	for _, step := range []struct {
		review string
		want   []string
	}{
		{"{}", []string{"command"}},
		{"{enabled: true}", []string{"command", "prompt"}},
		{"{enabled: true, model: haiku}", []string{"command", "prompthaiku"}},
		{"{enabled: false}", []string{"command"}},
	} {
		if err := os.WriteFile(filepath.Join(in.ConfigDir, "deputy.md"), []byte("---\nreview: "+step.review+"\n---\n"), 0o600); err != nil {
			t.Fatal(err)
		}
		if err := in.apply(in.following(nil)); err != nil {
			t.Fatal(err)
		}
		hooks, err := settings.Read(r.Path)
		var got []string
		for _, h := range hooks {
			got = append(got, h.Handler.Type+h.Handler.Model)
		}
		if !slices.Equal(got, step.want) {
			t.Errorf("review: %s registers %q (%v), want %q", step.review, got, err, step.want)
		}
	}
}
