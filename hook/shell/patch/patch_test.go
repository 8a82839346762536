package patch

import (
	"strings"
	"testing"
)

func TestFiles(t *testing.T) {
	for _, c := range []struct {
		text  string
		strip int
		want  string
	}{
		{"--- a/x\r\n+++ b/x\r\n", Guess, "x"},
		{"--- old/d/x\t2026-01-01\n+++ new/d/x\t2026-01-02\n", 1, "d/x"},
		{"--- a/gone\n+++ /dev/null\n", 1, "gone"},
		{"--- /dev/null\n+++ \"b/caf\\303\\251\"\n", 1, "café"},
		{"diff --git a/x b/y\nrename from x\nrename to y\n", 1, "x y"},
		{"*** x.orig\n--- x\n***************\n*** 1,2 ****\n--- 1,2 ----\n", 0, "x"},
		{"--- x\n+++ x\n@@ -1,1 +1,1 @@\n--- removed\n+++ added\n--- y\n+++ y\n", 0, "x y"},
		{"*** Begin Patch\n*** Add File: x\n+a\n*** End Patch\n", 0, "x"},
	} {
		if got := strings.Join(Files(c.text, c.strip), " "); got != c.want {
			t.Errorf("%q: got %q, want %q", c.text, got, c.want)
		}
	}
}
