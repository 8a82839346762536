package history

import (
	"cmp"
	"path/filepath"
	"strings"
	"time"

	"deputy/cmd/deputy/evaluate"
	"deputy/hook/host"
	"deputy/hook/ledger"
	"deputy/hook/outcome"
	"deputy/hook/table"
	"deputy/sources/transcript"
)

// Delegation is one worker.
type Delegation struct {
	Time       time.Time `json:"time"`
	Specialist string    `json:"specialist"`
	Task       string    `json:"task"`
	Calls      int       `json:"calls"`
	Seconds    float64   `json:"seconds"`
	Verdict    string    `json:"verdict"` // one of package outcome's, or the state of a worker that gave no report
	Critique   string    `json:"critique,omitempty"`
	Trace      string    `json:"trace"` // the path of its transcript
	Skills     []string  `json:"skills,omitempty"`
}

// session reads one transcript, and then those of its workers.
type session struct {
	*scan
	file    file
	workers []file

	placed, foreign, counted bool
	turn, previous           *Turn // the previous one waits to learn whether this one overrides it
	afterPrompt              bool
	calls                    map[string]pending
	launches                 map[string]*Delegation // by agent id
}

func (s *session) read() {
	s.turn, s.calls, s.launches = &Turn{}, map[string]pending{}, map[string]*Delegation{}
	s.readFile(s.file, s.add)
	s.advance(&Turn{})
	s.advance(&Turn{})
	if s.Delegation != nil && !s.foreign {
		s.readWorkers()
	}
}

func (s *session) add(e *transcript.Entry) {
	if !s.placed && e.Dir != nil {
		s.placed, s.foreign = true, s.Root != "" && !host.Within(e.Dir.String(), s.Root)
	}
	if s.foreign || e.Sidechain {
		return
	}
	switch e.Kind {
	case transcript.Prompt, transcript.Command:
		if row := string(e.Row); row == "" || row != s.turn.row { // one row may hold several texts
			s.advance(&Turn{Time: e.Time, Prompt: e.Text.String(), Command: e.Name, row: row})
		}
		s.afterPrompt = true
	case transcript.Notification:
		s.afterPrompt = false
	case transcript.Context:
		s.turn.context(e, s.afterPrompt)
	case transcript.Say:
		s.turn.Answered, s.afterPrompt = true, false
	case transcript.Call:
		s.calls[e.ID], s.afterPrompt = s.turn.call(e), false
	case transcript.Result:
		p := s.calls[e.ID]
		delete(s.calls, e.ID)
		if s.turn.result(p, e); !e.Failed && p.choice.Name != "" && p.choice.Kind == table.Agent {
			s.launched(p, e)
		}
	}
}

// advance starts the next turn, and delivers the one before the last.
func (s *session) advance(next *Turn) {
	if t := s.previous; t != nil && (t.Prompt != "" || t.Command != "") {
		if s.turn.Inline {
			t.follow(Overruled)
		}
		s.count(s.deliver(t.row, t.Time, func() { s.Turn(t) }))
	}
	next.advice = s.turn.advice[min(s.turn.inherited, len(s.turn.advice)):] // "yes, do that" follows earlier advice
	next.inherited = len(next.advice)
	s.previous, s.turn = s.turn, next
}

func (s *session) count(delivered bool) {
	if delivered && !s.counted {
		s.Lock()
		defer s.Unlock()
		s.counted = true
		s.Sessions++
	}
}

func (s *session) launched(p pending, result *transcript.Entry) {
	detail := result.Detail
	s.launches[cmp.Or(detail.Get("agentId").Str, result.ID)] = &Delegation{
		Time: p.time, Specialist: cmp.Or(detail.Get("agentType").Str, p.choice.Name), Task: p.description, Verdict: outcome.Unchecked,
		Calls: int(detail.Get("totalToolUseCount").Int()), Seconds: detail.Get("totalDurationMs").Float() / 1000, Trace: s.file.path,
	}
}

// readWorkers completes the launches from the workers' own transcripts and from the ledger.
func (s *session) readWorkers() {
	for _, f := range s.workers {
		id := strings.TrimSuffix(strings.TrimPrefix(filepath.Base(f.path), "agent-"), ".jsonl")
		if d := s.readWorker(f, s.launches[id]); d.Specialist != "" {
			s.launches[id] = d
		}
	}
	if len(s.launches) == 0 {
		return
	}
	for _, w := range ledger.Open(strings.TrimSuffix(filepath.Base(s.file.path), ".jsonl")).Workers() {
		if d := s.launches[w.AgentID]; d != nil {
			d.Verdict, d.Critique = cmp.Or(w.Verdict, d.Verdict), cmp.Or(outcome.Failure(&w), w.Critique)
			if w.State != ledger.Completed && (w.State.Ended() || w.Verdict == "") {
				d.Verdict = string(w.State)
			}
		}
	}
	for id, d := range s.launches {
		s.count(s.deliver(id, d.Time, func() { s.Delegation(d) }))
	}
}

// readWorker reads a worker that the main agent launched, or with a nil launch, one that a worker did.
func (s *session) readWorker(f file, launch *Delegation) *Delegation {
	d := cmp.Or(launch, &Delegation{Verdict: outcome.Unchecked})
	var activity transcript.Activity
	s.readFile(f, func(e *transcript.Entry) {
		if activity.Add(e); e.Kind == transcript.Call && e.Name == "Skill" {
			d.Skills = append(d.Skills, e.Input.Get("skill").Str)
		} else if evaluate.IsCritique(e) {
			d.Verdict = outcome.SentBack
		}
	})
	meta, _ := transcript.ReadMeta(f.path) // older clients keep none
	d.Specialist, d.Task = cmp.Or(meta.AgentType, d.Specialist), cmp.Or(d.Task, meta.Description)
	d.Calls, d.Seconds, d.Trace = activity.Calls, activity.Last.Sub(activity.Started).Seconds(), f.path
	if d.Time.IsZero() {
		d.Time = activity.Started
	}
	return d
}
