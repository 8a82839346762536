package policy

import (
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"
	"time"
	"unicode"

	"github.com/bmatcuk/doublestar/v4"
	"go.yaml.in/yaml/v3"

	"deputy/sources/diag"
	"deputy/sources/front"
)

const (
	maxNumber      = 1_000_000
	maxGroups      = 8                // each multiplies the time that a match can take
	maxTimeout     = 10 * time.Minute // the client gives a hook no longer
	defaultTimeout = time.Minute
)

// value is one value of the frontmatter. Its methods report what is wrong with it and then return
// something harmless, since a file with any fault is not used.
type value struct {
	*reader
	node *yaml.Node
	key  string // such as "gate.mode"
}

// keys maps each key of a mapping to what reads its value.
type keys map[string]func(value)

func (v value) reject(want, fix string) {
	got := strconv.Quote(v.node.Value)
	switch v.node.Kind {
	case yaml.SequenceNode:
		got = "a list"
	case yaml.MappingNode:
		got = "a mapping"
	case yaml.AliasNode:
		got, fix = "a YAML alias", "put a value that starts with * in quotes"
	}
	v.fail(v.node.Line, fmt.Sprintf("%s must be %s, not %s", v.name(), want, got), fix)
}

func (v value) name() string {
	if v.key == "" {
		return "the frontmatter"
	}
	return v.key
}

// mapping reads each key, in any letter case. A key without a value is left at its default.
func (v value) mapping(known keys) {
	names := slices.Sorted(maps.Keys(known))
	if v.node.Kind != yaml.MappingNode {
		v.reject("a mapping", "its keys are "+strings.Join(names, ", "))
		return
	}
	seen := map[string]int{}
	for pair := range slices.Chunk(v.node.Content, 2) {
		key, i := pair[0], indexFold(names, pair[0].Value)
		switch {
		case i < 0:
			v.fail(key.Line, fmt.Sprintf("unknown key %q in %s", key.Value, v.name()), nearest(key.Value, names))
		case seen[names[i]] > 0:
			v.fail(key.Line, fmt.Sprintf("the key %q is already set on line %d", key.Value, seen[names[i]]), "keep one")
		default:
			seen[names[i]] = key.Line
			if !front.IsNull(pair[1]) {
				known[names[i]](value{v.reader, pair[1], strings.TrimPrefix(v.key+"."+names[i], ".")})
			}
		}
	}
}

// items returns the items of a list. One value counts as a list of one.
func (v value) items() []value {
	if v.node.Kind != yaml.SequenceNode {
		return []value{v}
	}
	var items []value
	for _, node := range v.node.Content {
		if !front.IsNull(node) {
			items = append(items, value{v.reader, node, v.key})
		}
	}
	return items
}

// each reads every item of a list as text.
func (v value) each(read func(value) string) []string {
	var texts []string
	for _, item := range v.items() {
		texts = append(texts, read(item))
	}
	return texts
}

func (v value) text() string {
	text := strings.TrimSpace(v.node.Value)
	if v.node.Kind != yaml.ScalarNode || text == "" {
		v.reject("text", "")
		return ""
	}
	return text
}

func (v value) glob() string {
	glob := strings.TrimPrefix(v.text(), "./")
	if !validGlob(glob) {
		v.reject("a glob", fmt.Sprintf("close every [ and {, and use at most %d {groups}", maxGroups))
	}
	return glob
}

func validGlob(glob string) bool {
	return strings.Count(glob, "{") <= maxGroups && doublestar.ValidatePattern(glob)
}

func (v value) shape() string { return shapeName(v.text()) }

func (v value) model() string {
	model := v.text()
	if strings.ContainsFunc(model, unicode.IsSpace) {
		v.reject("the name of one model", "such as haiku, sonnet or opus")
	}
	return model
}

// choice returns the position of the value among the options.
func (v value) choice(options ...string) int {
	i := indexFold(options, v.node.Value)
	if i < 0 || v.node.Kind != yaml.ScalarNode {
		v.reject("one of "+strings.Join(options, ", "), nearest(v.node.Value, options))
		return 0
	}
	return i
}

func (v value) flag() bool {
	i := indexFold([]string{"true", "false", "yes", "no", "on", "off"}, v.node.Value)
	if i < 0 || v.node.Kind != yaml.ScalarNode {
		v.reject("true or false", "")
	}
	return i%2 == 0
}

func (v value) number(least int) int {
	n, err := strconv.Atoi(v.node.Value)
	if err != nil || v.node.Kind != yaml.ScalarNode || n < least || n > maxNumber {
		v.reject(fmt.Sprintf("a whole number from %d to %d", least, maxNumber), "")
	}
	return n
}

func (v value) timeout() time.Duration {
	timeout, err := time.ParseDuration(v.node.Value)
	if err != nil {
		timeout, err = time.ParseDuration(v.node.Value + "s")
	}
	if err != nil || timeout <= 0 || timeout > maxTimeout {
		v.reject("a time of at most 10m", "write seconds, such as 90, or a time such as 2m")
	}
	return timeout
}

func indexFold(names []string, typed string) int {
	return slices.IndexFunc(names, func(name string) bool { return strings.EqualFold(name, strings.TrimSpace(typed)) })
}

// nearest is diag.Nearest for text of any length.
func nearest(typed string, valid []string) string {
	if typed == "" {
		return ""
	}
	return diag.Nearest(typed[:min(len(typed), 100)], valid)
}

// shapeName spells a shape in lower case with hyphens.
func shapeName(text string) string {
	words := strings.FieldsFunc(strings.ToLower(text), func(r rune) bool {
		return !unicode.In(r, unicode.Letter, unicode.Number, unicode.Mark) && r != '+' && r != '#'
	})
	return strings.Join(words, "-")
}
