package stamp

import (
	"os"
	"path/filepath"
	"testing"
	"time"
)

func TestAChangeAfterTheStartIsNeverSettled(t *testing.T) {
	paths := []string{filepath.Join(t.TempDir(), "file")}
	missing, settled := NewSheet().Sum(paths)
	if !settled {
		t.Error("a missing file is not settled")
	}
	during := NewSheet()
	if err := os.WriteFile(paths[0], []byte("text"), 0o600); err != nil {
		t.Fatal(err)
	}
	written, settled := during.Sum(paths)
	if settled || written == missing {
		t.Errorf("a file written during a reading: settled %t, same sum %t", settled, written == missing)
	}
	later := NewSheet()
	later.start = later.start.Add(time.Minute)
	if sum, settled := later.Sum(paths); !settled || sum != written {
		t.Errorf("a minute later: settled %t, same sum %t", settled, sum == written)
	}
}

func TestAChangeJustBeforeTheStartSettles(t *testing.T) {
	paths := []string{filepath.Join(t.TempDir(), "file")}
	if err := os.WriteFile(paths[0], nil, 0o600); err != nil {
		t.Fatal(err)
	}
	sheet := NewSheet()
	sheet.Sum(paths)
	sheet.Settle()
	if _, settled := sheet.Sum(paths); !settled {
		t.Error("not settled")
	}
}
