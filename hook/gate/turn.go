package gate

import (
	"errors"
	"os"
	"strconv"
	"strings"

	"deputy/hook/call"
	"deputy/hook/event"
	"deputy/hook/gate/disk"
	"deputy/hook/ledger"
	"deputy/hook/router"
)

// What the person allows lasts for a turn. The client gives a turn one prompt_id, which it keeps
// when a notification arrives in the middle, and replaces for the next prompt or a later wake-up.
// So a mark is a file named after that id, and no later prompt has to take it away.

// The marks of a turn.
const (
	openMark    = "inline"
	refusedMark = "refused" // it lists the agents and skills that the person does not want
)

// Prompt answers the person's prompt: it notes what they ask of the gate for this turn.
func Prompt(c *call.Call, d *router.Decision) event.Reply {
	endTurn(c)
	if d.Alone == router.NotAsked && d.Refused == nil || len(gatedKinds(c)) == 0 {
		return event.Reply{}
	}
	if d.Alone == router.NotAsked {
		_ = claim(c, refusedMark, strings.Join(d.Refused, "\n")) // at worst a denial names one of them
		return event.Reply{}
	}
	if err := claim(c, openMark, ""); err != nil && !errors.Is(err, os.ErrExist) {
		return event.Reply{Notice: "deputy: the gate could not be opened for this turn: " + err.Error()}
	}
	asked := [...]string{router.InWords: "asked for no delegation", router.ByInline: "wrote #inline"}[d.Alone]
	return event.Reply{Context: "deputy: the user " + asked + ", so for this turn the main agent may edit source itself."}
}

// endTurn serves older clients, which send no prompt_id. There every turn has the same marks, so
// the person's next prompt has to take them away.
func endTurn(c *call.Call) {
	if c.PromptID != "" || c.SessionID == "" {
		return
	}
	_, _ = os.Remove(mark(c, openMark)), os.Remove(mark(c, refusedMark)) // there is rarely one
	for n := 0; n < c.Policy.Gate.SmallEdits && os.Remove(mark(c, editMark(n))) == nil; {
		n++
	}
}

// refusedThisTurn returns the agents and skills that the person has ruled out.
func refusedThisTurn(c *call.Call) []string {
	names, _ := disk.Read(mark(c, refusedMark))
	return strings.Split(names, "\n")
}

// allowedThisTurn reports whether a gated call passes all the same, and uses up a small edit if
// that is why.
func allowedThisTurn(c *call.Call) bool {
	if disk.Exists(mark(c, openMark)) {
		return true
	}
	if c.Policy.Gate.SmallEdits == 0 || !isSmallEdit(c) {
		return false
	}
	// Each edit claims a mark of its own, so that parallel calls cannot share one.
	for n := range c.Policy.Gate.SmallEdits {
		if err := claim(c, editMark(n), ""); !errors.Is(err, os.ErrExist) {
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

func editMark(n int) string { return "edit" + strconv.Itoa(n) }

func claim(c *call.Call, what, text string) error {
	return ledger.Open(c.SessionID).Claim(ledger.FileName(c.PromptID)+"."+what, text)
}
