package fields

import (
	"strings"
	"sync"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"
)

// maxBody is how much of a body is indexed. What an entry is for has been said long before.
const maxBody = 48 << 10

// blocks parses block structure only: the tokenizer drops inline marks by itself.
var blocks = sync.OnceValue(func() parser.Parser {
	return parser.NewParser(parser.WithBlockParsers(parser.DefaultBlockParsers()...))
})

// outline is a Markdown body, sorted by kind of text.
type outline struct {
	headings, prose, code strings.Builder
	lead                  string // the first paragraph
}

// readOutline leaves out each section, and each list, that says what the entry is not for.
func readOutline(body string) *outline {
	source := []byte(body[:min(len(body), maxBody)])
	out := &outline{}
	skipBelow, skipList := 0, false // the level of the heading being skipped; a paragraph opened an exclusion
	for node := blocks().Parse(text.NewReader(source)).FirstChild(); node != nil; node = node.NextSibling() {
		if heading, ok := node.(*ast.Heading); ok && (skipBelow == 0 || heading.Level <= skipBelow) {
			if skipBelow = 0; excludedFrom(string(heading.Lines().Value(source))) >= 0 {
				skipBelow = heading.Level
			}
		}
		if skipBelow != 0 || skipList && node.Kind() == ast.KindList {
			skipList = false
			continue
		}
		skipList = out.add(node, source)
	}
	return out
}

// add files a block's text, and reports whether it ends by opening an exclusion.
func (o *outline) add(node ast.Node, source []byte) (opens bool) {
	for child := node.FirstChild(); child != nil && child.Type() == ast.TypeBlock; child = child.NextSibling() {
		o.add(child, source)
	}
	content := string(node.Lines().Value(source))
	to := &o.prose
	switch node.Kind() {
	case ast.KindHeading:
		to = &o.headings
	case ast.KindCodeBlock, ast.KindFencedCodeBlock:
		to = &o.code
	default:
		var excluded string
		content, excluded = Positive(content)
		opens = opensList(excluded)
		if o.lead == "" {
			o.lead = content
		}
	}
	to.WriteString(content)
	to.WriteByte('\n')
	return opens
}
