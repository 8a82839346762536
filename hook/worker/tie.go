package worker

import (
	"time"

	"github.com/tidwall/gjson"

	"deputy/hook/call"
	"deputy/hook/gate/disk"
	"deputy/hook/ledger"
)

// tieByMeta ties a worker through the note that the client keeps beside its transcript. That is
// the only link to a foreground worker while it runs.
func tieByMeta(c *call.Call) ledger.Run {
	if c.TranscriptPath == "" {
		return ledger.Run{}
	}
	meta, _ := disk.Read(ledger.Transcript(c.TranscriptPath, c.AgentID) + ".meta.json")
	if !gjson.Valid(meta) { // not written yet; the next call looks again
		return ledger.Run{}
	}
	return tie(c, gjson.Get(meta, "toolUseId").Str, c.AgentID)
}

// tie gives a worker the terms of its launch. One whose launch is unknown gets none, and passes.
func tie(c *call.Call, toolUseID, agentID string) ledger.Run {
	if agentID == "" {
		return ledger.Run{}
	}
	session := ledger.Open(c.SessionID)
	launch, found := session.Find(toolUseID)
	if found && launch.AgentID == "" {
		record(c, ledger.Worker{ToolUseID: toolUseID, AgentID: agentID})
	}
	run, _ := session.Tally(agentID).Tie(time.Now(), launch.Terms) // on failure it stays untied
	return run
}
