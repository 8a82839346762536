// Package build turns generated source into a hook binary, with the Go toolchain and the runtime
// that deputy carries inside it.
package build

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"runtime"

	"deputy"
)

// Hook builds the generated files, named by slash paths below generated/, and puts the binary at
// out once it has answered a test event. On any failure out stays as it was.
//
// The work is done in an owner-only folder made inside scratch ("" for the temp folder). With
// -trimpath that folder's name is no part of Go's cache keys, so only changed packages are compiled.
func (t Toolchain) Hook(ctx context.Context, generated map[string][]byte, scratch, out string) (err error) {
	dir, err := privateDir(scratch)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, os.RemoveAll(dir)) }()

	module, binary := filepath.Join(dir, "src"), filepath.Join(dir, Executable("deputy-hook"))
	if err := writeModule(module, generated); err != nil {
		return err
	}
	if err := t.leanShell(ctx, dir, module); err != nil {
		return err
	}
	overlay, err := t.tolerantRuntime(ctx, dir, module)
	if err != nil {
		return err
	}
	// -s -w leaves out the debugger's tables, which take longer to link than the program.
	if _, err := t.run(ctx, dir, "build", "-C", module, "-overlay="+overlay, "-trimpath", "-ldflags=-s -w", "-o", binary, "./cmd/deputy-hook"); err != nil {
		return err
	}
	if err := Smoke(ctx, binary); err != nil {
		return err
	}
	return Place(binary, out)
}

// Executable returns the file name of a program on this system.
func Executable(name string) string {
	if runtime.GOOS == "windows" {
		return name + ".exe"
	}
	return name
}

func privateDir(parent string) (string, error) {
	if parent != "" {
		if err := os.MkdirAll(parent, 0o700); err != nil {
			return "", err
		}
	}
	dir, err := os.MkdirTemp(parent, "deputy-build-")
	if err != nil {
		return "", err
	}
	return filepath.Abs(dir)
}

func writeModule(dir string, generated map[string][]byte) error {
	runtimeFiles, err := deputy.Runtime()
	if err != nil {
		return err
	}
	if err := writeFiles(dir, runtimeFiles); err != nil {
		return err
	}
	return writeFiles(filepath.Join(dir, "generated"), generated)
}

func writeFiles(dir string, files map[string][]byte) error {
	for name, data := range files {
		local, err := filepath.Localize(name)
		if err != nil {
			return fmt.Errorf("source file %q: %w", name, err)
		}
		path := filepath.Join(dir, local)
		if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
			return err
		}
		if err := os.WriteFile(path, data, 0o600); err != nil {
			return err
		}
	}
	return nil
}
