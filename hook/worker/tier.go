package worker

import (
	"cmp"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"deputy/hook/call"
	"deputy/hook/event"
	"deputy/hook/prose"
	"deputy/hook/table"
)

// setTier picks the tier and its model, and returns its cap. The brief's own line comes first,
// then the rubric, then the agent's name, and last the tier called "default".
func (r *Review) setTier(c *call.Call, byRubric string) table.Cap {
	tiers := c.Policy.Tiers
	if len(tiers) == 0 {
		return table.Cap{}
	}
	r.Tier = cmp.Or(r.Brief.Tier, byRubric, tierOfAgent(tiers, r.Worker.Type), "default")
	i := slices.IndexFunc(tiers, func(t table.Tier) bool { return t.Name == r.Tier })
	if i < 0 {
		return table.Cap{}
	}
	if c.Input.Text("model") == "" && r.Worker.Type != "fork" { // a fork runs on its parent's model
		r.setModel(c, tiers[i].Model)
	}
	return tiers[i].Cap
}

// setModel names a model by its family. The Agent tool takes nothing else, and would refuse the launch.
func (r *Review) setModel(c *call.Call, model string) {
	for _, family := range [...]string{"haiku", "sonnet", "opus", "fable"} {
		if !strings.Contains(strings.ToLower(model), family) {
			continue
		}
		if mayChangeInput(c.PermissionMode) {
			r.Model, r.TierModel = family, model
		} else {
			r.remark("the user wants the " + r.Tier + " tier on " + family + ", which a hook cannot set in this mode. Let this worker run, and pass `model: \"" +
				family + "\"` to the Agent tool for further launches like it.")
		}
		return
	}
	if model != "" && model != "inherit" {
		r.remark("the " + r.Tier + " tier's model " + prose.Show(model) + " is not one that the Agent tool takes, so the model was left as it is.")
	}
}

// mayChangeInput reports whether a mode is known to run a call that a hook has changed. Auto mode
// refuses one, and plan mode may review calls in the same way.
func mayChangeInput(mode string) bool {
	return slices.Contains([]string{"", "default", "acceptEdits", "dontAsk", "bypassPermissions"}, mode)
}

// withModel returns the tool's input with its model set, or "" for no change. The client replaces
// the whole input, so everything else is copied byte for byte.
func withModel(input event.Object, model string) event.Object {
	if model == "" {
		return ""
	}
	out := "{"
	for key, value := range gjson.Parse(string(input)).ForEach {
		if key.Str != "model" {
			out += key.Raw + ":" + value.Raw + ","
		}
	}
	return event.Object(out + `"model":"` + model + `"}`)
}

// tierOfAgent returns the tier that names an agent most closely: in full, then without its plugin,
// then by a glob.
func tierOfAgent(tiers []table.Tier, agent string) (name string) {
	best := 0
	for _, tier := range tiers {
		for _, glob := range tier.Agents {
			if fit := closeness(glob, agent); fit > best {
				best, name = fit, tier.Name
			}
		}
	}
	return name
}

func closeness(glob, agent string) int {
	switch {
	case !table.NamesAgent(glob, agent):
		return 0
	case strings.ContainsAny(glob, "*?[{"):
		return 1
	case !strings.EqualFold(glob, agent):
		return 2
	}
	return 3
}
