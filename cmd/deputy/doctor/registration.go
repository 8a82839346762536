package doctor

import (
	"fmt"
	"os"
	"strings"

	"github.com/tidwall/gjson"

	"deputy/cmd/deputy/install"
	"deputy/sources/textfile"
)

const registrationCheck = "registration"

// registration checks each settings file that applies in dir, and that just one runs the hook.
func registration(in *install.Installation, dir string) []Finding {
	var findings []Finding
	files := in.Survey(dir)
	report := func(status Status, detail, fix string) {
		findings = append(findings, Finding{registrationCheck, status, detail, fix})
	}
	var running []string
	var disabledBy string
	for _, file := range files {
		reinstall := "run `deputy install" + installFlags(in, file.Scope) + "`"
		switch {
		case file.Err != nil:
			report(Problem, file.Err.Error(), "")
		case file.Runs && len(file.Ignored) > 0:
			for _, p := range file.Ignored {
				report(Problem, p.Error(), "")
			}
		case file.Differs:
			report(Problem, "deputy's hooks in "+file.Path+" are missing or changed", reinstall)
		case file.Runs:
			report(OK, file.Path, "")
		}
		if file.Runs {
			running = append(running, file.Path)
		}
		text, _ := textfile.Read(file.Path) // a fault was reported above
		if setting := gjson.Get(text, "disableAllHooks"); setting.Bool() {
			disabledBy = file.Path
		} else if setting.Exists() {
			disabledBy = ""
		}
	}
	if len(running) > 1 {
		report(Problem, fmt.Sprintf("every hint comes twice, from %s", strings.Join(running, " and ")), "run `deputy uninstall --scope local`")
	}
	if len(findings) == 0 {
		report(Problem, "no settings that apply in this folder run the hook", runInstall)
	}
	if disabledBy != "" {
		report(Problem, "disableAllHooks is set in "+disabledBy, "remove that setting")
	}
	if _, err := os.Stat(in.Deputy()); err != nil {
		report(Problem, in.Deputy()+" is missing, so nothing keeps the hook current", runSync)
	}
	return append(findings, harm(files)...)
}

// harm reports entries that are a danger even to somebody who has not installed deputy.
func harm(files []install.File) (findings []Finding) {
	for _, file := range files {
		if file.Harmful {
			findings = append(findings, Finding{registrationCheck, Problem, install.Harm(file.Path), "run `deputy install --scope project`, and commit the file"})
		}
	}
	return findings
}

func installFlags(in *install.Installation, scope install.Scope) (flags string) {
	if scope != install.User {
		flags = " --scope " + string(scope)
	}
	if in.Prebuilt != "" {
		flags += " --hook FILE"
	}
	return flags
}
