// Package settings adds and removes hooks in a settings file of the client, and leaves every other
// byte of it as it was.
package settings

import (
	"bytes"
	"encoding/json"
	"errors"
	"slices"
	"strings"

	"github.com/tailscale/hujson"

	"deputy/sources/diag"
)

const (
	byteOrderMark = "\ufeff"
	repair        = "correct the file, then try again"
)

// document is a settings file as a syntax tree that keeps its white space.
type document struct {
	path    string
	text    []byte // without the byte order mark
	mark    string
	root    hujson.Value
	newline string
	indent  string
}

func parse(path string, data []byte) (*document, error) {
	d := &document{path: path, newline: "\n", indent: "  "}
	var marked bool
	if d.text, marked = bytes.CutPrefix(data, []byte(byteOrderMark)); marked {
		d.mark = byteOrderMark
	}
	if bytes.Contains(data, []byte("\r\n")) {
		d.newline = "\r\n"
	}
	if len(bytes.TrimSpace(d.text)) == 0 {
		d.text = []byte("{}" + d.newline)
	}
	if bytes.IndexByte(data, 0) >= 0 {
		return nil, diag.Problem{Path: path, Line: 1, Cause: "the file is not UTF-8 text", Fix: "save it as UTF-8, then try again"}
	}
	// hujson alone would accept comments and trailing commas, which are not JSON.
	if bad, ok := errors.AsType[*json.SyntaxError](json.Unmarshal(d.text, new(json.RawMessage))); ok {
		return nil, d.problem(int(bad.Offset)-1, "not valid JSON: "+bad.Error())
	}
	var err error
	if d.root, err = hujson.Parse(d.text); err != nil {
		return nil, d.problem(0, err.Error())
	}
	object, ok := d.root.Value.(*hujson.Object)
	if !ok {
		return nil, d.problem(d.root.StartOffset, "the settings are not a JSON object")
	}
	if len(object.Members) > 0 {
		if margin, ok := marginOf(object.Members[0].Name.BeforeExtra); ok {
			d.indent = margin
		}
	}
	return d, nil
}

func (d *document) problem(offset int, cause string) error {
	return diag.Problem{Path: d.path, Line: 1 + bytes.Count(d.text[:max(offset, 0)], []byte("\n")), Cause: cause, Fix: repair}
}

func (d *document) pack() []byte { return append([]byte(d.mark), d.root.Pack()...) }

// marginOf returns the indentation that space ends in, if it starts a new line.
func marginOf(space hujson.Extra) (string, bool) {
	i := bytes.LastIndexByte(space, '\n')
	return string(space[i+1:]), i >= 0
}

// node is an object or an array in the tree, with the indentation of the line on which it opens.
type node struct {
	*hujson.Value
	margin string
	inline bool // it shares a line with its siblings, so what is added to it stays on that line
}

// spaces returns the white space before each item and before the closing bracket.
func (n node) spaces() (before []hujson.Extra, closing *hujson.Extra) {
	switch v := n.Value.Value.(type) {
	case *hujson.Object:
		for _, member := range v.Members {
			before = append(before, member.Name.BeforeExtra)
		}
		closing = &v.AfterExtra
	case *hujson.Array:
		for _, element := range v.Elements {
			before = append(before, element.BeforeExtra)
		}
		closing = &v.AfterExtra
	}
	return before, closing
}

func (n node) empty() bool {
	before, _ := n.spaces()
	return len(before) == 0
}

// members returns an object's members, and nothing for any other value.
func members(v *hujson.Value) []hujson.ObjectMember {
	if object, ok := v.Value.(*hujson.Object); ok {
		return object.Members
	}
	return nil
}

// elements returns an array's elements, and nothing for any other value.
func elements(v *hujson.Value) []hujson.Value {
	if array, ok := v.Value.(*hujson.Array); ok {
		return array.Elements
	}
	return nil
}

func nameOf(member hujson.ObjectMember) string {
	name, _ := member.Name.Value.(hujson.Literal)
	return name.String()
}

// child returns the named member's value. Of two with one name the client reads the last.
func (n node) child(name string) (node, bool) {
	all := members(n.Value)
	for i := range slices.Backward(all) {
		if nameOf(all[i]) == name {
			margin, ownLine := marginOf(all[i].Name.BeforeExtra)
			return node{&all[i].Value, margin, !ownLine}, true
		}
	}
	return node{Value: new(hujson.Value)}, false
}

// add appends JSON text to an array, or to an object under a name, laid out like its siblings.
func (d *document) add(to node, name string, text []byte) error {
	siblings, closing := to.spaces()
	var before hujson.Extra
	if len(siblings) > 0 {
		before = siblings[len(siblings)-1]
	} else if !to.inline {
		before, *closing = hujson.Extra(d.newline+to.margin+d.indent), hujson.Extra(d.newline+to.margin)
	}
	var afterColon hujson.Extra
	if margin, ownLine := marginOf(before); ownLine {
		var laidOut bytes.Buffer
		if err := json.Indent(&laidOut, text, margin, d.indent); err != nil {
			return err
		}
		text, afterColon = []byte(strings.ReplaceAll(laidOut.String(), "\n", d.newline)), hujson.Extra(" ")
		before = hujson.Extra(d.newline + margin)
	}
	value, err := hujson.Parse(text)
	switch v := to.Value.Value.(type) {
	case *hujson.Object:
		value.BeforeExtra = afterColon
		v.Members = append(v.Members, hujson.ObjectMember{Name: hujson.Value{BeforeExtra: before, Value: hujson.String(name)}, Value: value})
	case *hujson.Array:
		value.BeforeExtra = before
		v.Elements = append(v.Elements, value)
	}
	return err
}

// remove deletes the items of an object or array that unwanted picks, and reports whether that
// left it empty. The last item keeps no space after it, which hujson would follow with a comma.
func remove(from *hujson.Value, unwanted func(name string, item *hujson.Value) bool) (emptied bool) {
	switch v := from.Value.(type) {
	case *hujson.Object:
		had := len(v.Members)
		v.Members = slices.DeleteFunc(v.Members, func(m hujson.ObjectMember) bool { return unwanted(nameOf(m), &m.Value) })
		if len(v.Members) == 0 {
			return had > 0
		}
		v.Members[len(v.Members)-1].Value.AfterExtra = nil
	case *hujson.Array:
		had := len(v.Elements)
		v.Elements = slices.DeleteFunc(v.Elements, func(e hujson.Value) bool { return unwanted("", &e) })
		if len(v.Elements) == 0 {
			return had > 0
		}
		v.Elements[len(v.Elements)-1].AfterExtra = nil
	}
	return false
}
