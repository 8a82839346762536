package brief

import (
	"strings"

	"deputy/hook/prose"
)

// globs returns the items of a Scope line, or nothing if the line is prose. A line of bare words,
// which could be either, is returned; see [Evident].
func globs(value string) []string {
	var items []string
	depth, start := 0, 0
	for i, c := range value + "," {
		switch {
		case c == '{':
			depth++
		case c == '}':
			depth--
		case (c == ',' || c == ';') && depth == 0:
			fields := strings.Fields(value[start:i])
			for _, field := range fields {
				item := unquote(field)
				if field == "and" {
					continue
				}
				if item == "" || len(fields) > 1 && !Evident(item) {
					return nil
				}
				items = append(items, item)
			}
			start = i + 1
		}
	}
	return items
}

// unquote drops quotation marks and the full stop of the sentence.
func unquote(item string) string {
	if item != "." {
		item = strings.TrimSuffix(item, ".")
	}
	return strings.ReplaceAll(strings.Trim(item, "`\"'"), `\`, "/")
}

// Evident reports whether an item of a Scope line can only be a path or a glob.
func Evident(item string) bool {
	pairs := "n/a|i/o|ui/ux|ci/cd|a/b|and/or|read/write|frontend/backend|client/server|node.js|next.js|vue.js|react.js|.net|e.g|i.e"
	if (prose.Word{Text: strings.ToLower(item)}).Is(pairs) || strings.Contains(item, "://") || strings.Contains(item, "..") && !strings.Contains(item, "/") {
		return false
	}
	dot := strings.LastIndexByte(item, '.')
	return strings.ContainsAny(item, "/*") || dot >= 0 && dot+1 < len(item) && item[dot+1]|0x20-'a' < 26
}
