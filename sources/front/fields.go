package front

import (
	"strings"

	"go.yaml.in/yaml/v3"
)

// Fields holds the top-level keys of a frontmatter. Of a repeated key, the last one counts.
type Fields map[string]*yaml.Node

func fieldsOf(mapping *yaml.Node) Fields {
	fields := Fields{}
	for i := 0; i+1 < len(mapping.Content); i += 2 {
		if value := Resolve(mapping.Content[i+1]); IsNull(value) {
			delete(fields, mapping.Content[i].Value)
		} else {
			fields[mapping.Content[i].Value] = value
		}
	}
	return fields
}

// Text returns a single value, or "" for a list, a mapping or a missing key.
func (f Fields) Text(key string) string {
	if node := f[key]; node != nil && node.Kind == yaml.ScalarNode {
		return strings.TrimSpace(node.Value)
	}
	return ""
}

// IsText reports whether the value is text, and not empty, a number or a boolean.
func (f Fields) IsText(key string) bool {
	return f.Text(key) != "" && f[key].ShortTag() != "!!int" && f[key].ShortTag() != "!!float" && f[key].ShortTag() != "!!bool"
}

// True reports whether a flag is set.
func (f Fields) True(key string) bool {
	switch strings.ToLower(f.Text(key)) {
	case "true", "yes", "on", "1":
		return true
	}
	return false
}

// Items returns a single value, the items of a list or the keys of a mapping. An item that is a
// mapping gives its keys.
func (f Fields) Items(key string) []string {
	node := f[key]
	if node == nil {
		return nil
	}
	if node.Kind != yaml.SequenceNode {
		return names(node)
	}
	var items []string
	for _, item := range node.Content {
		items = append(items, names(item)...)
	}
	return items
}

// Line returns the line of a key's value, or 1 if it has none.
func (f Fields) Line(key string) int {
	if node := f[key]; node != nil {
		return node.Line
	}
	return 1
}

func names(node *yaml.Node) []string {
	var found []string
	switch node.Kind {
	case yaml.ScalarNode:
		found = append(found, node.Value)
	case yaml.MappingNode:
		for i := 0; i < len(node.Content); i += 2 {
			found = append(found, node.Content[i].Value)
		}
	}
	return found
}
