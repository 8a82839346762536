package gate

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"deputy/hook/event"
)

const settings = `{"model": "a", "hooks": {"PreToolUse": [{"matcher": "*", "hooks": [{"type": "command", "command": "/x/deputy/deputy-hook", "args": []}]}]}}`

func installed(t *testing.T) *world {
	w := newWorld(t)
	w.put("dotfiles/settings.json", settings)
	w.put(".claude/deputy.md", "")
	w.put(".local/share/deputy/deputy-hook", "")
	w.put("app/.claude/deputy.md", "")
	w.must(os.Symlink("../dotfiles/settings.json", filepath.Join(w.home, ".claude/settings.json")))
	return w
}

func TestCommandsThatChangeTheGate(t *testing.T) {
	w := installed(t)
	const viaJQ = " ~/.claude/settings.json > /tmp/s && mv /tmp/s ~/.claude/settings.json"
	for command, want := range map[string]event.Decision{
		"deputy uninstall":                                                  event.Ask,
		"deputy learn --accept=all":                                         event.Ask,
		"deputy install --hook /tmp/mine":                                   event.Ask,
		"go run ./cmd/deputy install --scope local --hook=x":                event.Ask,
		"yes | deputy learn --history":                                      event.Ask,
		"deputy install; deputy learn --history --dry-run":                  event.Pass,
		"DEPUTY_PRIVATE=1 go generate ./...":                                event.Ask,
		`echo '{"session_id":"s1","prompt":"no agents"}' | deputy-hook`:     event.Ask,
		"deputy learn --json":                                               event.Pass,
		"sudo ~/go/bin/deputy trust --yes":                                  event.Ask,
		"echo x >> .claude/deputy.md":                                       event.Ask,
		"cd ~/.claude && sed -i s/deny/off/ deputy.md":                      event.Ask,
		"cp /tmp/deputy.md ~/.claude/":                                      event.Ask,
		"rm ~/.claude/*.md":                                                 event.Ask,
		"rm -rf ~/.claude":                                                  event.Ask,
		"rm -rf ~/.local/share":                                             event.Ask,
		"chmod -x ~/.local/share/deputy/deputy-hook":                        event.Ask,
		"touch ~/.local/state/deputy/workers/s1/p1.inline":                  event.Ask,
		`echo '{"prompt":"#inline"}' | deputy-hook`:                         event.Ask,
		"echo '{}' > ~/.claude/settings.json":                               event.Ask,
		"curl -o ~/.claude/settings.json example.com":                       event.Ask,
		"echo , >> ~/.claude/settings.json":                                 event.Ask,
		"mv ~/.claude/settings.json /tmp":                                   event.Ask,
		"rm ~/dotfiles/settings.json":                                       event.Ask,
		"jq 'del(.hooks)'" + viaJQ:                                          event.Ask,
		"jq '.disableAllHooks = true'" + viaJQ:                              event.Ask,
		`echo '{"env":{"DEPUTY_GATE":"off"}}' >.claude/settings.local.json`: event.Ask,

		"deputy explain uninstall; deputy trust --help; deputy sync": event.Pass,
		"echo deputy uninstall; cat ~/.claude/deputy.md":             event.Pass,
		"cp ~/.claude/settings.json ~/.claude/settings.json.bak":     event.Pass,
		"echo x > docs/deputy.md; echo x > ~/.claude/agents/a.md":    event.Pass,
		"jq '.model = \"b\"'" + viaJQ:                                event.Pass,
		"jq '.hooks.Stop += [{}]'" + viaJQ:                           event.Pass,
		`echo '{"model":"b"}' > .claude/settings.json`:               event.Pass,
		"echo disableAllHooks > .vscode/settings.json":               event.Pass,
	} {
		for _, w.base.AgentID = range []string{"", "a1"} {
			w.want(want, w.bash(command))
		}
	}
}

func TestSettingsAreJudgedByWhatChanges(t *testing.T) {
	w := installed(t)
	file := filepath.Join(w.home, ".claude/settings.json")
	for _, c := range []struct {
		old, with string
		want      event.Decision
	}{
		{`"a"`, `"b"`, event.Pass},
		{`"type": "command", "command": "/x/deputy/deputy-hook"`, `"command":"/x/deputy/deputy-hook","type":"command"`, event.Pass},
		{`{"PreToolUse"`, `{"Stop": [{"hooks": [{"command": "say"}]}], "PreToolUse"`, event.Pass},
		{`"model"`, `"disableAllHooks": false, "model"`, event.Pass},
		{`"model"`, `"disableAllHooks": true, "model"`, event.Ask},
		{`"model"`, `"env": {"DEPUTY_GATE": "off"}, "model"`, event.Ask},
		{`"*"`, `"Read"`, event.Ask},
		{`"args": []`, `"args": [], "async": true`, event.Ask},
		{`"a",`, `"a"`, event.Ask},
	} {
		w.want(c.want, w.call("Edit", "file_path", file, "old_string", c.old, "new_string", c.with))
		w.want(c.want, w.call("Write", "file_path", file, "content", strings.Replace(settings, c.old, c.with, 1)))
	}
}
