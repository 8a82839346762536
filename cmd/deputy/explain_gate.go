package main

import (
	"encoding/json"
	"fmt"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"deputy/hook/event"
	"deputy/hook/gate"
	"deputy/hook/host"
	"deputy/hook/table"
)

func explainPath(cmd *cobra.Command, set *table.Set, path string, asJSON bool) error {
	if rest, ok := strings.CutPrefix(path, "~/"); ok {
		path = filepath.Join(host.Home(), rest)
	}
	return explainGate(cmd, set, "Write", map[string]string{"file_path": strings.TrimRight(path, "\r\n")}, asJSON)
}

func explainShell(cmd *cobra.Command, set *table.Set, command string, asJSON bool) error {
	return explainGate(cmd, set, "Bash", map[string]string{"command": command}, asJSON)
}

// explainGate prints the gate's verdict on a tool call by the main agent.
func explainGate(cmd *cobra.Command, set *table.Set, tool string, input map[string]string, asJSON bool) error {
	text, err := json.Marshal(input)
	if err != nil {
		return err
	}
	verdict, err := gate.Explain(callHere(set, event.Event{Name: event.PreToolUse, Tool: tool, Input: event.Object(text)}))
	if err != nil {
		return fmt.Errorf("%w; the hook would pass this call", err)
	}
	if asJSON {
		verdict.Targets = append([]gate.Target{}, verdict.Targets...)
		return jsonOutput(cmd).Encode(verdict)
	}
	say(cmd, string(verdict.Outcome)+": "+strings.TrimPrefix(verdict.Reason, "deputy: "))
	for _, target := range verdict.Targets {
		say(cmd, "  "+target.Path+" "+target.Rule)
	}
	return nil
}
