package policy

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/agnivade/levenshtein"
	"github.com/yuin/goldmark/ast"
	tables "github.com/yuin/goldmark/extension/ast"
)

// layout is one kind of table. Its first two columns tell it from the others.
type layout struct {
	columns []string
	read    func(r *reader, line int, cells []string) // cells are in the order of columns
}

func layouts() []layout {
	return []layout{
		{[]string{"Shape", "Vehicles", "Reason", "Tier"}, (*reader).readRow},
		{[]string{"Shape", "Says", "About"}, (*reader).readShape},
		{[]string{"Prompt", "Specialist"}, (*reader).readExample},
	}
}

// layoutOf recognises a header, also one with a slip, which would otherwise pass as prose.
func layoutOf(header []string) (layout, bool) {
	if len(header) < 2 {
		return layout{}, false
	}
	for slips := range 3 {
		for _, l := range layouts() {
			if distance(header, l.columns[0])+distance(header, l.columns[1]) <= slips {
				return l, true
			}
		}
	}
	return layout{}, false
}

// distance returns the fewest edits that turn a cell of the header into the column's name.
func distance(header []string, column string) int {
	least := len(column)
	for _, cell := range header {
		if len(cell) < 2*len(column) {
			least = min(least, levenshtein.ComputeDistance(strings.ToLower(cell), strings.ToLower(column)))
		}
	}
	return least
}

func headerNames(cells []string) []string {
	names := make([]string, len(cells))
	for i, cell := range cells {
		names[i] = strings.Trim(strings.TrimSuffix(strings.ToLower(cell), "(optional)"), " \t*_`")
	}
	return names
}

// readTable reads a table and reports whether it is one of ours.
func (b body) readTable(table *tables.Table) bool {
	header, line := headerNames(b.cells(table.FirstChild())), b.line(b.start(table))
	l, ours := layoutOf(header)
	if !ours {
		return false
	}
	positions, faults := make([]int, len(header)), len(b.problems)
	for i, name := range header {
		if positions[i] = indexFold(l.columns, name); positions[i] < 0 {
			b.fail(line, fmt.Sprintf("unknown column %q", name), nearest(name, l.columns))
		} else if slices.Contains(positions[:i], positions[i]) {
			b.fail(line, fmt.Sprintf("the column %q is there twice", name), "keep one")
		}
	}
	if len(b.problems) > faults || faults > maxProblems {
		return true
	}
	for row := table.FirstChild().NextSibling(); row != nil; row = row.NextSibling() {
		cells, line := make([]string, len(l.columns)), b.line(row.Pos())
		for i, cell := range b.cells(row) {
			cells[positions[i]] = cell
		}
		if b.overflows(row) {
			b.fail(line, "the row has more cells than the header", `write \| for a bar inside a cell`)
		} else if strings.Join(cells, "") != "" {
			l.read(b.reader, line, cells)
		}
	}
	return true
}

func (b body) cells(row ast.Node) []string {
	var cells []string
	for cell := row.FirstChild(); cell != nil; cell = cell.NextSibling() {
		text := ""
		if cell.Lines().Len() > 0 {
			segment := cell.Lines().At(0)
			text = b.source[segment.Start:segment.Stop]
		}
		cells = append(cells, strings.TrimSpace(strings.ReplaceAll(text, `\|`, "|")))
	}
	return cells
}

// overflows reports whether text follows the last cell; Markdown would drop it without a word.
func (b body) overflows(row ast.Node) bool {
	last := row.LastChild().Lines()
	if last.Len() == 0 {
		return false
	}
	rest, _, _ := strings.Cut(b.source[last.At(0).Stop:], "\n")
	return strings.Trim(rest, "| \t") != ""
}

var sequence = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`(?i)[\s,](?:and\s+)?then\s|->|→`) })

func (r *reader) readRow(line int, cells []string) {
	row := Row{Shape: r.shapeCell(line, cells[0]), Reason: cells[2], Path: r.Path, Line: line}
	for _, step := range sequence().Split(cells[1]+" ", -1) {
		vehicles := split(step, ",", bareName)
		if len(vehicles) == 0 {
			r.fail(line, "a step of the row names no vehicle", `write names or globs, joined by commas or "then"`)
		}
		for _, vehicle := range vehicles {
			if !validGlob(vehicle) {
				r.fail(line, fmt.Sprintf("%q is neither a name nor a glob", vehicle), "list alternatives with commas, and close every [")
			}
		}
		row.Steps = append(row.Steps, vehicles)
	}
	if tier := bareName(cells[3]); !isNone(tier) {
		if row.Tier = strings.ToLower(tier); !slices.Contains(tierNames, row.Tier) {
			r.fail(line, fmt.Sprintf("unknown tier %q", tier), nearest(tier, tierNames))
		}
	}
	r.Rows = append(r.Rows, row)
}

func (r *reader) readShape(line int, cells []string) {
	shape := Shape{Name: r.shapeCell(line, cells[0]), Says: split(cells[1], ";", unquote), About: cells[2], Path: r.Path, Line: line}
	if len(shape.Says) == 0 {
		r.fail(line, "the shape says nothing", `write what people type, with ";" between phrases`)
	}
	r.Shapes = append(r.Shapes, shape)
}

func (r *reader) readExample(line int, cells []string) {
	example := Example{Prompt: unquote(cells[0]), Specialist: bareName(cells[1]), Path: r.Path, Line: line}
	if example.Prompt == "" || example.Specialist == "" {
		r.fail(line, "an example needs a prompt and a specialist", `write "none" for an ordinary turn`)
	}
	if isNone(example.Specialist) {
		example.Specialist = ""
	}
	r.Examples = append(r.Examples, example)
}

func (r *reader) shapeCell(line int, cell string) string {
	name := shapeName(cell)
	if name == "" {
		r.fail(line, "the row names no shape", "")
	}
	return name
}

func split(cell, separator string, clean func(string) string) []string {
	var items []string
	for item := range strings.SplitSeq(cell, separator) {
		if item = clean(item); item != "" {
			items = append(items, item)
		}
	}
	return items
}

// bareName takes off what people and Markdown formatters put around a name.
func bareName(text string) string {
	text = strings.TrimPrefix(strings.Trim(strings.TrimSpace(text), "` "), "/")
	return strings.ReplaceAll(strings.ReplaceAll(text, `\*`, "*"), `\_`, "_")
}

// unquote takes off one pair of quotes around the whole of a text.
func unquote(text string) string {
	text = strings.TrimSpace(text)
	if len(text) > 2 && text[0] == '"' && strings.IndexByte(text[1:], '"') == len(text)-2 {
		return text[1 : len(text)-1]
	}
	return text
}

func isNone(name string) bool {
	return strings.Trim(name, "-–—") == "" || strings.EqualFold(name, "none")
}
