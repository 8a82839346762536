package main

import (
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"strings"

	"github.com/tidwall/gjson"
)

const (
	silent = "-"
	denied = `"deny"`

	specialistPrompt = "the orders query takes forty seconds since we passed ten million rows, can you read the plan and add indexes"
	ordinaryPrompt   = "ok that looks right to me, go ahead and commit it and then push the branch so I can look"
	compoundPrompt   = "research competitors, draft the copy, build the landing page, then review it for security holes"
	brief            = "Find out why the orders query is slow. Start from api/orders.py, read the query plan, and propose an index. Do not change the schema."
)

func quote(text string) string { return string(gjson.AppendJSONString(nil, text)) }

// event spells an event as the client does, with the fields that nobody reads.
func (w *world) event(session, name, fields string) string {
	return fmt.Sprintf(`{"session_id":%q,"transcript_path":%s,"cwd":%s,"prompt_id":"00000000-0000-4000-8000-000000000005","permission_mode":"default",`+
		`"effort":{"level":"medium"},"model":"model","context_window":{"context_window_size":1000000},"hook_event_name":%q%s}`,
		session, quote(w.config+"/projects/app/"+session+".jsonl"), quote(w.project), name, fields)
}

func prompt(text string) string { return `,"prompt":` + quote(text) }

// tool spells a tool call. In the input, $P is the project's folder.
func tool(name, input string) string {
	return fmt.Sprintf(`,"tool_name":%q,"tool_input":%s,"tool_use_id":"toolu_1"`, name, input)
}

func bash(command string) string {
	return tool("Bash", `{"command":`+quote(command)+`,"description":"Run it"}`)
}

func writeFile(path, content string) string {
	return tool("Write", `{"file_path":"$P/`+path+`","content":`+quote(content)+`}`)
}

func (w *world) fire(session, name, fields, want string) process {
	fields = strings.ReplaceAll(fields, "$P", strings.Trim(quote(w.project), `"`))
	return process{argv: []string{w.hook}, stdin: w.event(session, name, fields), want: want}
}

func plain(name, fields, want string) func(*world, int) (process, error) {
	return func(w *world, _ int) (process, error) { return w.fire("plain", name, fields, want), nil }
}

// registered sends an event through the first line that the settings have for it, shell and all.
func registered(name, fields, want string) func(*world, int) (process, error) {
	return func(w *world, _ int) (process, error) {
		settings, err := os.ReadFile(filepath.Join(w.config, "settings.json"))
		p := w.fire("plain", name, fields, want)
		p.argv = []string{"/bin/sh", "-c", gjson.GetBytes(settings, "hooks."+name+".0.hooks.0.command").Str}
		return p, err
	}
}

var (
	launch   = tool("Agent", `{"description":"Slow orders query","prompt":`+quote(brief)+`}`)
	launched = launch + `,"tool_response":{"isAsync":true,"status":"async_launched","agentId":"a1"}`
	inWorker = `,"agent_id":"a1","agent_type":"general-purpose"`
)

// sessions numbers the sessions that worker events happen in.
var sessions int

// afterLaunch gives each run a session of its own in which the first steps of a worker's life
// have already happened.
func afterLaunch(steps int, name, fields, want string) func(*world, int) (process, error) {
	return func(w *world, _ int) (process, error) {
		sessions++
		session := "session-" + strconv.Itoa(sessions)
		life := [][2]string{{"PreToolUse", launch}, {"PostToolUse", launched}, {"SubagentStart", inWorker}, {"PreToolUse", inWorker + bash("ls")}}
		for _, step := range life[:steps] {
			if _, err := w.start(w.fire(session, step[0], step[1], "")); err != nil {
				return process{}, err
			}
		}
		return w.fire(session, name, fields, want), nil
	}
}

func repeated(line string, size int) string { return strings.Repeat(line, size/len(line)) }

