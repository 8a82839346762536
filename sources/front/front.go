// Package front reads the YAML frontmatter of Markdown files, as leniently as Claude Code does.
//
// YAML is kept as a syntax tree and aliases are never expanded, so a file cannot cost more than
// its size.
package front

import (
	"errors"
	"regexp"
	"slices"
	"sort"
	"strconv"
	"strings"
	"sync"

	"github.com/adrg/frontmatter"
	"go.yaml.in/yaml/v3"

	"deputy/sources/diag"
	"deputy/sources/textfile"
)

const fence = "---"

// errFound stops the library at the closing fence, before it copies the body.
var errFound = errors.New("found")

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
		return errFound
	})
	if _, err := frontmatter.Parse(strings.NewReader(text), nil, keep); !errors.Is(err, errFound) {
		return Block{Body: text, BodyLine: 1}, false
	}
	opening := strings.Index(text, fence)
	_, rest, _ := strings.Cut(text[opening:], "\n")
	_, body, _ := strings.Cut(rest[len(head):], "\n")
	padding := strings.Repeat("\n", textfile.Line(text, opening))
	return Block{Head: padding + head, Body: body, BodyLine: textfile.Line(text, len(text)-len(body))}, true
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
	document, line, cause := parseYAML(head)
	if cause != "" {
		// The parser names where the enclosing block starts. The fault is on the first line from
		// there that makes it fail in the same way.
		lines := slices.Collect(strings.Lines(head))
		line = min(max(line, 1), len(lines))
		line += sort.Search(len(lines)-line, func(i int) bool {
			_, _, same := parseYAML(strings.Join(lines[:line+i], ""))
			return same == cause
		})
		return nil, &diag.Problem{Line: line, Cause: "the frontmatter is not valid YAML: " + cause}
	}
	if len(document.Content) == 0 || IsNull(document.Content[0]) {
		return nil, nil
	}
	return document.Content[0], nil
}

func parseYAML(text string) (document yaml.Node, line int, cause string) {
	if err := yaml.Unmarshal([]byte(text), &document); err != nil {
		parts := yamlError().FindStringSubmatch(err.Error())
		line, _ = strconv.Atoi(parts[1])
		cause = parts[2]
	}
	return document, line, cause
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
