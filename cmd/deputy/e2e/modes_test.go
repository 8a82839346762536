//go:build unix

package e2e

import (
	"fmt"
	"os"
	"slices"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"
)

// modes are the permission modes in which every story runs.
var modes = []string{"default", "auto"}

// inMode names a story's test STORY/MODE, so that -run picks by story first.
type inMode struct {
	*testing.T
	mode string
}

func (t inMode) Run(name string, run func(testscript.T)) {
	t.T.Run(name+"/"+t.mode, func(sub *testing.T) { run(inMode{sub, t.mode}) })
}

func (inMode) Verbose() bool { return testing.Verbose() }

// condition answers a script's [NAME].
func (t inMode) condition(name string) (bool, error) {
	switch {
	case slices.Contains(modes, name):
		return name == t.mode, nil
	case name == "marketplace":
		return os.Getenv(marketplaceVariable) != "", nil
	default:
		return false, fmt.Errorf("unknown condition %q", name)
	}
}
