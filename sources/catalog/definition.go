package catalog

import (
	"bytes"
	"cmp"
	"path/filepath"
	"strings"

	"deputy/hook/table"
	"deputy/sources/diag"
	"deputy/sources/front"
	"deputy/sources/textfile"
)

// The largest files that the client loads, in bytes.
const (
	maxSize      = 1 << 20
	maxSkillSize = 1_000_000
)

// definition is the content of one Markdown file.
type definition struct {
	front.Document
	size int
}

func loadDefinition(path string) (*definition, error) {
	data, err := textfile.Bytes(path)
	if err != nil {
		return nil, err
	}
	if bytes.HasPrefix(data, []byte("---")) && bytes.IndexByte(data, 0) >= 0 { // text, whatever stray bytes follow
		data = bytes.ReplaceAll(data, []byte{0}, nil)
	}
	text, err := textfile.Decode(data)
	if err != nil {
		return nil, err
	}
	doc := front.Parse(text)
	switch {
	case bytes.HasPrefix(data, []byte("\xff\xfe")), bytes.HasPrefix(data, []byte("\xfe\xff")):
		doc.Fields, doc.Fault = nil, &diag.Problem{Line: 1, Cause: "saved as UTF-16, which the client cannot read", Fix: "save it as UTF-8"}
	case doc.Fields != nil && bytes.IndexByte(data, '\n') < 0:
		doc.Fields, doc.Fault = nil, &diag.Problem{Line: 1, Cause: "its lines end in CR alone, which the client cannot read", Fix: "save it with LF or CRLF"}
	}
	return &definition{doc, len(data)}, nil
}

// entry returns what the client makes of the candidate, or why it makes nothing of it.
func (c candidate) entry() (Entry, *diag.Problem) {
	if problem := c.unusable(); problem != nil {
		return Entry{}, new(c.at(*problem))
	}
	fields := c.file.Fields
	entry := Entry{
		Name: c.prefix + c.name, Kind: c.kind, Scope: c.scope, Plugin: c.plugin, Path: c.path,
		Description: c.file.Description, Body: c.file.Body,
	}
	if c.selfName && fields.Text("name") != "" {
		entry.Name = c.prefix + fields.Text("name")
		if c.kind == table.Skill {
			entry.Name = c.prefix + pluginSkillName(fields.Text("name"))
		}
	}
	switch {
	case c.kind == table.Agent:
		if c.plugin == "" {
			entry.Name = fields.Text("name")
		}
		entry.Description = strings.ReplaceAll(entry.Description, `\n`, "\n")
		entry.Listed, entry.Launches = true, launches(fields)
		entry.CanWrite, entry.Skills, entry.Servers = canWrite(fields), words(fields, "skills"), servers(fields)
	case c.plugin != "":
		entry.WhenToUse = fields.Text("when_to_use")
		entry.Listed = c.described || fields.Text("description") != "" || entry.WhenToUse != ""
	default:
		entry.WhenToUse = fields.Text("when_to_use")
		entry.Listed = c.kind == table.Command || len(fields.Items("paths")) == 0 || fields.Text("paths") == "**"
	}
	return entry, nil
}

// unusable says why the client does not load the file. Only agents outside plugins need a frontmatter.
func (c candidate) unusable() *diag.Problem {
	switch {
	case c.kind == table.Skill && textfile.Missing(c.err):
		return &diag.Problem{Cause: "not found, so the folder is no skill", Fix: "the client reads only " + filepath.Join("skills", "NAME", skillFile) + ", in capitals"}
	case c.err != nil:
		return new(problemOf(c.path, c.err))
	case c.file.size > maxSize, c.kind == table.Skill && c.file.size > maxSkillSize:
		return &diag.Problem{Cause: "larger than the client's limit of about 1 MB", Fix: "move the details to other files"}
	case c.kind != table.Agent || c.plugin != "":
		return nil
	}
	fields := c.file.Fields
	switch {
	case fields == nil:
		return cmp.Or(c.file.Fault, &diag.Problem{Line: 1, Cause: "an agent needs a frontmatter", Fix: "give it a name and a description"})
	case !fields.IsText("name"):
		return &diag.Problem{Line: fields.Line("name"), Cause: "an agent needs a name that is text", Fix: `write name: "` + c.name + `"`}
	case strings.Contains(fields.Text("name"), ":"):
		return &diag.Problem{Line: fields.Line("name"), Cause: "only a plugin's agent may have a colon in its name", Fix: "use a hyphen"}
	case strings.HasPrefix(fields.Text("name"), "-"):
		return &diag.Problem{Line: fields.Line("name"), Cause: "an agent's name must not start with a hyphen"}
	case !fields.IsText("description"):
		return cmp.Or(c.file.Fault, &diag.Problem{Line: fields.Line("description"), Cause: "an agent needs a description that is text", Fix: "say when to use it"})
	}
	return nil
}

func (c candidate) at(problem diag.Problem) diag.Problem {
	problem.Path = c.path
	return problem
}
