package event_test

import "testing"

func TestOtherHostsGetNoAnswer(t *testing.T) {
	for input, answered := range map[string]bool{
		`{"session_id":"s","prompt":"hi"}`:                                         true,
		`{"session_id":"s","prompt":"what is a \"timestamp\": here"}`:              true,
		`{"session_id":"own","timestamp":1,"prompt":"hi"}`:                         true,
		`{"session_id":"s","timestamp":"2027-01-01T00:00:00Z","tool_name":"Bash"}`: false,
		"\ufeff" + `{"cursor_version":"2","workspace_roots":["/a"],"prompt":"hi"}`: false,
		`{"session_id":"s","turn_id":"t","prompt":"hi"}`:                           false,
		`{"session_id":"s","transcript_path":"/c/rollout-2027-s.jsonl"}`:           false,
	} {
		cmd := hook(t, input)
		cmd.Env = append(cmd.Env, "CLAUDE_CODE_SESSION_ID=own")
		if out, err := cmd.CombinedOutput(); err != nil || (len(out) > 0) != answered {
			t.Errorf("%s: %q, %v", input, out, err)
		}
	}
}
