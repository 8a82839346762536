package policy

import (
	"cmp"
	"fmt"
	"slices"

	"go.yaml.in/yaml/v3"

	"deputy/hook/table"
	"deputy/sources/front"
)

// setting is one checked value of the frontmatter, waiting to be laid over a policy.
type setting struct {
	line  int
	apply func(*layer)
}

// set keeps what a value does until its file is merged.
func (v value) set(apply func(*layer)) { v.settings = append(v.settings, setting{v.node.Line, apply}) }

// Names in the order of their constants in package table.
var (
	talkLevels = []string{"normal", "quiet", "eager", "off"}
	gateModes  = []string{"deny", "ask", "warn", "off"}
	tierNames  = []string{"fast", "default", "powerful"}
	actions    = []string{"publish", "send", "charge", "deploy"}
)

func (r *reader) readHead(head string) {
	node, problem := front.Tree(head)
	if problem != nil {
		r.fail(problem.Line, problem.Cause, "indent with spaces, and put globs and text that holds a colon in quotes")
	} else if node != nil {
		value{reader: r, node: node}.mapping(sections())
	}
}

func sections() keys {
	return keys{
		"router":           readRouter,
		"gate":             readGate,
		"workers":          readWorkers,
		"subagentDefaults": readTiers,
		"conventions":      forEach(readConvention),
		"notes":            forEach(with(value.glob, (*layer).addNotes)),
		"approval":         readApproval,
		"checks":           forEach(readCheck),
		"review":           readReview,
	}
}

// with joins the reading of a value to its effect.
func with[T string | int | bool](read func(value) T, apply func(*layer, T)) func(value) {
	return func(v value) {
		got := read(v)
		v.set(func(l *layer) { apply(l, got) })
	}
}

// mention reads a name, and keeps it with its place.
func mention(read func(value) string, use Use) func(value) string {
	return func(v value) string {
		text := read(v)
		v.set(func(l *layer) { l.Mentions = append(l.Mentions, Mention{text, use, l.path, l.line}) })
		return text
	}
}

func forEach(read func(value)) func(value) {
	return func(v value) {
		for _, item := range v.items() {
			read(item)
		}
	}
}

func oneOf(options []string) func(value) int {
	return func(v value) int { return v.choice(options...) }
}

func positive(v value) int { return v.number(1) }

func readRouter(v value) {
	v.mapping(keys{
		"talk": with(oneOf(talkLevels), func(l *layer, i int) { l.Table.Talk = table.Talk(i) }),
		"mute": forEach(with(value.glob, func(l *layer, name string) { l.Mute = append(l.Mute, Name{name, l.path, l.line}) })),
	})
}

func readGate(v value) {
	v.mapping(keys{
		"mode":       with(oneOf(gateModes), func(l *layer, i int) { l.Table.Gate.Mode = table.GateMode(i) }),
		"fallback":   with(value.flag, func(l *layer, on bool) { l.Table.Gate.Fallback = on }),
		"gated":      forEach(with(value.glob, func(l *layer, glob string) { l.Table.Gate.Gated = append(l.Table.Gate.Gated, glob) })),
		"pass":       forEach(with(value.glob, func(l *layer, glob string) { l.Table.Gate.Pass = append(l.Table.Gate.Pass, glob) })),
		"roots":      forEach(with(value.text, (*layer).addRoot)),
		"smallEdits": with(func(v value) int { return v.number(0) }, func(l *layer, n int) { l.Table.Gate.SmallEdits = n }),
	})
}

func readWorkers(v value) {
	v.mapping(keys{
		"calls":         with(positive, func(l *layer, n int) { l.Table.Workers.Cap.Calls = n }),
		"minutes":       with(positive, func(l *layer, n int) { l.Table.Workers.Cap.Minutes = n }),
		"warnOnly":      with(value.flag, func(l *layer, on bool) { l.Table.Workers.WarnOnly = on }),
		"hardStop":      with(value.flag, func(l *layer, on bool) { l.Table.Workers.NoHardStop = !on }),
		"silentMinutes": with(positive, func(l *layer, n int) { l.Table.Workers.SilentMinutes = n }),
	})
}

