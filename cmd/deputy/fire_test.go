package main

import (
	"bytes"
	"encoding/json"
	"os/exec"
	"path/filepath"
	"strings"

	"github.com/rogpeppe/go-internal/testscript"

	"deputy/cmd/deputy/install/settings"
)

// fire is the script command `fire [-async] EVENT [PROMPT]`. Like a client started in the current
// folder, with no Go on its PATH, it runs what the settings register for an event, and prints the
// replies. It runs either the hooks that the client waits for, or the others. A JSON object in
// place of PROMPT adds fields to the event, and $CLIENT_ENV adds to the client's environment.
func fire(ts *testscript.TestScript, _ bool, args []string) {
	async := args[0] == "-async"
	if async {
		args = args[1:]
	}
	dir, config := ts.MkAbs("."), ts.Getenv("CLAUDE_CONFIG_DIR")
	input, err := json.Marshal(map[string]string{"hook_event_name": args[0], "cwd": dir, "prompt": args[len(args)-1]})
	ts.Check(err)
	if last := args[len(args)-1]; strings.HasPrefix(last, "{") {
		input = append(append(input[:len(input)-1], ','), last[1:]...)
	}
	stdout := ts.Stdout()
	for _, file := range []string{filepath.Join(config, "settings.json"), ".claude/settings.json", ".claude/settings.local.json"} {
		hooks, err := settings.Read(ts.MkAbs(file))
		ts.Check(err)
		for _, h := range hooks {
			if h.Event != args[0] || h.Handler.Async != async || h.Handler.Type != "command" {
				continue
			}
			cmd := exec.Command(h.Handler.Command, h.Handler.Args...)
			if h.Handler.Args == nil {
				cmd = exec.Command("/bin/sh", "-c", h.Handler.Command)
			}
			cmd.Env = []string{"HOME=" + ts.Getenv("HOME"), "CLAUDE_CONFIG_DIR=" + config, "CLAUDE_PROJECT_DIR=" + dir, "GOPROXY=off", "DEPUTY_GO=" + ts.Getenv("DEPUTY_GO")}
			cmd.Env = append(cmd.Env, strings.Fields(ts.Getenv("CLIENT_ENV"))...)
			cmd.Stdin, cmd.Stdout, cmd.Stderr = bytes.NewReader(input), stdout, ts.Stderr()
			ts.Check(cmd.Run())
		}
	}
}
