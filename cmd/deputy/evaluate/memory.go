package evaluate

import (
	"os"
	"path/filepath"
	"time"

	"deputy/hook/event"
	"deputy/hook/ledger"
	"deputy/hook/outcome"
	"deputy/hook/prose"
)

// The endings of the files that are kept beside the ledger, and expire with it.
const (
	firstReport = ".report.md" // after a worker's id
	judgedMark  = ".judged"    // after the id of a hand-back that was judged when it was called
)

// keep writes a file and returns its path, or "" if it cannot.
func (v *evaluation) keep(id, ending, text string) string {
	path := v.session.Path(ledger.FileName(id) + ending)
	if path == "" || os.MkdirAll(filepath.Dir(path), 0o700) != nil || os.WriteFile(path, []byte(text), 0o600) != nil {
		return ""
	}
	return path
}

func (v *evaluation) kept(id, ending string) bool {
	_, err := os.Stat(v.session.Path(ledger.FileName(id) + ending))
	return err == nil
}

// conclude records a verdict that lets the worker end.
func (v *evaluation) conclude(verdict, critique string) {
	news := ledger.Worker{Verdict: verdict, Critique: critique}
	if v.Name == event.SubagentStop {
		news.State = ledger.Completed
	}
	v.record(news)
}

func (v *evaluation) record(news ledger.Worker) {
	news.AgentID, news.ToolUseID, news.Told = v.AgentID, v.meta.ToolUseID, outcome.Untold
	if !v.tied { // the launch may never have been seen
		news.Type, news.Description = v.AgentType, prose.Clip(v.meta.Description)
	}
	_ = v.session.Record(time.Now(), &news) // without a ledger, only the parent's notice is lost
}
