// Package doctor checks whether an installation works, and gives the fix for each problem.
package doctor

import (
	"context"
	"fmt"
	"os"
	"strings"

	"deputy/cmd/deputy/install"
	"deputy/gen/build"
	"deputy/hook/host"
	"deputy/sources"
)

// Status is how a check came out.
type Status string

// The statuses. Only a Problem means that the installation does not work.
const (
	OK      Status = "ok"
	Note    Status = "note"
	Problem Status = "problem"
)

// Finding is the result of one check.
type Finding struct {
	Check  string `json:"check"`
	Status Status `json:"status"`
	Detail string `json:"detail"`
	Fix    string `json:"fix,omitempty"`
}

const (
	runInstall = "run `deputy install`"
	runSync    = "run `deputy sync`"
)

// Examine checks the installation as a client started in dir would meet it.
func Examine(ctx context.Context, in *install.Installation, dir string) []Finding {
	if err := in.Load(); err != nil {
		detail, _ := strings.CutSuffix(err.Error(), "; "+runInstall)
		return append(harm(in.Survey(dir)), Finding{"registration", Problem, detail, runInstall}, toolchain(ctx, in))
	}
	findings := registration(in, dir)
	about := in.Describe(ctx, dir)
	for _, text := range about.Problems {
		findings = append(findings, Finding{"freshness", Problem, text, "build it again and run `deputy install --hook FILE`, or " + runInstall})
	}
	for _, text := range about.Notes {
		findings = append(findings, Finding{"freshness", Note, text, ""})
	}
	if fresh := freshness(in, dir); len(about.Problems) == 0 || fresh.Status != OK {
		findings = append(findings, fresh)
	}
	findings = append(append(findings, toolchain(ctx, in)), lastSync(in, dir)...)
	for _, line := range about.Gate {
		findings = append(findings, Finding{"gate", OK, line, ""})
	}
	return append(findings, answer(ctx, in, dir))
}

func freshness(in *install.Installation, dir string) Finding {
	const check = "freshness"
	_, missing := os.Stat(in.Prebuilt)
	switch {
	case in.Prebuilt != "" && missing == nil && !install.SameContent(in.Prebuilt, in.Hook()):
		return Finding{check, Problem, in.Prebuilt + " has changed since it was installed", "run `deputy install --hook` with it again"}
	case in.Prebuilt != "":
		return Finding{check, OK, "prebuilt from " + in.Prebuilt + ", and never rebuilt", ""}
	case in.Outdated():
		return Finding{check, Problem, "the hook was built by another version of deputy", runSync}
	case !in.Current():
		return Finding{check, Problem, "the hook is stale: it or its sources have changed", runSync}
	case !in.Knows(dir):
		return Finding{check, Note, "this folder is not compiled in yet", "start Claude Code here, or " + runSync}
	}
	return Finding{check, OK, "the hook is up to date", ""}
}

func toolchain(ctx context.Context, in *install.Installation) Finding {
	const check, fix = "toolchain", "install Go " + build.MinimumGo + " or later from https://go.dev/dl/, or name its go command in DEPUTY_GO"
	if in.Prebuilt != "" {
		return Finding{check, OK, "a prebuilt hook needs no Go", ""}
	}
	found, err := build.Find(in.Toolchain)
	if err != nil {
		return Finding{check, Problem, "no Go was found, so the hook cannot be built", fix}
	}
	release, err := found.Version(ctx)
	switch {
	case err != nil:
		return Finding{check, Problem, err.Error(), fix}
	case build.TooOld(release):
		return Finding{check, Note, release + " at " + found.Go + " builds the hook only if it may download a later one", fix}
	}
	return Finding{check, OK, release + " at " + found.Go, ""}
}

func lastSync(in *install.Installation, dir string) []Finding {
	const check = "last sync"
	var findings []Finding
	for _, n := range in.Notices() {
		switch here := n.Root == "" || host.Within(dir, n.Root); {
		case n.Failure && here:
			findings = append(findings, Finding{check, Problem, n.Text, "correct that, then " + runSync})
		case n.Failure || here:
			findings = append(findings, Finding{check, Note, n.Text, ""})
		}
	}
	if findings == nil {
		return []Finding{{check, OK, "no failure", ""}}
	}
	return findings
}

// answer fires a prompt through the installed hook, in the words of one of the user's specialists.
func answer(ctx context.Context, in *install.Installation, dir string) Finding {
	const check = "test event"
	prompt := "review this change"
	if live, err := sources.Load(sources.Options{Dir: dir}); err == nil && len(live.Catalog.Entries) > 0 {
		entry := live.Catalog.Entries[0]
		prompt = fmt.Sprintf("use the %s %s for this: %s", entry.Name, entry.Kind, entry.Description)
	}
	switch hint, err := build.Prompt(ctx, in.Hook(), dir, prompt); {
	case err != nil:
		return Finding{check, Problem, err.Error(), runInstall}
	case hint == "":
		return Finding{check, OK, "the hook answered, with no hint", ""}
	default:
		return Finding{check, OK, "the hook answered: " + hint, ""}
	}
}
