package deputy_test

import (
	"os/exec"
	"slices"
	"strings"
	"testing"
)

// imports maps each package of this module to what its code, and then its tests, import.
func imports(t *testing.T, template string) map[string][]string {
	t.Helper()
	out, err := exec.Command("go", "list", "-e", "-f", "{{.ImportPath}} "+template, "./...").Output()
	if err != nil {
		t.Fatal(err)
	}
	all := map[string][]string{}
	for line := range strings.Lines(string(out)) {
		words := strings.Fields(line)
		all[words[0]] = words[1:]
	}
	if len(all["deputy/hook"]) == 0 {
		t.Fatalf("go list said nothing of the runtime:\n%s", out)
	}
	return all
}

func TestDataFlowsOneWay(t *testing.T) {
	may := map[string][]string{
		"hook":      {"hook"},
		"sources":   {"hook", "sources"},
		"compiler":  {"hook", "sources", "compiler"},
		"gen":       {"hook", "sources", "compiler", "gen"},
		"generated": {"hook", "generated"},
	}
	for pkg, imported := range imports(t, `{{join .Imports " "}}`) {
		for _, dep := range imported {
			if allowed := may[layer(pkg)]; allowed != nil && layer(dep) != "" && !slices.Contains(allowed, layer(dep)) {
				t.Errorf("%s imports %s", pkg, dep)
			}
		}
	}
}

func TestOnlyTheHookImportsGeneratedSource(t *testing.T) {
	for pkg, imported := range imports(t, `{{join .Imports " "}} {{join .TestImports " "}} {{join .XTestImports " "}}`) {
		for _, dep := range imported {
			if layer(dep) == "generated" && layer(pkg) != "generated" && pkg != "deputy/cmd/deputy-hook" {
				t.Errorf("%s imports %s", pkg, dep)
			}
		}
	}
}

// These packages do work at start-up, which every hook call would pay for. The shell parser
// brings in regexp; a script checks that deputy builds hooks without it.
func TestTheHookLinksNothingHeavy(t *testing.T) {
	linked := imports(t, `{{join .Deps " "}}`)["deputy/hook"]
	for _, heavy := range []string{"net", "os/exec", "os/user", "log", "crypto"} {
		if slices.Contains(linked, heavy) {
			t.Errorf("the hook links %s", heavy)
		}
	}
}

// layer returns the top-level folder of a package of this module, and "" for any other.
func layer(pkg string) string {
	rest, ok := strings.CutPrefix(pkg, "deputy/")
	if !ok {
		return ""
	}
	folder, _, _ := strings.Cut(rest, "/")
	return folder
}
