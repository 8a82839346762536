package worker

import (
	"strings"

	"github.com/tidwall/gjson"

	"deputy/hook/event"
)

// Additions are a list under a heading at the end of the brief.
const (
	heading = "\n\nAdded by deputy:"
	item    = "\n- "
)

// ownText returns a brief without what an earlier pass added, so that the default cap is never
// taken for the parent's own.
func ownText(whole string) string {
	text, added, found := strings.Cut(whole, heading+item)
	if _, after, more := strings.Cut(added, "\n\n"); found && more {
		return text + "\n\n" + after
	}
	return text
}

// amend returns the tool's input with lines added to its brief and its model set, or "" for no
// change. The client replaces the whole input, so everything else is copied byte for byte.
func amend(input event.Object, lines []string, model string) event.Object {
	if len(lines) == 0 && model == "" {
		return ""
	}
	out := append(make([]byte, 0, len(input)+1024), '{')
	gjson.Parse(string(input)).ForEach(func(key, value gjson.Result) bool {
		if key.Str == "model" && model != "" {
			return true
		}
		out = append(append(append(out, key.Raw...), ':'), value.Raw...)
		if key.Str == "prompt" && value.Type == gjson.String && len(lines) > 0 {
			added := gjson.AppendJSONString(nil, heading+item+strings.Join(lines, item))
			out = append(out[:len(out)-1], added[1:]...)
		}
		out = append(out, ',')
		return true
	})
	if model != "" {
		out = append(gjson.AppendJSONString(append(out, `"model":`...), model), ',')
	}
	out[len(out)-1] = '}'
	return event.Object(out)
}
