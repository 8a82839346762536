// Package partial spells text that is known only in part, such as src/$name.ts or what find will
// print. Control bytes stand for the open parts, so partial text is joined, split and trimmed like
// any string, and the file system is not asked until a path is known to be written.
package partial

import (
	"path"
	"strings"
)

// The marks that stand for the open parts of a text.
const (
	Unknown = "\x00" // anything at all
	Star    = "\x01" // an unquoted *
	One     = "\x02" // an unquoted ?
	Class   = "\x03" // an unquoted [
	Deep    = Star + Star
)

// Known reports whether text has no unknown part. It may hold wildcards.
func Known(text string) bool { return !strings.Contains(text, Unknown) }

// Wild reports whether text holds a wildcard.
func Wild(text string) bool { return strings.ContainsAny(text, Star+One+Class) }

// Activate turns the glob characters of text into wildcards.
func Activate(text string) string { return swap(text, "*?[", Star+One+Class) }

// Literal turns wildcards back into the characters that were typed.
func Literal(text string) string { return swap(text, Star+One+Class, "*?[") }

// Show spells text for a reader, with * for what is unknown.
func Show(text string) string { return swap(text, Unknown+Star+One+Class, "**?[") }

// Pattern turns text into a glob in which only its wildcards are special.
func Pattern(text string) string {
	var out strings.Builder
	for i := range len(text) {
		if strings.IndexByte(`*?[{}\`, text[i]) >= 0 {
			out.WriteByte('\\')
		}
		out.WriteByte(text[i])
	}
	return Show(out.String())
}

func swap(text, from, to string) string {
	for i := range len(from) {
		text = strings.ReplaceAll(text, from[i:i+1], to[i:i+1])
	}
	return text
}

// HasDrive reports whether a path starts with a Windows drive, as in C:\ or c:/.
func HasDrive(name string) bool {
	return len(name) > 2 && name[1] == ':' && (name[2] == '/' || name[2] == '\\') && 'a' <= name[0]|0x20 && name[0]|0x20 <= 'z'
}

// Windows reports whether an absolute path names a Windows drive or share.
func Windows(name string) bool {
	return HasDrive(name) || strings.HasPrefix(name, `\\`)
}

// Rooted reports whether a path does not depend on the working folder, or may not.
func Rooted(name string) bool {
	return strings.HasPrefix(name, "/") || strings.HasPrefix(name, Unknown) || Windows(name)
}

// Join appends name to dir unless it is rooted. Nothing is cleaned away: what ".." means depends
// on symbolic links.
func Join(dir, name string) string {
	if Rooted(name) || dir == "" {
		return name
	}
	return strings.TrimSuffix(dir, "/") + "/" + name
}

// Dir is the folder of a path, which is unknown if the path's last part may hold slashes.
func Dir(name string) string {
	if strings.HasPrefix(path.Base(name), Unknown) && !strings.Contains(name, "/") {
		return Unknown
	}
	return path.Dir(strings.TrimSuffix(name, "/"))
}

// Alternatives expands the first {a,b} group of a glob, as tools that take globs do.
func Alternatives(glob string) []string {
	before, rest, _ := strings.Cut(glob, "{")
	group, after, ok := strings.Cut(rest, "}")
	if !ok {
		return []string{glob}
	}
	var globs []string
	for choice := range strings.SplitSeq(group, ",") {
		globs = append(globs, before+choice+after)
	}
	return globs
}
