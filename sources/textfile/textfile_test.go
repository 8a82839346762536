package textfile

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestRead(t *testing.T) {
	for _, c := range []struct {
		saved, want string
		err         error
	}{
		{saved: "\ufeffa\r\nb\rc", want: "a\nb\nc"},
		{saved: "\xff\xfea\x00\xe9\x00", want: "aé"},
		{saved: "\xfe\xff\x00a", want: "a"},
		{saved: "caf\xe9", want: "caf\uFFFD"},
		{saved: "\ufeffcaf\xe9", want: "caf\uFFFD"},
		{saved: "a\x00b", err: errBinary},
		{saved: strings.Repeat("x", MaxSize+1), err: errTooLarge},
	} {
		path := filepath.Join(t.TempDir(), "file")
		if err := os.WriteFile(path, []byte(c.saved), 0o600); err != nil {
			t.Fatal(err)
		}
		if got, err := Read(path); got != c.want || !errors.Is(err, c.err) {
			t.Errorf("%.20q: got %q, %v", c.saved, got, err)
		}
	}
}
