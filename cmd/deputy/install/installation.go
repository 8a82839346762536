// Package install puts a hook in a stable place, registers it with the client and keeps it current.
//
// Each configuration folder of the client has an installation of its own, in host.DataDir:
//
//	installs/ID/bin/          the hook, and a copy of deputy for the slow jobs
//	installs/ID/record.json   what was registered where, and with which deputy and which Go
//	installs/ID/tables        the compiled tables, and stamps of their sources
//	installs/ID/projects/     a mark for each project, touched whenever it is used
//	installs/ID/notices/      what the person is to be told
//	installs/ID/build/        exists during a rebuild
//	run/                      the links through which the settings find bin/; see [host.Links]
//	backups/                  settings files as they were before each change
package install

import (
	"bytes"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/gofrs/flock"
	"github.com/natefinch/atomic"

	"deputy/cmd/deputy/install/stamp"
	"deputy/gen/build"
	"deputy/hook/host"
	"deputy/sources/textfile"
)

// ErrNotInstalled reports that there is no installation for the configuration folder.
var ErrNotInstalled = errors.New("not installed for this configuration folder; run `deputy install`")

// Installation is the hook of one configuration folder, which may not have been installed yet.
type Installation struct {
	Record
	dir   string
	self  program // the running deputy
	named string  // the configuration folder as the environment names it
}

// Record is what an installation remembers.
type Record struct {
	ConfigDir     string          `json:"configDir"`
	Names         []string        `json:"names,omitempty"`    // its other spellings too, each of which has links
	DataHome      string          `json:"dataHome"`           // XDG_DATA_HOME, or its default
	Origin        program         `json:"origin"`             // the deputy that was copied; upgrades appear there
	Prebuilt      string          `json:"prebuilt,omitempty"` // the file given as --hook
	Toolchain     build.Toolchain `json:"toolchain"`
	Registrations []*Registration `json:"registrations"`
}

// Open returns the installation that the environment names.
func Open() (*Installation, error) {
	if host.ConfigDir() == "" || host.DataDir() == "" {
		return nil, errors.New("cannot find the home folder: set HOME, or CLAUDE_CONFIG_DIR and XDG_DATA_HOME")
	}
	configDir, err := filepath.Abs(host.ConfigDir())
	if err != nil {
		return nil, err
	}
	self, err := running()
	if err != nil {
		return nil, err
	}
	in := &Installation{dir: filepath.Join(host.DataDir(), "installs", nameFor(textfile.Real(configDir))), self: self, named: configDir}
	in.ConfigDir, in.DataHome = configDir, filepath.Dir(host.DataDir())
	return in, nil
}

// nameFor gives a path a short name that is safe as a file name.
func nameFor(path string) string { return fmt.Sprintf("%.6x", sha256.Sum256([]byte(path))) }

const (
	hookName   = "deputy-hook"
	deputyName = "deputy"
)

func (in *Installation) path(name string) string { return filepath.Join(in.dir, name) }

func (in *Installation) program(name string) string {
	return filepath.Join(in.path("bin"), build.Executable(name))
}

// Hook is the path of the installed hook.
func (in *Installation) Hook() string { return in.program(hookName) }

// Deputy is the path of the copy of deputy that the client calls.
func (in *Installation) Deputy() string { return in.program(deputyName) }

// Backups is the folder of saved settings files. It outlives the installation.
func (in *Installation) Backups() string { return filepath.Join(in.dir, "..", "..", "backups") }

// Load reads the record, and returns [ErrNotInstalled] if there is none.
func (in *Installation) Load() error {
	data, err := os.ReadFile(in.path("record.json"))
	if errors.Is(err, fs.ErrNotExist) {
		return ErrNotInstalled
	}
	var record Record
	if err == nil {
		err = json.Unmarshal(data, &record)
	}
	if err != nil {
		return fmt.Errorf("%s is damaged (%w); run `deputy install`", in.path("record.json"), err)
	}
	in.Record = record
	return nil
}

// save writes the record, unless the file already says the same.
func (in *Installation) save() error {
	data, err := json.MarshalIndent(in.Record, "", "  ")
	if old, _ := os.ReadFile(in.path("record.json")); err != nil || bytes.Equal(old, data) {
		return err
	}
	return atomic.WriteFile(in.path("record.json"), bytes.NewReader(data))
}

// locked runs work while no other deputy changes the installation. The system frees the lock of
// a process that is killed.
func (in *Installation) locked(work func() error) error {
	lock := flock.New(in.path("lock"))
	if err := lock.Lock(); err != nil {
		return fmt.Errorf("locking the installation: %w", err)
	}
	return errors.Join(work(), lock.Close())
}

func exists(path string) bool { return stamp.Of(path) != stamp.Stamp{} }
