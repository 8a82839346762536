package deputy

import (
	"strings"
	"testing"
)

func TestRuntimeHoldsNoTests(t *testing.T) {
	files, err := Runtime()
	if err != nil {
		t.Fatal(err)
	}
	for _, name := range []string{"go.mod", "go.sum", "cmd/deputy-hook/main.go", "hook/event/event.go"} {
		if len(files[name]) == 0 {
			t.Errorf("%s is missing", name)
		}
	}
	for name := range files {
		if strings.HasSuffix(name, "_test.go") || strings.Contains(name, "/testdata/") {
			t.Errorf("%s is no part of a hook", name)
		}
	}
}
