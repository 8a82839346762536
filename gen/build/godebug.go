package build

import (
	"context"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"strings"
)

// Since Go 1.27 a program exits 2 before any of its own code runs if GODEBUG holds a setting that Go
// has removed, such as tlskyber=0, and the client reads 2 as an order to block. No flag or directive
// turns that off. The hook uses none of those settings, so it is built with the list of them empty.
const (
	godebugTable = "src/internal/godebugs/table.go"
	removedList  = "\nvar Removed = []RemovedInfo{"
	emptyList    = "\nvar Removed []RemovedInfo\nvar _ = []RemovedInfo{"
)

// tolerantRuntime returns the file for go build's -overlay flag, or "" for none.
func (t Toolchain) tolerantRuntime(ctx context.Context, scratch, module string) (string, error) {
	// The module can make the go command switch to another release, so ask from inside it.
	out, err := t.run(ctx, scratch, "env", "-C", module, "-json", "GOROOT", "GOMODCACHE")
	if err != nil {
		return "", err
	}
	var env struct{ GOROOT, GOMODCACHE string }
	if err := json.Unmarshal([]byte(out[max(0, strings.IndexByte(out, '{')):]), &env); err != nil {
		return "", fmt.Errorf("finding GOROOT: %w", err)
	}
	return writeOverlay(scratch, env.GOROOT, env.GOMODCACHE)
}

// writeOverlay leaves the toolchain's own files as they are. It returns "" for a release without
// the list, and for one in the module cache, where the go command refuses an overlay.
func writeOverlay(scratch, goroot, moduleCache string) (string, error) {
	if rel, err := filepath.Rel(moduleCache, goroot); err == nil && filepath.IsLocal(rel) {
		return "", nil
	}
	table := filepath.Join(goroot, godebugTable)
	source, _ := os.ReadFile(table) // a release that keeps it elsewhere still builds a hook
	before, after, found := strings.Cut(string(source), removedList)
	if !found {
		return "", nil
	}
	const copied, index = "godebugs.go", "overlay.json"
	overlay, err := json.Marshal(struct{ Replace map[string]string }{map[string]string{table: filepath.Join(scratch, copied)}})
	if err != nil {
		return "", err
	}
	return filepath.Join(scratch, index), writeFiles(scratch, map[string][]byte{copied: []byte(before + emptyList + after), index: overlay})
}
