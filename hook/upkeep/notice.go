package upkeep

import (
	"cmp"
	"hash/fnv"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
)

// Notice is something that a rebuild has to tell the person. Each is a file in one folder, named
// by its kind and a hash of its content, with the root on its first line and the text after it.
// Telling one renames it, so of several sessions only one does.
type Notice struct {
	Root    string // the project that it concerns; "" for all
	Text    string
	Failure bool // tables are out of date because of it
	path    string
}

const (
	failurePrefix = "failure-"
	toldSuffix    = ".told"
)

// DiskFull is the text of a failure whose file is empty: a full disk takes the name but no content.
const DiskFull = "the disk is full, so the hook was not rebuilt and the last good one stays; free some space"

// Notices returns those that stand in dir, told or not, failures first.
func Notices(dir string) []Notice {
	if dir == "" {
		return nil
	}
	var notices []Notice
	files, _ := os.ReadDir(dir) // no folder, no notices
	for _, file := range files {
		n := Notice{Failure: strings.HasPrefix(file.Name(), failurePrefix), path: filepath.Join(dir, file.Name())}
		if content, err := os.ReadFile(n.path); err == nil && (len(content) > 0 || n.Failure) {
			n.Root, n.Text, _ = strings.Cut(string(content), "\n")
			n.Text = cmp.Or(n.Text, DiskFull)
			notices = append(notices, n)
		}
	}
	return notices
}

func (n Notice) claim() bool {
	return !strings.HasSuffix(n.path, toldSuffix) && os.Rename(n.path, n.path+toldSuffix) == nil
}

// Post makes notices the ones that stand in dir. One that was told stays told for as long as it
// stands. Posting is the last resort for an error, so it returns none of its own.
func Post(dir string, notices []Notice) {
	var names []string
	for _, n := range notices {
		names = append(names, n.fileName())
		n.write(filepath.Join(dir, n.fileName()))
	}
	files, _ := os.ReadDir(dir)
	for _, file := range files {
		if !slices.Contains(names, strings.TrimSuffix(file.Name(), toldSuffix)) {
			_ = os.Remove(filepath.Join(dir, file.Name()))
		}
	}
}

func (n Notice) content() []byte { return []byte(n.Root + "\n" + n.Text) }

func (n Notice) fileName() string {
	hash := fnv.New64a()
	_, _ = hash.Write(n.content())
	if n.Failure {
		return failurePrefix + strconv.FormatUint(hash.Sum64(), 16)
	}
	return "note-" + strconv.FormatUint(hash.Sum64(), 16)
}

// write fills the file beside its folder and then moves it in, so that the hook never reads half.
func (n Notice) write(path string) {
	for _, name := range []string{path, path + toldSuffix} {
		if _, err := os.Lstat(name); err == nil {
			return
		}
	}
	dir := filepath.Dir(path)
	_ = os.Mkdir(dir, 0o700)
	_ = os.WriteFile(dir+".new", n.content(), 0o600)
	_ = os.Rename(dir+".new", path)
}