func readTiers(v value) {
	tiers := keys{}
	for _, name := range tierNames {
		tiers[name] = func(v value) { readTier(v, name) }
	}
	v.mapping(tiers)
}

func readTier(v value, name string) {
	model := with(value.model, func(l *layer, model string) {
		if l.permits(fmt.Sprintf("run the %s tier on the model %q", name, model)) {
			l.tier(name).Model = model
		}
	})
	if v.node.Kind == yaml.ScalarNode {
		model(v)
		return
	}
	v.mapping(keys{
		"model":   model,
		"calls":   with(positive, func(l *layer, n int) { l.tier(name).Cap.Calls = n }),
		"minutes": with(positive, func(l *layer, n int) { l.tier(name).Cap.Minutes = n }),
		"agents":  forEach(with(mention(value.glob, AgentName), func(l *layer, glob string) { l.assignTier(name, glob) })),
	})
}

func readConvention(v value) {
	var file string
	var convention table.Convention
	v.require("file", keys{
		"file":   func(v value) { file = v.text() },
		"paths":  func(v value) { convention.Paths = v.each(value.glob) },
		"shapes": func(v value) { convention.Shapes = v.each(mention(value.shape, TaskShape)) },
	})
	v.set(func(l *layer) { l.addConvention(file, convention) })
}

func readCheck(v value) {
	var check Check
	v.require("run", keys{
		"run":     func(v value) { check.Run = v.text() },
		"timeout": func(v value) { check.Timeout = v.timeout() },
		"agents":  func(v value) { check.Agents = v.each(mention(value.glob, AgentName)) },
		"shapes":  func(v value) { check.Shapes = v.each(mention(value.shape, TaskShape)) },
	})
	check.Timeout = cmp.Or(check.Timeout, defaultTimeout)
	v.set(func(l *layer) {
		if l.permits(fmt.Sprintf("run the command %q", check.Run)) {
			l.Checks = append(l.Checks, check)
		}
	})
}

// require reads a mapping in which one key must have a value.
func (v value) require(key string, known keys) {
	read, found, faults := known[key], false, len(v.problems)
	known[key] = func(v value) {
		found = true
		read(v)
	}
	v.mapping(known)
	if !found && len(v.problems) == faults {
		v.fail(v.node.Line, fmt.Sprintf("each item of %s needs the key %q", v.key, key), "")
	}
}

func readApproval(v value) {
	var listed [2][]int
	actionList := func(side int, apply func(*layer, string)) func(value) {
		return forEach(func(v value) {
			faults, i := len(v.problems), v.choice(actions...)
			if len(v.problems) > faults {
				return
			}
			if slices.Contains(listed[1-side], i) {
				v.fail(v.node.Line, fmt.Sprintf("%q is in both approval.preapproved and approval.always", actions[i]), "keep one")
			}
			listed[side] = append(listed[side], i)
			v.set(func(l *layer) { apply(l, actions[i]) })
		})
	}
	v.mapping(keys{
		"preapproved": actionList(0, (*layer).preapprove),
		"always":      actionList(1, (*layer).alwaysAsk),
		"budget": func(v value) {
			v.mapping(keys{
				"calls":   with(positive, func(l *layer, n int) { l.setBudget(&l.Table.Approval.Budget.Calls, n, "calls") }),
				"minutes": with(positive, func(l *layer, n int) { l.setBudget(&l.Table.Approval.Budget.Minutes, n, "minutes") }),
			})
		},
		"connections": func(v value) {
			v.set(func(l *layer) { l.Table.Approval.LimitConnections = true })
			forEach(with(value.glob, (*layer).authorise))(v)
		},
	})
}

func readReview(v value) {
	v.mapping(keys{
		"enabled": with(value.flag, func(l *layer, on bool) {
			if !on || l.Review.Enabled || l.permits("have a model review every report") {
				l.Review.Enabled = on
			}
		}),
		"model": with(value.model, func(l *layer, model string) {
			if l.permits(fmt.Sprintf("review reports with the model %q", model)) {
				l.Review.Model = model
			}
		}),
	})
}
