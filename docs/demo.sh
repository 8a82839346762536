#!/bin/sh
# Compiles the starter catalog and shows its hook answering. "make demo" runs this from the root of
# the checkout. It works in a scratch home under .cache, and registers nothing.
set -eu

demo=$PWD/.cache/demo
GOCACHE=$(go env GOCACHE) GOMODCACHE=$(go env GOMODCACHE)
export GOCACHE GOMODCACHE HOME="$demo/home" CLAUDE_CONFIG_DIR="$demo/home/.claude" CLAUDE_PROJECT_DIR="$demo/app"
unset XDG_CONFIG_HOME XDG_DATA_HOME XDG_STATE_HOME XDG_CACHE_HOME DEPUTY_GATE
rm -rf "$demo"
mkdir -p "$HOME" "$demo/app/.git" "$demo/app/src"

.cache/bin/deputy build --catalog sources/starter -o "$demo/hook"

# show TITLE FIELDS prints what the hook tells the model about one event.
show() {
	answer=$(printf '{"cwd":"%s",%s}' "$demo/app" "$2" | "$demo/hook" |
		sed -e 's/.*"additionalContext":"//' -e 's/.*"permissionDecisionReason":"/DENIED: /' -e 's/"}}$//' \
			-e 's/\\"/"/g' -e 's/\\n/ /g')
	printf '\n> %s\n%s\n' "$1" "${answer:-(silence)}"
}

prompt() { show "$1" "\"hook_event_name\":\"UserPromptSubmit\",\"prompt\":\"$1\""; }
tool() { show "$1" "\"hook_event_name\":\"PreToolUse\",\"tool_name\":\"$2\",\"tool_input\":$3"; }

prompt "the orders query takes 40 seconds on postgres"
prompt "thanks, now commit that"
prompt "research competitors, draft the copy, build the page, then deploy it"
tool "Bash: echo 'export {}' > src/cart.ts" Bash "{\"command\":\"echo 'export {}' > src/cart.ts\"}"
tool "Bash: npm test > /tmp/test.log" Bash '{"command":"npm test > /tmp/test.log"}'
tool "Agent: Research job queues thoroughly." Agent '{"description":"Job queues","prompt":"Research job queues thoroughly."}'
