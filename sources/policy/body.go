package policy

import (
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/extension"
	tables "github.com/yuin/goldmark/extension/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"
	"github.com/yuin/goldmark/util"

	"deputy/sources/front"
)

// body is the Markdown of a file.
type body struct {
	*reader
	source    string
	starts    []int // the offset of each line
	firstLine int
}

// part is one top-level block, as house rules would hold it.
type part struct {
	text  string // "" for a table of ours or a comment
	level int    // of a heading; else 0
	table bool   // a table of ours
}

// blockParser knows only the blocks that bear on tables. Cells and prose are taken as written.
func blockParser() parser.Parser {
	return parser.NewParser(
		parser.WithBlockParsers(
			util.Prioritized(parser.NewSetextHeadingParser(), 100),
			util.Prioritized(parser.NewThematicBreakParser(), 200),
			util.Prioritized(parser.NewCodeBlockParser(), 500),
			util.Prioritized(parser.NewATXHeadingParser(), 600),
			util.Prioritized(parser.NewFencedCodeBlockParser(), 700),
			util.Prioritized(parser.NewHTMLBlockParser(), 900),
			util.Prioritized(parser.NewParagraphParser(), 1000),
		),
		parser.WithParagraphTransformers(util.Prioritized(extension.NewTableParagraphTransformer(), 200)),
	)
}

func (r *reader) readBody(block front.Block) {
	b := body{reader: r, source: blankComments(block.Body), starts: []int{0}, firstLine: block.BodyLine}
	for line := range strings.Lines(b.source) {
		b.starts = append(b.starts, b.starts[len(b.starts)-1]+len(line))
	}
	var parts []part
	document := blockParser().Parse(text.NewReader([]byte(b.source)))
	for node := document.FirstChild(); node != nil; node = node.NextSibling() {
		start := b.start(node)
		p := part{text: b.source[start:max(start, b.start(node.NextSibling()))]}
		switch node := node.(type) {
		case *ast.Heading:
			p.level = node.Level
		case *tables.Table:
			if p.table = b.readTable(node); p.table {
				p.text = ""
			}
		case *ast.Paragraph:
			b.checkStrayRows(start, p.text, len(parts) > 0 && parts[len(parts)-1].table)
		case *ast.ThematicBreak:
			p.text = ""
		}
		parts = append(parts, p)
	}
	r.HouseRules = houseRules(parts)
}

// start returns the offset of the first line of a block, or the end of the text for none.
func (b body) start(node ast.Node) int {
	if node == nil {
		return len(b.source)
	}
	offset := node.Pos()
	if _, ok := node.(*tables.Table); ok {
		offset = node.FirstChild().FirstChild().Pos()
	} else if node.Kind() == ast.KindHeading && node.Lines().Len() > 0 {
		offset = node.Lines().At(0).Start
	}
	return b.starts[b.line(offset)-b.firstLine]
}

// line returns the line of the file that holds an offset of the body.
func (b body) line(offset int) int {
	next, _ := slices.BinarySearch(b.starts, max(offset, 0)+1)
	return b.firstLine + next - 1
}

var (
	codeOrComment = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile("(?s)```.*?(?:```|$)|`[^`\n]*`|<!--.*?(?:-->|$)") })
	blankLines    = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`[ \t]*\n(?:[ \t]*\n)+`) })
)

// blankComments takes HTML comments out and leaves their line ends, so that positions stay true.
func blankComments(markdown string) string {
	if !strings.Contains(markdown, "<!--") {
		return markdown
	}
	return codeOrComment().ReplaceAllStringFunc(markdown, func(match string) string {
		if match[0] == '`' {
			return match
		}
		return strings.Repeat("\n", strings.Count(match, "\n"))
	})
}

// houseRules joins the prose, without the headings whose sections hold only our tables.
func houseRules(parts []part) string {
	var prose, table [7]bool // what has been seen since the last heading of each level or above
	var kept []string
	for _, p := range slices.Backward(parts) {
		if p.level == 0 || prose[p.level] || !table[p.level] {
			kept = append(kept, p.text)
		}
		for level := 1; level < len(prose); level++ {
			if p.level == 0 {
				prose[level], table[level] = prose[level] || p.text != "", table[level] || p.table
			} else if level >= p.level {
				prose[level], table[level] = false, false
			}
		}
	}
	slices.Reverse(kept)
	return strings.TrimSpace(blankLines().ReplaceAllString(strings.Join(kept, ""), "\n\n"))
}
