package disk

import (
	"errors"
	"io/fs"
	"os"
	"path"
	"runtime"
	"strings"

	"deputy/hook/shell/partial"
)

const (
	maxPath  = 4096
	maxLinks = 40
)

// Real follows the symbolic links in an absolute path as far as it exists, and cleans the rest.
// It returns "" for a path that cannot be opened: a loop, or one longer than any system takes.
func Real(name string) string { return (&Resolver{}).Real(name) }

// Entry is like [Real], but does not follow a link at the very end, as rm and mv do not.
func Entry(name string) string { return (&Resolver{}).Entry(name) }

// Resolver follows symbolic links, also those that a command has yet to make.
type Resolver struct {
	Settled string            // a real folder, which need not be asked about again
	made    map[string]string // the links that the command makes
}

func (r *Resolver) link(name, target string) {
	if r.made == nil {
		r.made = map[string]string{}
	}
	r.made[name] = target
}

// readlink returns where a link leads, or "", and whether there is anything at the path.
func (r *Resolver) readlink(name string, parentExists bool) (target string, exists bool) {
	if target, ok := r.made[name]; ok {
		return target, true
	}
	if !parentExists {
		return "", false
	}
	target, err := os.Readlink(name)
	return target, !errors.Is(err, fs.ErrNotExist)
}

// Real is like the function [Real].
func (r *Resolver) Real(name string) string {
	if len(name) > maxPath {
		return ""
	}
	done, rest := volume(name)
	if below, ok := strings.CutPrefix(name, r.Settled); ok && r.Settled != "" && strings.HasPrefix(below, "/") {
		done, rest = r.Settled, below
	}
	exists := true
	for links := 0; rest != ""; {
		var step string
		step, rest, _ = strings.Cut(rest, "/")
		if step == "" || step == "." {
			continue
		}
		if step == ".." {
			done, exists = done[:max(0, strings.LastIndexByte(done, '/'))], true
			continue
		}
		next, target := done+"/"+step, ""
		if target, exists = r.readlink(next, exists); target == "" {
			done = next
			continue
		}
		if links++; links > maxLinks {
			return ""
		}
		if rest = Slashed(target, done+"/") + "/" + rest; partial.Rooted(rest) {
			done, rest = volume(rest)
		}
	}
	if !strings.Contains(done, "/") {
		return done + "/"
	}
	return done
}

// Entry is like the function [Entry].
func (r *Resolver) Entry(name string) string {
	dir, base := path.Split(name)
	if base == "" || base == "." || base == ".." {
		return r.Real(name)
	}
	if dir = r.Real(dir); dir == "" {
		return ""
	}
	return strings.TrimSuffix(dir, "/") + "/" + base
}

func volume(name string) (volume, rest string) {
	switch {
	case partial.HasDrive(name):
		return name[:2], name[2:]
	case runtime.GOOS == "windows" && strings.HasPrefix(name, "//"):
		return "/", name[2:]
	}
	return "", name
}
