package front

import (
	"cmp"
	"regexp"
	"slices"
	"strings"
	"sync"
	"unicode"

	"github.com/tidwall/gjson"
	"go.yaml.in/yaml/v3"

	"deputy/sources/diag"
	"deputy/sources/textfile"
)

// Document is a Markdown file as the client reads it.
type Document struct {
	Fields      Fields        // what the client sees; nil if it sees no frontmatter
	Description string        // what the author wrote, also where the client loses some or all of it
	Body        string        // the Markdown after the frontmatter
	Fault       *diag.Problem // what the client loses, and why; it has no path
}

// Parse reads decoded text. It never fails: what cannot be read is described in Fault.
func Parse(text string) Document {
	if !Opens(text) {
		return Document{Body: text}
	}
	block, closed := Split(text)
	doc := Document{Body: block.Body}
	// The client ends the frontmatter at the next "---", even in the middle of a line.
	seen, rest, ended := strings.Cut(strings.TrimPrefix(text, fence), fence)
	switch {
	case !strings.HasPrefix(text, fence):
		doc.Fault = &diag.Problem{Line: 1, Cause: "the frontmatter does not start the file", Fix: `remove the space before the first "---"`}
	case !ended:
		doc.Fault = &diag.Problem{Line: 1, Cause: "the frontmatter is never closed", Fix: `add a line "---" after its last key`}
	default:
		doc.Fields, doc.Fault = lenient(seen)
	}
	if !closed && ended && doc.Fields != nil {
		doc.Body = rest
	}
	doc.Description = doc.Fields.Text("description")
	switch {
	case doc.Fields == nil:
		doc.Description = salvage(cmp.Or(block.Head, text))
	case closed && strings.Contains(block.Head, fence):
		doc.recoverCut(block.Head, textfile.Line(seen, len(seen)))
	default:
		doc.recoverDescription()
	}
	return doc
}

// recoverCut reads the description from the whole of a frontmatter that the client cuts short.
func (d *Document) recoverCut(head string, line int) {
	d.Fault = &diag.Problem{Line: line, Cause: `the client ends the frontmatter at this "---" and loses the rest`, Fix: "remove it"}
	if whole, _ := lenient(head); whole.Text("description") != "" {
		d.Description = whole.Text("description")
	}
}

// recoverDescription keeps a description that is a list, or that YAML cuts at a word like #this.
func (d *Document) recoverDescription() {
	node := d.Fields["description"]
	switch {
	case node == nil:
	case node.Kind == yaml.SequenceNode:
		d.Description = strings.Join(d.Fields.Items("description"), ". ")
		d.Fault = &diag.Problem{Line: node.Line, Cause: "the description is a list, which the client ignores", Fix: "write it as one text"}
	case node.Style == 0 && len(node.LineComment) > 1 && node.LineComment[1] != ' ':
		d.Description += " " + node.LineComment
		d.Fault = &diag.Problem{Line: node.Line, Cause: `the client cuts the description at " #"`, Fix: "put it in quotes"}
	}
}

// lenient parses YAML and, like the client, tries again with awkward values put in quotes.
func lenient(head string) (Fields, *diag.Problem) {
	head = strings.Map(dropControl, head)
	node, problem := indentedTree(head)
	if problem != nil {
		node, problem = indentedTree(requote(unescapeJSON(head)))
	}
	switch {
	case problem != nil:
		problem.Fix = `put the value in quotes, or indent it below "|"`
		return nil, problem
	case node == nil:
		return Fields{}, nil
	case node.Kind != yaml.MappingNode:
		return nil, &diag.Problem{Line: node.Line, Cause: "the frontmatter has no keys", Fix: `write lines of "key: value"`}
	}
	return fieldsOf(node), nil
}

// dropControl removes the characters that YAML forbids and the client lets through.
func dropControl(r rune) rune {
	switch {
	case r == '\u2028', r == '\u2029':
		return ' '
	case r == '\ufffe', r == '\uffff', unicode.IsControl(r) && r != '\n' && r != '\t':
		return -1
	}
	return r
}

// indentedTree is Tree, but like the client it refuses a quoted text or a [list] that goes on at
// the start of a line.
func indentedTree(head string) (*yaml.Node, *diag.Problem) {
	node, problem := Tree(head)
	if node == nil || node.Kind != yaml.MappingNode || node.Style == yaml.FlowStyle {
		return node, problem
	}
	hasKey := map[int]bool{}
	for pair := range slices.Chunk(node.Content, 2) {
		hasKey[pair[0].Line] = true
	}
	for i, line := range strings.Split(head, "\n") {
		if line != "" && !hasKey[i+1] && !strings.ContainsAny(line[:1], " \t#-.]}") {
			return nil, &diag.Problem{Line: i + 1, Cause: "the frontmatter is not valid YAML: a value goes on without indentation"}
		}
	}
	return node, nil
}

var jsonEscape = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`(?i)\\ud[89ab][0-9a-f]{2}\\ud[c-f][0-9a-f]{2}|\\/`) })

// unescapeJSON decodes the escapes of JSON that only the client's parser knows: emoji and slashes.
func unescapeJSON(head string) string {
	return jsonEscape().ReplaceAllStringFunc(head, func(escape string) string { return gjson.Parse(`"` + escape + `"`).Str })
}

var keyLine = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^([a-zA-Z_-]+):\s+(.+)$`) })

func requote(head string) string {
	lines := strings.Split(head, "\n")
	for i, line := range lines {
		if parts := keyLine().FindStringSubmatch(line); parts != nil && needsQuotes(parts[2]) {
			lines[i] = parts[1] + ": '" + strings.ReplaceAll(parts[2], "'", "''") + "'"
		} else if rest := strings.TrimLeft(line, "\t"); rest != line {
			lines[i] = strings.Repeat("  ", len(line)-len(rest)) + rest
		}
	}
	return strings.Join(lines, "\n")
}

func needsQuotes(value string) bool {
	if first := value[0]; (first == '"' || first == '\'') && value[len(value)-1] == first {
		return false
	}
	return strings.ContainsAny(value, "{}[]*&#!|>%@`") || strings.Contains(value, ": ")
}

// salvage takes a description, and the indented lines after it, from YAML that does not parse.
func salvage(head string) string {
	_, rest, _ := strings.Cut(head, "\ndescription:")
	var parts []string
	for line := range strings.Lines(rest) {
		if len(parts) > 0 && line[0] != ' ' && line[0] != '\t' {
			break
		}
		parts = append(parts, strings.TrimSpace(line))
	}
	return strings.TrimLeft(strings.Join(parts, " "), "|>- ")
}
