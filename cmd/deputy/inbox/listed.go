package inbox

import (
	"slices"
	"strings"
	"unicode"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/text"
)

// The limits of what is taken from one report.
const (
	maxListed  = 10
	maxText    = 1000 // characters of one gotcha
	maxSection = 32 << 10
)

// Listed returns the items or paragraphs under a report's heading "Gotchas", each on one line.
func Listed(report string) []string {
	source := []byte(section(report))
	var listed []string
	document := goldmark.DefaultParser().Parse(text.NewReader(source))
	for block := document.FirstChild(); block != nil && len(listed) < maxListed; block = block.NextSibling() {
		switch {
		case block.Kind() == ast.KindList:
			for item := block.FirstChild(); item != nil; item = item.NextSibling() {
				listed = append(listed, flatten(item, source))
			}
		case block.Kind() == ast.KindFencedCodeBlock && len(listed) > 0:
			listed[len(listed)-1] += " " + flatten(block, source)
		case block.Kind() == ast.KindParagraph && !followsList(block):
			listed = append(listed, flatten(block, source))
		case block.Kind() != ast.KindHTMLBlock:
			return tidy(listed)
		}
	}
	return tidy(listed)
}

// followsList reports whether a paragraph is the report's sign-off rather than a gotcha.
func followsList(block ast.Node) bool {
	return block.PreviousSibling() != nil && block.PreviousSibling().Kind() == ast.KindList
}

// section returns what follows the heading. Workers also write it in bold, or with a colon.
func section(report string) string {
	offset, fenced := 0, false
	for line := range strings.Lines(report) {
		offset += len(line)
		fenced = fenced != strings.HasPrefix(strings.TrimSpace(line), "```")
		title := strings.ToLower(strings.TrimFunc(line, func(r rune) bool { return !unicode.IsLetter(r) }))
		if !fenced && (title == "gotchas" || title == "gotcha" || line[0] == '#' && strings.HasPrefix(title, "gotchas")) {
			return report[offset:min(len(report), offset+maxSection)]
		}
	}
	return ""
}

func flatten(node ast.Node, source []byte) string {
	flat := string(node.Lines().Value(source))
	for child := node.FirstChild(); child != nil && child.Type() == ast.TypeBlock; child = child.NextSibling() {
		flat += " " + flatten(child, source)
	}
	return flat
}

// tidy leaves only characters that the person will see, since their yes is for what they saw.
func tidy(listed []string) []string {
	for i, item := range listed {
		words := strings.FieldsFunc(strings.ToValidUTF8(item, ""), func(r rune) bool { return !unicode.IsPrint(r) || r == ' ' })
		runes := []rune(strings.Join(words, " "))
		listed[i] = string(runes[:min(len(runes), maxText)])
	}
	listed = slices.DeleteFunc(listed, saysNothing)
	return listed[:min(len(listed), maxListed)]
}

func saysNothing(item string) bool {
	words := strings.FieldsFunc(strings.ToLower(item), func(r rune) bool { return !unicode.IsLetter(r) })
	opening := strings.Join(words[:min(len(words), 2)], " ")
	return len(opening) < 4 || strings.HasSuffix(item, ":") || opening == "no gotchas" ||
		len(words) < 8 && (words[0] == "none" || words[0] == "nothing")
}
