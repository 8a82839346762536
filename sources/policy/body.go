package policy

import (
	"fmt"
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

// Markdown pads every row of a table to its width, so memory grows with the product of these.
const (
	maxLines   = 50_000
	maxColumns = 32
)

// body is the Markdown of a file.
type body struct {
	*reader
	source  string
	starts  []int // the offset of each line that is not blank
	numbers []int // and its line in the file
}

// part is one top-level block, as house rules would hold it.
type part struct {
	text  string // "" for a table of ours or a horizontal rule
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

// newBody takes out comments, and the blank lines between two rows, at which Markdown would end a
// table. The rows below would otherwise become house rules.
func newBody(r *reader, block front.Block) body {
	b := body{reader: r}
	var source strings.Builder
	lines := strings.Split(blankComments(block.Body), "\n")
	if len(lines) > maxLines {
		r.fail(0, fmt.Sprintf("longer than the limit of %d lines", maxLines), "")
		return b
	}
	gap, afterRow := 0, false
	for i, line := range lines {
		if strings.TrimSpace(line) == "" {
			gap++
			continue
		}
		isRow := strings.HasPrefix(strings.TrimSpace(line), "|")
		isHeader := i+1 < len(lines) && isDelimiter(lines[i+1])
		if isDelimiter(line) && strings.Count(line, "|") > maxColumns+1 {
			r.fail(block.BodyLine+i, fmt.Sprintf("the table is wider than the limit of %d columns", maxColumns), "")
			continue
		}
		if gap > 0 && (!afterRow || !isRow || isHeader) {
			source.WriteByte('\n')
		}
		b.starts, b.numbers = append(b.starts, source.Len()), append(b.numbers, block.BodyLine+i)
		source.WriteString(strings.TrimRight(line, " \t") + "\n")
		gap, afterRow = 0, isRow
	}
	b.source = source.String()
	return b
}

// isDelimiter reports whether a line is like the |---|---| below a header.
func isDelimiter(line string) bool {
	return strings.Contains(line, "-") && strings.Trim(line, "|-: \t") == ""
}

func (r *reader) readBody(block front.Block) {
	b := newBody(r, block)
	var parts []part
	document := blockParser().Parse(text.NewReader([]byte(b.source)))
	for node := document.FirstChild(); node != nil; node = node.NextSibling() {
		start := b.start(node)
		p := part{text: b.source[start:max(start, b.start(node.NextSibling()))]}
		switch node := node.(type) {
		case *ast.Heading:
			p.level = node.Level
			b.checkStrays(start, p.text) // settings above a "---" make a heading
		case *tables.Table:
			if p.table = b.readTable(node); p.table {
				p.text = ""
			}
		case *ast.Paragraph:
			b.checkStrays(start, p.text)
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
	return b.starts[b.index(offset)]
}

// line returns the line of the file that holds an offset of the body.
func (b body) line(offset int) int { return b.numbers[b.index(offset)] }

func (b body) index(offset int) int {
	next, _ := slices.BinarySearch(b.starts, offset+1)
	return max(next-1, 0)
}

// checkStrays reports prose that was meant as settings, or as a table of ours.
func (b body) checkStrays(offset int, prose string) {
	for text := range strings.Lines(prose) {
		if key, rest, ok := strings.Cut(text, ":"); ok && (rest == "\n" || strings.HasPrefix(rest, " {") || strings.HasPrefix(rest, " [")) && sections()[key] != nil {
			b.fail(b.line(offset), "settings stand outside the frontmatter", `put them at the top of the file, between two lines "---"`)
			return
		}
		if _, ours := layoutOf(headerNames(strings.Split(strings.TrimSpace(text), "|"))); ours {
			b.fail(b.line(offset), "this header starts no table", "follow it with a line such as |---|---| that has as many cells")
			return
		}
		offset += len(text)
	}
}

var codeOrComment = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile("(?s)```.*?(?:```|$)|`[^`\n]*`|<!--.*?(?:-->|$)") })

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
	var prose, table [7]bool // what lies between here and the next heading of each level or above
	var kept []string
	for _, p := range slices.Backward(parts) {
		if p.text != "" && (p.level == 0 || prose[p.level] || !table[p.level]) {
			kept = append(kept, strings.TrimRight(p.text, "\n"))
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
	return strings.Join(kept, "\n\n")
}
