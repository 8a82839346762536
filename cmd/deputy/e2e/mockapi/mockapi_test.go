package mockapi

import (
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"github.com/tidwall/gjson"
)

func TestConversationFollowsItsScript(t *testing.T) {
	script, err := Parse("# a comment\nrepeat 2 Bash {\"command\": \"ls\"}\nTaskStop {\"task_id\": \"{{/id: (\\w+)/}}\"}\nand say stopping")
	if err != nil {
		t.Fatal(err)
	}
	api := &API{Scripts: map[string]Script{"main": script}}
	const turn = `,{"role":"assistant","content":"x"},{"role":"user","content":[{"type":"tool_result","is_error":true,"content":"id: a7"}]}`
	for turns, want := range []string{`[{"command": "ls"}]`, `[{"command": "ls"}]`, `[{"task_id": "a7"},"stopping"]`, `["ok"]`} {
		body := `{"tools":[{}],"messages":[{"role":"user","content":"earlier [[other]]"}` + turn +
			`,{"role":"assistant","content":"x"},{"role":"user","content":"go [[main]]"}` + strings.Repeat(turn, turns) + `]}`
		out := httptest.NewRecorder()
		api.ServeHTTP(out, httptest.NewRequestWithContext(t.Context(), http.MethodPost, "/v1/messages", strings.NewReader(body)))
		if got := gjson.Get(out.Body.String(), "[content.#.input,content.#.text].@flatten").Raw; got != want {
			t.Errorf("after %d turns the answer is %s, want %s", turns, got, want)
		}
	}
	second := api.Requests("main")[1]
	if got, want := second.Seen()+second.Results(), "go [[main]]\nid: a7\nerror: id: a7\n"; got != want {
		t.Errorf("the second request shows %q, want %q", got, want)
	}
}

func TestWorkerAnswersAsItsModeWants(t *testing.T) {
	const (
		plain  = `"tools":[{"name":"Bash"}]`
		auto   = `"tools":[{"name":"SubagentHandback"}],"safeguards":[{}]`
		parent = `<system-reminder id=\"1\">\nBackground recorded in the coordinator session: [[worker]]`
	)
	script, err := Parse("report done")
	if err != nil {
		t.Fatal(err)
	}
	for _, c := range []struct{ mode, brief, want string }{
		{plain, "[[worker]]", `"text":"done"`},
		{plain, "[[unscripted]]", `"text":"ok"`},
		{auto, "[[worker]]", `{\"message\":\"done\"}`},
		{auto, "[[worker]]", `"toolu_mock000001_0":{"type":"evaluated","outcome":"not_flagged"}`},
		{auto, parent, `{\"message\":\"ok\"}`},
	} {
		api := &API{Scripts: map[string]Script{"worker": script}}
		body := `{"stream":true,` + c.mode + `,"messages":[{"role":"user","content":"` + c.brief + `"}]}`
		out := httptest.NewRecorder()
		api.ServeHTTP(out, httptest.NewRequestWithContext(t.Context(), http.MethodPost, "/v1/messages", strings.NewReader(body)))
		if !strings.Contains(out.Body.String(), c.want) {
			t.Errorf("the answer to %s lacks %s:\n%s", body, c.want, out.Body)
		}
	}
}

func TestParseNamesTheLine(t *testing.T) {
	for _, text := range []string{"\nand say x", "\nwait soon", "\nBash {", "\nrepeat x say y"} {
		if _, err := Parse(text); err == nil || !strings.HasPrefix(err.Error(), "line 2: ") {
			t.Errorf("Parse(%q) = %v, want an error on line 2", text, err)
		}
	}
}
