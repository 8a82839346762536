package topic

import (
	"encoding/json"
	"os"
	"slices"
	"strings"
	"testing"

	"deputy/hook/brief"
)

type launch struct{ Description, Prompt string }

func (l launch) topic() string { return Of(l.Description, brief.Read(l.Prompt).Task) }

type pair struct {
	A, B launch
	Same bool
}

func pairs(t testing.TB, names ...string) []pair {
	var all []pair
	for _, name := range names {
		data, err := os.ReadFile("testdata/" + name)
		if err != nil {
			t.Fatal(err)
		}
		for line := range strings.Lines(string(data)) {
			var p pair
			if f := strings.Split(line, " | "); len(f) == 5 {
				p = pair{launch{f[1], f[2]}, launch{f[3], f[4]}, f[0] == "same"}
			} else if line[0] == '#' {
				continue
			} else if err := json.Unmarshal([]byte(line), &p); err != nil {
				t.Fatal(err)
			}
			all = append(all, p)
		}
	}
	return all
}

func TestPairs(t *testing.T) {
	for _, p := range pairs(t, "pairs.txt", "relaunch.jsonl") {
		if got := Same(p.A.topic(), p.B.topic()); got != p.Same {
			t.Errorf("got %v for\n%q\n%q", got, p.A, p.B)
		}
	}
}

// Some of these model-labelled pairs turn on knowing what words mean, so a few misses are allowed.
func TestWordings(t *testing.T) {
	all := pairs(t, "wordings.jsonl")
	wrong := slices.DeleteFunc(slices.Clone(all), func(p pair) bool { return Same(p.A.topic(), p.B.topic()) == p.Same })
	if len(wrong) > len(all)*4/100 {
		t.Errorf("%d of %d pairs are wrong: %+v", len(wrong), len(all), wrong)
	}
}

func TestFingerprintIsSmallAndHoldsNoText(t *testing.T) {
	got := launch{"Rotate hunter2", strings.Repeat("Rotate the password hunter2 in deploy/secrets.yaml for Acme. ", 2000)}.topic()
	if len(got) > 1024 || strings.Contains(got, "hunter2") {
		t.Errorf("got %d bytes: %s", len(got), got)
	}
}

func FuzzSame(f *testing.F) {
	f.Add("Review auth", "Review src/auth.ts for bugs.")
	f.Fuzz(func(t *testing.T, description, prompt string) {
		Same(description, prompt) // a damaged ledger
		got := launch{description, prompt}.topic()
		if Same(got, "") || len(got)%featureSize != 0 {
			t.Errorf("bad fingerprint %q", got)
		}
	})
}
