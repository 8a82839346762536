package gate

import (
	"os"
	"path/filepath"
	"strconv"
	"strings"

	"deputy/hook/call"
	"deputy/hook/event"
	"deputy/hook/gate/disk"
	"deputy/hook/ledger"
	"deputy/hook/table"
	"deputy/hook/terms"
)

// What the person allows lasts for a turn. The client gives a turn one prompt_id, which it keeps
// when a notification arrives in the middle, and replaces for the next prompt or a later wake-up.
// So a mark is an empty file named after that id, and no later prompt has to take it away.

const inlineWord = "#inline"

// Prompt answers UserPromptSubmit: it opens the gate for a turn that asks for it.
func Prompt(c *call.Call) event.Reply {
	if c.PromptID == "" && !c.IsNotification() {
		forgetTurn(c)
	}
	if !asksInline(c) || mode(c) == table.GateOff || exemption(c) != "" {
		return event.Reply{}
	}
	if err := create(mark(c, "inline")); err != nil && !os.IsExist(err) {
		return event.Reply{Notice: "deputy: #inline could not be recorded, so the gate stays shut: " + err.Error()}
	}
	return event.Reply{Context: "deputy: the user wrote #inline, so for this turn the main agent may edit source itself."}
}

// forgetTurn is for clients that send no prompt_id, where every turn has the same marks.
func forgetTurn(c *call.Call) {
	_ = os.Remove(mark(c, "inline")) // there is rarely one
	for n := 0; n < c.Policy.Gate.SmallEdits && os.Remove(editMark(c, n)) == nil; {
		n++
	}
}

// asksInline reports whether the person's own words start or end with #inline.
func asksInline(c *call.Call) bool {
	prompt := strings.TrimRight(strings.TrimLeft(c.Prompt, "\r\n"), " \t\r\n")
	first, rest, _ := strings.Cut(strings.TrimLeft(prompt[:min(len(prompt), 64)], " "), " ")
	first, _, _ = strings.Cut(first, "\n")
	line := prompt[strings.LastIndexByte(prompt, '\n')+1:]
	start := strings.LastIndexAny(line, " \t") + 1
	switch {
	case c.AgentID != "" || c.IsNotification() || strings.HasPrefix(first, "<") && strings.Contains(first, "-message"):
		return false
	case isInline(first):
		return !strings.HasPrefix(rest, "{") // a style sheet's selector
	case !isInline(line[start:]) || strings.Count(prompt, "```")%2 == 1 || strings.Count(line, "`")%2 == 1:
		return false
	}
	// What stands before it on its line must not be code, to which it would be a comment.
	typed := !strings.Contains(line, " = ") && !strings.HasSuffix(strings.TrimSpace(line[:start]), "//")
	for _, text := range [...]string{line[:start], line} {
		var role terms.Role
		terms.Spans(text, false, func(_ string, last terms.Role) { role = last })
		typed = typed && role != terms.Quoted
	}
	return typed
}

func isInline(word string) bool {
	return strings.EqualFold(strings.TrimRight(word, ".,:!\r"), inlineWord)
}

// allowedThisTurn reports whether a gated call passes all the same, and uses up a small edit if
// that is why.
func allowedThisTurn(c *call.Call) bool {
	if disk.Exists(mark(c, "inline")) {
		return true
	}
	if c.Policy.Gate.SmallEdits == 0 || !isSmallEdit(c) {
		return false
	}
	// Each edit claims a mark of its own, so that parallel calls cannot share one.
	for n := range c.Policy.Gate.SmallEdits {
		if err := create(editMark(c, n)); !os.IsExist(err) {
			return err == nil
		}
	}
	return false
}

func isSmallEdit(c *call.Call) bool {
	const maxLines, maxBytes = 5, 500
	small := func(text string) bool {
		return len(text) <= maxBytes && strings.Count(strings.TrimSuffix(text, "\n"), "\n") < maxLines
	}
	return c.Tool == "Edit" && !c.Input.Get("replace_all").Bool() && small(c.Input.Text("old_string")) && small(c.Input.Text("new_string"))
}

// mark names a file that expires with the session's ledger, or is "" where there can be none.
func mark(c *call.Call, what string) string {
	return ledger.Open(c.SessionID).Path(ledger.FileName(c.PromptID) + "." + what)
}

func editMark(c *call.Call, n int) string { return mark(c, "edit"+strconv.Itoa(n)) }

func create(mark string) error {
	if mark == "" {
		return ledger.ErrNowhere
	}
	if err := os.MkdirAll(filepath.Dir(mark), 0o700); err != nil {
		return err
	}
	file, err := os.OpenFile(mark, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o600)
	if err != nil {
		return err
	}
	return file.Close()
}
