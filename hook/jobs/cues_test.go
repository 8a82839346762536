package jobs

import (
	"strings"
	"testing"
)

func TestEveryIdiomIsFound(t *testing.T) {
	for _, want := range idioms {
		if c, size := idiom(strings.ToUpper(want.text) + ", x"); c != want.cue || size != len(want.text) {
			t.Errorf("%q is out of order: found %d bytes of it", want.text, size)
		}
	}
}
