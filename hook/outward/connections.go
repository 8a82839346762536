package outward

import (
	"slices"
	"strings"

	"deputy/hook/prose"
)

// Connections returns the MCP servers that a brief tells its worker to use, in lower case: by a
// tool's full name, or in words such as "through the Linear MCP server".
func Connections(text string) []string {
	var servers []string
	for line := range prose.Lines(text) {
		for clause := range strings.SplitSeq(strings.ToLower(line), ". ") {
			if strings.Contains(clause, "mcp") || strings.Contains(clause, "connector") {
				servers = append(servers, connections(clause)...)
			}
		}
	}
	slices.Sort(servers)
	return slices.Compact(servers)
}

// connections splits at spaces alone, since a server's name may hold marks that end a word.
func connections(clause string) []string {
	var ws prose.Words
	for field := range strings.FieldsSeq(strings.NewReplacer("'s ", " ", "'", "", "’", "").Replace(clause)) {
		ws = append(ws, prose.Word{Text: strings.Trim(field, "`\"*.,;:()[]")})
	}
	var servers []string
	for i, w := range ws {
		before := ws[max(0, i-8):i]
		if at := before.Index("instead|but|just"); at >= 0 && !before.At(at+1).Is("of") {
			before = before[at:]
		}
		if before.Any(prose.Negations) || before.Has("instead of", "rather than") {
			continue
		}
		used := before.Any("use|using|via|through|with|from|call|query|ask|over|needs|need|requires|connect|in")
		if tool, ok := strings.CutPrefix(w.Text, "mcp__"); ok && (used || !ws.At(0).Is(prose.Building+"|document")) {
			server, _, _ := strings.Cut(tool, "__")
			servers = append(servers, server)
		} else if name := serverAt(ws, i); name != "" && used && !workedOn(before, name) {
			servers = append(servers, name)
		}
	}
	return servers
}

// workedOn recognises "fix the crash in the weather MCP server", where the server is the subject.
func workedOn(before prose.Words, name string) bool {
	return before.Ends("in the|our "+name) && before.Any(prose.Building+"|review")
}

// serverAt returns the name beside the word "MCP" at position i.
func serverAt(ws prose.Words, i int) string {
	const unnamed = "the|a|an|any|our|your|this|that|its|their|via|through|with|use|using|from|over|in|of|to|for|and|or|available|other|new|which|is|if"
	name := ws.At(i - 1)
	switch {
	case !ws[i].Is("mcp") && (!ws[i].Is("connector") || !ws[:i].Ends("use|using|via|through the "+name.Text)):
		return ""
	case ws[i+1:].Starts("sdk|spec|specification|protocol|config|docs|library|package"):
		return ""
	case ws[i+1:].Starts("server named|called|for"):
		name = ws.At(i + 3)
	case name.Is(unnamed) && ws.At(i+1).Is("server"):
		name = ws.At(i + 2)
	}
	if name.Is(unnamed) {
		return ""
	}
	return name.Text
}