func eventRows(runs int) []row {
	code := "export const total = (rows: Row[]) => rows.filter((r) => r.kind === \"sale\").length;\n"
	log := "2027-01-01 12:00:01 ERROR pool: connection to \"orders\" timed out after 30s (attempt 3)\n"
	notification := "<task-notification>\n<task-id>a1</task-id>\n<tool-use-id>toolu_1</tool-use-id>\n<status>completed</status>\n<result>Done.</result>\n</task-notification>"
	rows := []row{
		{name: "prompt, ordinary", subject: plain("UserPromptSubmit", prompt(ordinaryPrompt), silent)},
		{name: "prompt, for a specialist", subject: plain("UserPromptSubmit", prompt(specialistPrompt), "")},
		{name: "prompt, several jobs", subject: plain("UserPromptSubmit", prompt(compoundPrompt), "")},
		{name: "prompt, 100 KB pasted", subject: plain("UserPromptSubmit", prompt(specialistPrompt+"\n"+repeated(log, 100<<10)), "")},
		{name: "Read", subject: plain("PreToolUse", tool("Read", `{"file_path":"$P/src/index.ts"}`), silent)},
		{name: "Write, passes", subject: plain("PreToolUse", writeFile("README.md", "# App\n"), silent)},
		{name: "Write, denied", subject: plain("PreToolUse", writeFile("src/total.ts", code), denied)},
		{name: "Edit, denied", subject: plain("PreToolUse", tool("Edit", `{"file_path":"$P/src/index.ts","old_string":"export {}","new_string":`+quote(code)+`}`), denied)},
		{name: "Write of 1 MB, passes", subject: plain("PreToolUse", writeFile("README.md", repeated(code, 1<<20)), silent)},
		{name: "Write of 1 MB, denied", subject: plain("PreToolUse", writeFile("src/total.ts", repeated(code, 1<<20)), denied)},
		{name: "Bash, passes", subject: plain("PreToolUse", bash(`cd src && npm test 2>&1 | grep -v "^>" | tail -20`), silent)},
		{name: "Bash, denied", subject: plain("PreToolUse", bash(`sed -i 's/old/new/' src/index.ts && npm test`), denied)},
		{name: "Bash, 64 KB heredoc", subject: plain("PreToolUse", bash("cat > src/total.ts <<'EOF'\n"+repeated(code, 64<<10)+"EOF"), denied)},
		{name: "SessionStart", subject: plain("SessionStart", `,"source":"startup"`, "additionalContext")},
		{name: "Stop", subject: plain("Stop", `,"stop_hook_active":false,"last_assistant_message":"Done."`, "")},
		{name: "PermissionRequest", subject: plain("PermissionRequest", bash("npm test"), silent)},
		{name: "worker, launch", subject: afterLaunch(0, "PreToolUse", launch, "added to this brief")},
		{name: "worker, launched", subject: afterLaunch(1, "PostToolUse", launched, silent)},
		{name: "worker, SubagentStart", subject: afterLaunch(2, "SubagentStart", inWorker, "Hard cap")},
		{name: "worker, Read", subject: afterLaunch(4, "PreToolUse", inWorker+tool("Read", `{"file_path":"$P/src/index.ts"}`), silent)},
		{name: "worker, Bash", subject: afterLaunch(4, "PreToolUse", inWorker+bash("npm test 2>&1 | tail -20"), silent)},
		{name: "worker, SubagentStop", subject: afterLaunch(4, "SubagentStop", inWorker+`,"last_assistant_message":"Done."`, silent)},
		{name: "worker, notification", subject: afterLaunch(4, "UserPromptSubmit", prompt(notification), silent)},
		{name: "as registered: Read", subject: registered("PreToolUse", tool("Read", `{"file_path":"$P/src/index.ts"}`), silent)},
		{name: "as registered: prompt, for a specialist", subject: registered("UserPromptSubmit", prompt(specialistPrompt), "")},
		{name: "as registered: SessionStart", subject: registered("SessionStart", `,"source":"startup"`, "additionalContext")},
	}
	for i := range rows {
		rows[i].runs = runs
	}
	for _, r := range []row{rows[1], rows[6], rows[10]} {
		rows = append(rows, row{name: "memory: " + r.name, runs: 9, subject: r.subject, memory: true, needs: "time"})
	}
	return rows
}
