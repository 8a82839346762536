package install

import (
	"context"
	"strconv"
	"strings"

	"deputy/gen"
	"deputy/gen/build"
	"deputy/sources"
)

// Description is what the installed hook says of itself in one folder.
type Description struct {
	Gate     []string // which files are gated, which are not, and why
	Problems []string // how a prebuilt hook has gone stale
	Notes    []string // what it was never made to know
	absent   []string // see [gen.Gap]
}

// Describe asks the hook, and holds a prebuilt one against what is installed in dir.
func (in *Installation) Describe(ctx context.Context, dir string) (d Description) {
	gate, manifest, err := build.Describe(ctx, in.Hook(), dir)
	if gate != "" {
		d.Gate = strings.Split(gate, "\n")
	}
	if in.Prebuilt == "" || err != nil { // doctor's test event reports a hook that does not answer
		return d
	}
	live, err := sources.Load(sources.Options{Dir: dir, Lenient: true})
	if err != nil {
		d.Notes = []string{"the prebuilt hook could not be compared with your catalog: " + err.Error()}
		return d
	}
	gap, err := gen.Mismatch(manifest, live)
	if err != nil {
		d.Problems = []string{"the prebuilt hook is stale: an earlier deputy generated its source"}
	}
	d.absent = gap.Absent
	list := func(to *[]string, lead string, names []string) {
		const shown = 5
		if more := len(names) - shown; more > 0 {
			names = append(names[:shown:shown], strconv.Itoa(more)+" more")
		}
		if len(names) > 0 {
			*to = append(*to, "the prebuilt hook "+lead+": "+strings.Join(names, ", "))
		}
	}
	list(&d.Problems, "names what is not installed here", gap.Absent)
	list(&d.Problems, "is stale, and lacks the present", gap.Stale)
	list(&d.Notes, "was not made from your own", gap.Unknown)
	return d
}
