package guard

import (
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"deputy/hook/call"
	"deputy/hook/gate/disk"
	"deputy/hook/shell"
	"deputy/hook/shell/partial"
)

// changesSettings reports whether a write to a settings file changes what it says about the gate.
func changesSettings(c *call.Call, w shell.Write, file string) bool {
	before, _ := disk.Read(file)
	if w.Op == shell.Chmod || w.Op == shell.Touch {
		return false
	}
	if after, ok := result(c, w, before); ok {
		return !slices.Equal(gateSettings(before), gateSettings(after)) || valid(before) && !valid(after) && len(gateSettings(before)) > 0
	}
	// The result of jq or a script is not known, so what the call mentions has to do.
	text := string(c.Input)
	if command := c.Input.Text("command"); command != "" {
		text = command
	}
	// The project's own path and those of other hooks say nothing.
	text = strings.ReplaceAll(strings.ReplaceAll(text, c.Root(), ""), "hooks/", "")
	mentions := func(words ...string) bool {
		return slices.ContainsFunc(words, func(word string) bool { return strings.Contains(text, word) })
	}
	replaces := w.Op != shell.Change && !mentions("jq", "sed", "python", "node")
	removesHooks := mentions("deputy", "hooks", "PreToolUse") && !mentions("+=", ".append(", ".push(")
	return mentions("disableAllHooks", "DEPUTY_GATE") || len(gateSettings(before)) > 0 && (replaces || removesHooks)
}

// result returns what a file will hold after a write, if that can be told.
func result(c *call.Call, w shell.Write, before string) (string, bool) {
	switch {
	case c.Tool == "Write":
		return c.Input.Text("content"), true
	case c.Tool == "Edit":
		old, count := c.Input.Text("old_string"), 1
		if c.Input.Get("replace_all").Bool() {
			count = -1
		}
		before = strings.ReplaceAll(before, "\r\n", "\n")
		return strings.Replace(before, old, c.Input.Text("new_string"), count), strings.Contains(before, old) && (old != "" || before == "")
	case w.Op == shell.Remove:
		return "", true
	case w.Text == "" && w.From != "":
		return disk.Read(w.From)
	case w.Op == shell.Change:
		return before + w.Text, w.Text != "" && partial.Known(w.Text)
	}
	return w.Text, partial.Known(w.Text)
}

func valid(settings string) bool { return gjson.Valid(strings.TrimPrefix(settings, "\ufeff")) }

// gateSettings lists what a settings file says about the gate, whatever its order and layout.
func gateSettings(settings string) []string {
	root := gjson.Parse(strings.TrimPrefix(settings, "\ufeff"))
	var said []string
	if root.Get("disableAllHooks").Bool() {
		said = append(said, "disableAllHooks")
	}
	if value := root.Get("env.DEPUTY_GATE"); value.Exists() {
		said = append(said, "DEPUTY_GATE="+value.String())
	}
	program := executable()
	for event, groups := range root.Get("hooks").ForEach {
		for _, group := range groups.Array() {
			for _, handler := range group.Get("hooks").Array() {
				if command := handler.Get("command").Str; command != program && !strings.Contains(command, "deputy") {
					continue
				}
				for key, value := range handler.ForEach {
					said = append(said, event.Str+" "+group.Get("matcher").Str+" "+key.Str+" "+strings.Join(strings.Fields(value.String()), ""))
				}
			}
		}
	}
	slices.Sort(said)
	return said
}
