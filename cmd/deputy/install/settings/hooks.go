package settings

import (
	"bytes"
	"encoding/json"
	"reflect"
	"slices"
	"strconv"

	"github.com/tailscale/hujson"
)

// Hook is one handler registered for one event.
type Hook struct {
	Event   string
	Matcher string
	Handler Handler
}

// Handler is what the client runs, spelled as in the settings.
type Handler struct {
	Type          string   `json:"type"`
	Command       string   `json:"command,omitempty"`
	Args          []string `json:"args,omitzero"` // even an empty list selects exec form, with no shell
	Prompt        string   `json:"prompt,omitempty"`
	Model         string   `json:"model,omitempty"`
	Timeout       float64  `json:"timeout,omitempty"` // seconds
	Async         bool     `json:"async,omitempty"`
	AsyncRewake   bool     `json:"asyncRewake,omitempty"`
	StatusMessage string   `json:"statusMessage,omitempty"`
}

// Equal reports whether two hooks are the same in every field.
func (h Hook) Equal(other Hook) bool { return reflect.DeepEqual(h, other) }

// Blanks holds the empty objects and arrays that a file had before hooks were put in them: the
// white space inside each, by its path. Taking the hooks out restores these and deletes any other.
type Blanks map[string]string

const hooksKey = "hooks"

func (d *document) top() node { return node{Value: &d.root} }

// decode reads a handler of a group. One of another shape is somebody else's and decodes in part.
func decode(event string, group, handler *hujson.Value) Hook {
	h := Hook{Event: event}
	_ = json.Unmarshal(handler.Pack(), &h.Handler)
	matcher, _ := node{Value: group}.child("matcher")
	if text, ok := matcher.Value.Value.(hujson.Literal); ok {
		h.Matcher = text.String()
	}
	return h
}

func handlersOf(group *hujson.Value) *hujson.Value {
	list, _ := node{Value: group}.child(hooksKey)
	return list.Value
}

// hooks lists all that is registered.
func (d *document) hooks() []Hook {
	var all []Hook
	events, _ := d.top().child(hooksKey)
	for _, event := range members(events.Value) {
		for _, group := range elements(&event.Value) {
			for _, handler := range elements(handlersOf(&group)) {
				all = append(all, decode(nameOf(event), &group, &handler))
			}
		}
	}
	return all
}

// set makes wanted the only hooks that ours accepts. Those already there stay where they are.
func (d *document) set(wanted []Hook, ours func(Handler) bool, blanks Blanks) error {
	present := d.hooks()
	for _, h := range wanted {
		if !slices.ContainsFunc(present, h.Equal) {
			if err := d.register(h, blanks); err != nil {
				return err
			}
		}
	}
	unseen := slices.Clone(wanted)
	d.drop(blanks, func(h Hook) bool {
		if i := slices.IndexFunc(unseen, h.Equal); i >= 0 {
			unseen = slices.Delete(unseen, i, i+1)
			return false
		}
		return ours(h.Handler)
	})
	return nil
}

func (d *document) register(h Hook, blanks Blanks) error {
	at, path := d.top(), ""
	blanks.note(path, at)
	for _, step := range []struct{ name, blank, kind string }{{hooksKey, "{}", "an object"}, {h.Event, "[]", "a list"}} {
		path += "/" + step.name
		next, found := at.child(step.name)
		switch {
		case !found:
			if err := d.add(at, step.name, []byte(step.blank)); err != nil {
				return err
			}
			next, _ = at.child(step.name)
		case next.Value.Value.Kind() != hujson.Kind(step.blank[0]):
			return d.problem(next.StartOffset, strconv.Quote(step.name)+" is not "+step.kind)
		default:
			blanks.note(path, next)
		}
		at = next
	}
	var group bytes.Buffer
	encoder := json.NewEncoder(&group)
	encoder.SetEscapeHTML(false)
	if err := encoder.Encode(struct {
		Matcher string    `json:"matcher,omitempty"`
		Hooks   []Handler `json:"hooks"`
	}{h.Matcher, []Handler{h.Handler}}); err != nil {
		return err
	}
	return d.add(at, "", bytes.TrimSpace(group.Bytes()))
}

// drop deletes the unwanted hooks, and whatever held nothing but them.
func (d *document) drop(blanks Blanks, unwanted func(Hook) bool) {
	dropFromEvent := func(event string, groups *hujson.Value) bool {
		return remove(groups, func(_ string, group *hujson.Value) bool {
			return remove(handlersOf(group), func(_ string, handler *hujson.Value) bool {
				return unwanted(decode(event, group, handler))
			})
		}) && !blanks.restore("/"+hooksKey+"/"+event, groups)
	}
	if remove(&d.root, func(name string, events *hujson.Value) bool {
		return name == hooksKey && remove(events, dropFromEvent) && !blanks.restore("/"+hooksKey, events)
	}) {
		blanks.restore("", &d.root)
	}
}

func (b Blanks) note(path string, n node) {
	if _, closing := n.spaces(); n.empty() {
		b[path] = string(*closing)
	}
}

// restore gives an emptied value the inside that it had, and reports whether it was there before.
func (b Blanks) restore(path string, v *hujson.Value) bool {
	inside, had := b[path]
	_, closing := node{Value: v}.spaces()
	*closing = hujson.Extra(inside)
	delete(b, path)
	return had
}
