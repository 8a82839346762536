package main

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"deputy/hook/approval"
	"deputy/hook/event"
	"deputy/hook/ledger"
	"deputy/hook/table"
	"deputy/hook/worker"
)

type briefReport struct {
	Agent       string             `json:"agent"`
	Shape       string             `json:"shape"`
	HasCap      bool               `json:"hasCap"`
	HasContract bool               `json:"hasContract"`
	Cap         ledger.Cap         `json:"cap"`
	Scope       []string           `json:"scope"`
	Tier        string             `json:"tier"`
	Model       string             `json:"model"`
	TierModel   string             `json:"tierModel"`
	Added       []string           `json:"added"`
	Parent      []string           `json:"parent"`
	Approval    []approval.Concern `json:"approval"`
}

// explainBrief prints what the hook would make of a launch. It records nothing.
func explainBrief(cmd *cobra.Command, set *table.Set, text string, asJSON bool) error {
	input := event.Object(text)
	if !json.Valid([]byte(text)) || input.Text("prompt") == "" {
		wrapped, err := json.Marshal(map[string]string{"prompt": text})
		if err != nil {
			return err
		}
		input = event.Object(wrapped)
	}
	r, ok := worker.Examine(callHere(set, event.Event{Name: event.PreToolUse, Tool: "Agent", Input: input}))
	if !ok {
		return errors.New("the brief is empty")
	}
	report := briefReport{
		Agent: r.Worker.Type, Shape: r.Worker.Shape, HasCap: r.Brief.Capped, HasContract: r.Brief.Contract, Cap: r.Worker.Cap,
		Scope: append([]string{}, r.Worker.Scope...), Tier: r.Tier, Model: r.Model, TierModel: r.TierModel, Added: append([]string{}, r.Worker.Added...),
		Parent: append([]string{}, r.Remarks...), Approval: append([]approval.Concern{}, r.Concerns...),
	}
	if asJSON {
		return jsonOutput(cmd).Encode(report)
	}
	return printTable(cmd, report.rows())
}

func (r *briefReport) rows() [][]string {
	contract := "missing"
	if r.HasContract {
		contract = "in the brief"
	}
	model := cmp.Or(r.Model, "unchanged")
	if !strings.EqualFold(r.Model, r.TierModel) {
		model += " (the Agent tool takes a family, not " + r.TierModel + ")"
	}
	rows := [][]string{
		{"agent", r.Agent},
		{"shape", cmp.Or(r.Shape, "none")},
		{"cap", fmt.Sprintf("%s (%s)", cmp.Or(worker.Describe(r.Cap), "one that only the worker can count"), r.Cap.By)},
		{"contract", contract},
		{"scope", cmp.Or(strings.Join(r.Scope, ", "), "none")},
		{"tier", cmp.Or(r.Tier, "none")},
		{"model", model},
	}
	for _, line := range r.Added {
		rows = append(rows, []string{"adds", line})
	}
	for _, line := range r.Parent {
		rows = append(rows, []string{"parent", strings.TrimPrefix(line, "deputy: ")})
	}
	for _, concern := range r.Approval {
		rows = append(rows, []string{"asks", concern.Why})
	}
	return rows
}
