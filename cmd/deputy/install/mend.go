package install

import (
	"slices"
	"strings"
	"time"

	"deputy/cmd/deputy/install/settings"
	"deputy/hook/upkeep"
	"deputy/sources/diag"
)

// oldLink is the link, in the configuration folder, of the committed entries of release 0.1.0.
const oldLink = "deputy-bin"

// runsItsInput recognises those entries. They are /bin/sh with "args", so a client that drops the
// arguments runs the event, and with it the prompt, as a script.
func runsItsInput(h settings.Handler) bool {
	return len(h.Args) > 2 && strings.Contains(h.Args[1], "/"+oldLink+"/$0")
}

func harmful(hooks []settings.Hook) bool {
	return slices.ContainsFunc(hooks, func(h settings.Hook) bool { return runsItsInput(h.Handler) })
}

// Harm words what is wrong with a file that has such entries.
func Harm(path string) string {
	return path + " has entries of deputy 0.1.0, through which some clients run a prompt as a shell script"
}

// mendedFor is how long the person is reminded to commit a mended file.
const mendedFor = 7 * 24 * time.Hour

// mendNotices tells of the committed files that were mended, and of those in known projects that
// somebody else added, which a sync does not edit.
func (in *Installation) mendNotices() (notices []upkeep.Notice) {
	for _, r := range in.Registrations {
		if time.Since(r.Mended) < mendedFor {
			notices = append(notices, upkeep.Notice{Text: "unsafe entries in " + diag.Printable(r.Path) + " were replaced; commit that file, so that your team is safe too"})
		}
	}
	for _, dir := range in.projects() {
		path := projectSettings(dir, Project)
		if hooks, _ := settings.Read(path); harmful(hooks) { // the client runs nothing from a file that does not parse
			notices = append(notices, upkeep.Notice{Root: dir, Text: diag.Printable(Harm(path)) + "; run `deputy install --scope project` there, and commit the file"})
		}
	}
	return notices
}
