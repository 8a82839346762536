package worker

import (
	"slices"
	"strings"
	"time"

	"deputy/hook/call"
	"deputy/hook/event"
	"deputy/hook/ledger"
)

// A brief is never changed, because auto mode refuses a call that a hook has changed. Deputy's lines
// wait in the ledger, and reach the worker as context on SubagentStart.
//
// That event names the worker's type but not its launch, and workers start in any order. So launches
// of one type that have different lines take turns: each waits until those before it have started.
// Where there is doubt all the same, the worker gets the lines that all its possible launches
// share, and the rest with its first call, by when the client has recorded the link.
const (
	turnTime   = 3 * time.Second  // how long a launch holds up later ones; it may have been refused
	startTime  = 10 * time.Second // after this, a launch that has not started gives way to later ones
	turnPeriod = 5 * time.Millisecond
)

// awaitTurn holds a recorded launch back until no other worker could be taken for its own.
func awaitTurn(session ledger.Session, launch *ledger.Worker) {
	ahead := func(w ledger.Worker) bool { return w.State == ledger.Launched && !slices.Equal(w.Added, launch.Added) }
	for launch.Client != 0 { // without a client, nothing is going to start
		queue := unstarted(session, launch.Type, time.Now().Add(-turnTime))
		at := slices.IndexFunc(queue, func(w ledger.Worker) bool { return w.ToolUseID == launch.ToolUseID })
		if at < 0 || !slices.ContainsFunc(queue[:at], ahead) {
			return
		}
		time.Sleep(turnPeriod)
	}
}

// unstarted returns the launches of a type, from a given time on, for which no worker has started.
func unstarted(session ledger.Session, agent string, from time.Time) []ledger.Worker {
	return waiting(session.Since(from), agent)
}

// waiting strikes off a launch for each worker that has started and is not tied yet. Launches with
// equal lines cannot be told apart, and need not be.
func waiting(launches []ledger.Worker, agent string) []ledger.Worker {
	agent = loose(agent)
	queue := slices.DeleteFunc(slices.Clone(launches), func(w ledger.Worker) bool {
		return w.AgentID != "" || w.State.Ended() || loose(w.Type) != agent
	})
	for _, read := range launches {
		for _, reader := range read.Readers {
			at := slices.IndexFunc(queue, func(w ledger.Worker) bool { return slices.Equal(w.Added, read.Added) })
			if at >= 0 && !slices.ContainsFunc(launches, func(w ledger.Worker) bool { return w.AgentID == reader }) {
				queue = slices.Delete(queue, at, at+1)
			}
		}
	}
	return queue
}

// Started answers SubagentStart, which also comes when a worker is resumed.
func Started(c *call.Call) event.Reply {
	if c.AgentID == "" {
		return event.Reply{}
	}
	session := ledger.Open(c.SessionID)
	tally := session.Tally(c.AgentID)
	run, err := tally.Start(time.Now())
	if err != nil {
		return tell(plainTerms(&c.Policy)) // without a ledger its launch is lost
	}
	if run.Tied {
		record(c, ledger.Worker{AgentID: c.AgentID, State: ledger.Running})
	} else if tied := tieByMeta(c); tied.Tied {
		run = tied
	} else {
		lines := likelyLines(c, session)
		tally.Give(len(lines))
		return tell(lines)
	}
	return deliver(c, &run)
}

// Joined answers the SessionStart of a teammate that has a pane of its own.
func Joined(c *call.Call) event.Reply {
	id, parent := c.Teammate()
	if id == "" {
		return event.Reply{}
	}
	if launch, found := ledger.Open(parent).Find(id); found {
		return tell(launch.Added)
	}
	return tell(plainTerms(&c.Policy))
}

// likelyLines returns what is certain to be meant for a worker that is tied to no launch yet.
func likelyLines(c *call.Call, session ledger.Session) []string {
	now := time.Now()
	launches := session.Since(now.Add(-startTime))
	if at := slices.IndexFunc(launches, func(w ledger.Worker) bool { return w.AgentID == c.AgentID }); at >= 0 {
		return launches[at].Added
	}
	queue := slices.DeleteFunc(waiting(launches, c.AgentType), func(w ledger.Worker) bool { return w.State == ledger.Asked })
	if len(queue) == 0 { // it had to wait for the person
		queue = slices.DeleteFunc(unstarted(session, c.AgentType, now.Add(-hedgeWindow)), func(w ledger.Worker) bool { return w.Turn != c.PromptID })
	} else if queue[0].Client != 0 && now.Sub(queue[0].Launched) < turnTime {
		queue = queue[:1] // any that differ from it are still waiting their turn
	}
	if len(queue) == 0 {
		return nil
	}
	lines := queue[0].Added
	for _, other := range queue[1:] {
		n := 0
		for n < min(len(lines), len(other.Added)) && lines[n] == other.Added[n] {
			n++
		}
		lines = lines[:n]
	}
	record(c, ledger.Worker{ToolUseID: queue[0].ToolUseID, Readers: []string{c.AgentID}})
	return lines
}

// deliver gives a tied worker those of its lines that it has not had.
func deliver(c *call.Call, run *ledger.Run) event.Reply {
	if run.Given >= run.Lines {
		return event.Reply{}
	}
	session := ledger.Open(c.SessionID)
	launch, _ := session.Find(c.AgentID)
	session.Tally(c.AgentID).Give(run.Lines)
	return tell(launch.Added[min(run.Given, len(launch.Added)):])
}

func tell(lines []string) event.Reply {
	if len(lines) == 0 {
		return event.Reply{}
	}
	return event.Reply{Context: "deputy: these add to your brief:\n- " + strings.Join(lines, "\n- ")}
}
