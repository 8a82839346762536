package languages

import (
	"strings"
	"testing"

	"deputy/sources/internal/scratch"
)

func TestDetect(t *testing.T) {
	for files, want := range map[string]string{
		"-- README.md --\n-- tool.py --": "",
		"-- go.mod --\n-- web/package.json --\n{\"react\": \"1\", \"typescript\": \"5\"}": "go typescript react",
		"-- package.json --\n-- node_modules/Gemfile --\n-- a/b/Cargo.toml --":            "javascript",
		"-- a/A.csproj --\n-- b/B.csproj --\n-- c/requirements.txt --\nDjango==5":         "c# python django",
	} {
		if got := Detect(scratch.Home(t, files)); strings.Join(got, " ") != want {
			t.Errorf("%q: got %q, want %q", files, got, want)
		}
	}
}
