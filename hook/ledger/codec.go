package ledger

import (
	"strconv"
	"strings"

	"github.com/tidwall/gjson"
)

// field ties a key of an entry to its place in a Worker. One of the pointers is set.
type field struct {
	key    string
	text   *string
	number *int
	list   *[]string
}

// fields lists what is stored, for writing and reading alike.
func (w *Worker) fields() [28]field {
	return [...]field{
		{key: "use", text: &w.ToolUseID},
		{key: "agent", text: &w.AgentID},
		{key: "state", text: (*string)(&w.State)},
		{key: "session", text: &w.Session},
		{key: "root", text: &w.Root},
		{key: "transcript", text: &w.Transcript},
		{key: "client", number: &w.Client},
		{key: "type", text: &w.Type},
		{key: "description", text: &w.Description},
		{key: "topic", text: &w.Topic},
		{key: "shape", text: &w.Shape},
		{key: "next", list: &w.Next},
		{key: "turn", text: &w.Turn},
		{key: "silence", number: &w.Silence},
		{key: "calls", number: &w.Cap.Calls},
		{key: "minutes", number: &w.Cap.Minutes},
		{key: "count", number: &w.Cap.Count},
		{key: "of", text: (*string)(&w.Cap.Of)},
		{key: "by", text: (*string)(&w.Cap.By)},
		{key: "refused", number: &w.Refused},
		{key: "lines", number: &w.Lines},
		{key: "added", list: &w.Added},
		{key: "readers", list: &w.Readers},
		{key: "scope", list: &w.Scope},
		{key: "verdict", text: &w.Verdict},
		{key: "critique", text: &w.Critique},
		{key: "report", text: &w.Report},
		{key: "told", text: &w.Told},
	}
}

// encode appends the fields that are set, as a JSON object on one line.
func (w *Worker) encode(out []byte) []byte {
	out = append(out, '{')
	for _, f := range w.fields() {
		switch {
		case f.text != nil && *f.text != "":
			out = gjson.AppendJSONString(member(out, f.key), *f.text)
		case f.number != nil && *f.number != 0:
			out = strconv.AppendInt(member(out, f.key), int64(*f.number), 10)
		case f.list != nil && len(*f.list) > 0:
			out = append(member(out, f.key), '[')
			for _, item := range *f.list {
				out = append(gjson.AppendJSONString(out, item), ',')
			}
			out[len(out)-1] = ']'
		}
	}
	return append(out, '}')
}

func member(out []byte, key string) []byte {
	if out[len(out)-1] != '{' {
		out = append(out, ',')
	}
	return append(gjson.AppendJSONString(out, key), ':')
}

// decode lays the fields of an entry over w.
func (w *Worker) decode(entry string) {
	fields := w.fields()
	gjson.Parse(entry).ForEach(func(key, value gjson.Result) bool {
		for i := range fields {
			if fields[i].key == key.Str {
				fields[i].set(value)
			}
		}
		return true
	})
}

func (f *field) set(value gjson.Result) {
	switch {
	case f.text != nil:
		*f.text = value.Str
	case f.number != nil:
		*f.number = int(value.Int())
	default:
		*f.list = make([]string, 0, strings.Count(value.Raw, ",")+1)
		value.ForEach(func(_, item gjson.Result) bool {
			*f.list = append(*f.list, item.Str)
			return true
		})
	}
}
