package install

import (
	"errors"
	"slices"
	"syscall"
	"testing"

	"deputy/cmd/deputy/install/tables"
)

func TestOneFaultGivesOneNotice(t *testing.T) {
	full := syscall.ENOSPC.Error()
	for first, second := range map[string]string{
		"write src/a.go: " + full:                          "go build failed: link: " + full,
		"open build/deputy-build-123456/src: not allowed":  "open build/deputy-build-98765/src: not allowed",
		"rename bin/.deputy-partial-4711 deputy-hook: bad": "rename bin/.deputy-partial-1234 deputy-hook: bad",
	} {
		a, b := noticesOf(new(tables.State), errors.New(first)), noticesOf(new(tables.State), errors.New(second))
		if len(a) != 1 || !slices.Equal(a, b) {
			t.Errorf("%v and %v differ", a, b)
		}
	}
}
