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
)

// What the person allows lasts for a turn. The client gives a turn one prompt_id, which it keeps
// when a notification arrives in the middle, and replaces for the next prompt or a later wake-up.
// So a mark is an empty file named after that id, and no later prompt has to take it away.

// Prompt answers UserPromptSubmit: it opens the gate for a turn that asks for it.
func Prompt(c *call.Call) event.Reply {
	endTurn(c)
	if !asksInline(c) || mode(c) == table.GateOff || exemption(c) != "" {
		return event.Reply{}
	}
	if err := create(mark(c, "inline")); err != nil && !os.IsExist(err) {
		return event.Reply{Notice: "deputy: #inline could not be recorded, so the gate stays shut: " + err.Error()}
	}
	return event.Reply{Context: "deputy: the user wrote #inline, so for this turn the main agent may edit source itself."}
}

// endTurn serves older clients, which send no prompt_id. There every turn has the same marks, so
// the person's next prompt has to take them away.
func endTurn(c *call.Call) {
	if c.PromptID != "" || c.SessionID == "" || event.Relayed(c.Prompt) != "" {
		return
	}
	_ = os.Remove(mark(c, "inline")) // there is rarely one
	for n := 0; n < c.Policy.Gate.SmallEdits && os.Remove(editMark(c, n)) == nil; {
		n++
	}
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
