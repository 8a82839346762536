// Package front reads the YAML frontmatter of Markdown files, as leniently as Claude Code does.
//
// YAML is kept as a syntax tree and aliases are never expanded, so a file cannot cost more than
// its size.
package front

import (
	"regexp"
	"strconv"
	"strings"
	"sync"

	"github.com/adrg/frontmatter"
	"go.yaml.in/yaml/v3"

	"deputy/sources/diag"
	"deputy/sources/textfile"
)

const fence = "---"

// Block is a file cut at the fences of its frontmatter.
type Block struct {
	Head     string // the YAML, after as many empty lines as keep its line numbers true
	Body     string
	BodyLine int // the line of the file on which Body starts
}

// Split cuts decoded text at its fences. Without both, found is false and all of it is the body.
func Split(text string) (block Block, found bool) {
	var head string
	keep := frontmatter.NewFormat(fence, fence, func(data []byte, _ any) error { //nolint:forbidigo // the library's signature
		head = string(data)
		return nil
	})
	body, err := frontmatter.MustParse(strings.NewReader(text), nil, keep)
	if err != nil {
		return Block{Body: text, BodyLine: 1}, false
	}
	start := len(text) - len(body)
	padding := strings.Repeat("\n", textfile.Line(text, strings.Index(text, fence)))
	return Block{Head: padding + head, Body: text[start:], BodyLine: textfile.Line(text, start)}, true
}

// Opens reports whether the first line of text that is not blank is a fence.
func Opens(text string) bool {
	first, _, _ := strings.Cut(strings.TrimSpace(text), "\n")
	return strings.TrimSpace(first) == fence
}

var yamlError = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(?s)^(?:yaml: )?(?:line (\d+): )?(.*)`)
})

// Tree parses YAML strictly. The node is nil for an empty document. The problem has no path.
func Tree(head string) (*yaml.Node, *diag.Problem) {
	var document yaml.Node
	if err := yaml.Unmarshal([]byte(head), &document); err != nil {
		parts := yamlError().FindStringSubmatch(err.Error())
		line, _ := strconv.Atoi(parts[1])
		return nil, &diag.Problem{Line: max(line, 1), Cause: "the frontmatter is not valid YAML: " + parts[2]}
	}
	if len(document.Content) == 0 || IsNull(document.Content[0]) {
		return nil, nil
	}
	return document.Content[0], nil
}

// IsNull reports whether a value was left empty.
func IsNull(node *yaml.Node) bool { return node.ShortTag() == "!!null" }

// Resolve follows an alias to the value that it names.
func Resolve(node *yaml.Node) *yaml.Node {
	if node.Kind == yaml.AliasNode {
		return node.Alias
	}
	return node
}
