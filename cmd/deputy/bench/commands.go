package main

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
)

func rows(runs int) []row {
	all := append(eventRows(runs),
		peer("empty Python hook", python(), "-c", "import json, sys; json.load(sys.stdin)"),
		peer("empty Node hook", "node", "-e", `JSON.parse(require("fs").readFileSync(0, "utf8"))`))
	return append(all, commandRows()...)
}

// python returns the interpreter itself, since a version manager's shim in front of it is far slower.
func python() string {
	path, err := exec.Command("python3", "-c", "import sys; print(sys.executable)").Output()
	if err != nil {
		return "python3"
	}
	return strings.TrimSpace(string(path))
}

// peer is a hook in another language that only reads its event.
func peer(name string, argv ...string) row {
	return row{name: name, runs: 15, needs: argv[0], subject: func(w *world, _ int) (process, error) {
		p := w.fire("plain", "UserPromptSubmit", prompt(ordinaryPrompt), silent)
		p.argv = argv
		return p, nil
	}}
}

func command(args ...string) func(*world, int) (process, error) {
	return func(w *world, _ int) (process, error) { return process{argv: append([]string{w.deputy}, args...)}, nil }
}

// after runs another command of deputy first.
func after(first []string, then func(*world, int) (process, error)) func(*world, int) (process, error) {
	return func(w *world, run int) (process, error) {
		if err := w.deputyIn(w.project, first...); err != nil {
			return process{}, err
		}
		return then(w, run)
	}
}

func commandRows() []row {
	generate := []string{"generate", "--live", "-o", "../generated"}
	explain := command("explain", specialistPrompt)
	return []row{
		{name: "deputy --version", runs: 31, subject: command("--version")},
		{name: "deputy hook evaluate", runs: 31, subject: evaluate},
		{name: "deputy sync, nothing to do", runs: 31, subject: command("sync")},
		{name: "deputy sync, after one edit", runs: 5, subject: edited, against: "relink", baseline: relink},
		{name: "deputy install, again", runs: 5, subject: command("install")},
		{name: "deputy uninstall --scope local", runs: 5, subject: command("uninstall", "--scope", "local")},
		{name: "deputy doctor", runs: 5, subject: command("doctor")},
		{name: "deputy list", runs: 5, subject: command("list", "--json")},
		{name: "deputy explain", runs: 5, subject: explain},
		{name: "memory: deputy explain", runs: 3, subject: explain, memory: true, needs: "time"},
		{name: "deputy eval, 1,000 prompts", runs: 3, subject: command("eval", "cases.jsonl")},
		{name: "deputy vet", runs: 3, subject: command("vet")},
		{name: "deputy generate", runs: 3, subject: command(generate...)},
		{name: "deputy check", runs: 3, subject: after(generate, command("check", "--live", "../generated"))},
		{name: "deputy build", runs: 3, subject: command("build", "-o", "../hook")},
		{name: "deputy trust", runs: 15, subject: command("trust", "--json")},
		{name: "deputy workers", runs: 15, subject: command("workers")},
		{name: "deputy report", runs: 5, subject: command("report")},
		{name: "deputy learn", runs: 15, subject: command("learn")},
	}
}

func evaluate(w *world, run int) (process, error) {
	p, err := afterLaunch(4, "SubagentStop", inWorker+`,"last_assistant_message":"The query lacks an index."`, silent)(w, run)
	p.argv = []string{w.deputy, "hook", "evaluate"}
	return p, err
}

// edited changes one of the user's entries in a way that Go's build cache has never seen.
func edited(w *world, run int) (process, error) {
	text := fmt.Sprintf("---\nname: edited\ndescription: Knows revision r%dx%d.\n---\n", os.Getpid(), run)
	return process{argv: []string{w.deputy, "sync"}}, write(filepath.Join(w.config, "agents", "edited.md"), text)
}

// relink is a go build of the checkout's hook with every package already compiled.
func relink(w *world, run int) (process, error) {
	checkout, err := os.Getwd()
	out := filepath.Join(w.scratch, fmt.Sprint("relinked", run))
	return process{argv: []string{"go", "build", "-C", checkout, "-o", out, "./cmd/deputy-hook"}}, err
}
