// Package patch reads which files a patch changes.
package patch

import (
	"strconv"
	"strings"
)

// Guess asks [Files] to strip git's a/ and b/ prefixes and nothing else.
const Guess = -1

// Files lists the files that a unified, context or "*** Begin Patch" diff creates, changes, renames
// or deletes, with strip leading folders taken off as patch -p does.
func Files(text string, strip int) []string {
	var files []string
	previous, remaining := "", 0
	for line := range strings.Lines(text) {
		line = strings.TrimRight(line, "\r\n")
		switch {
		case strings.HasPrefix(line, "@@ "):
			remaining = newLines(line)
		case strings.HasPrefix(line, "diff "):
			remaining = 0
		case remaining > 0 && !gitHeader(previous, line):
			if !strings.HasPrefix(line, "-") && !strings.HasPrefix(line, `\`) {
				remaining--
			}
		case strings.HasPrefix(previous, "--- ") && strings.HasPrefix(line, "+++ "),
			strings.HasPrefix(previous, "*** ") && strings.HasPrefix(line, "--- ") && !strings.HasSuffix(line, "----"):
			files, remaining = append(files, stripped(changed(previous[4:], line[4:]), strip)), 0
		default:
			if name, ok := announced(line); ok {
				files = append(files, name)
			}
		}
		previous = line
	}
	return files
}

// gitHeader recognises the next file even where a hand-written hunk gave the wrong length.
func gitHeader(previous, line string) bool {
	return strings.HasPrefix(previous, "--- a/") && strings.HasPrefix(line, "+++ ") ||
		strings.HasPrefix(previous, "--- ") && strings.HasPrefix(line, "+++ b/")
}

// newLines reads the length of the new side from "@@ -1,2 +3,4 @@".
func newLines(header string) int {
	_, side, _ := strings.Cut(header, " +")
	side, _, _ = strings.Cut(side, " ")
	_, length, _ := strings.Cut(side, ",")
	n, _ := strconv.Atoi(length)
	return n
}

func announced(line string) (string, bool) {
	for _, prefix := range [...]string{"rename from ", "rename to ", "copy to ", "*** Add File: ", "*** Update File: ", "*** Delete File: ", "*** Move to: "} {
		if name, ok := strings.CutPrefix(line, prefix); ok {
			return fileName(name), true
		}
	}
	return "", false
}

func changed(before, after string) string {
	if name := fileName(after); name != "/dev/null" {
		return name
	}
	return fileName(before)
}

// fileName takes the time stamp and git's quoting off a header's name.
func fileName(header string) string {
	name, _, _ := strings.Cut(header, "\t")
	name, _, _ = strings.Cut(strings.TrimSpace(name), "  ")
	if unquoted, err := strconv.Unquote(name); err == nil {
		return unquoted
	}
	return name
}

func stripped(name string, strip int) string {
	if strip == Guess && (strings.HasPrefix(name, "a/") || strings.HasPrefix(name, "b/")) {
		return name[2:]
	}
	for ; strip > 0 && strings.Contains(name, "/"); strip-- {
		_, name, _ = strings.Cut(name, "/")
	}
	return name
}
