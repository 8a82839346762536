package gate

import (
	"os"
	"slices"
	"strconv"
	"strings"

	"deputy/hook/call"
	"deputy/hook/table"
)

func (v *Verdict) message(c *call.Call, t *Target) string {
	agent := table.Entry{Name: v.Agent, Kind: table.Agent}
	text := "deputy: " + printable(t.Path+" "+t.Rule) + ", and the user wants such edits delegated. "
	switch v.Outcome {
	case Deny:
		text += "Nothing in this call was run. Hand the change to " + agent.Label()
	case Ask:
		text += "Approve to let the main agent make it; otherwise it is work for " + agent.Label()
	default:
		text += "Hand further changes to " + agent.Label()
	}
	// By path, because most agents have no Skill tool.
	at := slices.IndexFunc(c.Catalog.Entries, func(e table.Entry) bool { return e.Kind == table.Skill && e.Name == v.Skill })
	if at >= 0 && c.Catalog.Entries[at].Path != "" {
		text += ", and have that agent read the skill " + table.Inert(c.Expand(c.Catalog.Entries[at].Path), 0)
	}
	// The quotation marks keep these words from opening the gate when somebody pastes them.
	return text + `. Scratch files belong in the temp folder (` + printable(os.TempDir()) + `). The user can lift this for a turn by saying "do it yourself" or "#inline".`
}

// printable keeps a path on one line and within bounds.
func printable(text string) string {
	const longest = 400
	if len(text) > longest {
		text = "…" + strings.ToValidUTF8(text[len(text)-longest:], "")
	}
	if strings.ContainsFunc(text, func(r rune) bool { return !strconv.IsPrint(r) }) {
		return strings.Trim(strconv.Quote(text), `"`)
	}
	return text
}
