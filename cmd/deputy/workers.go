package main

import (
	"cmp"
	"os"
	"strconv"
	"sync"
	"time"

	"github.com/spf13/cobra"

	"deputy/cmd/deputy/install"
	"deputy/cmd/deputy/workers"
	"deputy/hook/event"
	"deputy/hook/ledger"
	"deputy/hook/worker"
)

func workersCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "workers",
		Short: "List the live workers, and measure the quiet ones",
		Args:  cobra.NoArgs,
	}
	asJSON := jsonFlag(cmd)
	probe := cmd.Flags().Bool("probe", false, "ask the host that a quiet worker is fetching whether it answers within 15 s")
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		now := time.Now()
		ledger.Sweep(now)
		live := workers.List(now)
		var measuring sync.WaitGroup
		for i := range live {
			measuring.Go(func() { live[i].Finding = live[i].Measure(cmd.Context(), now, *probe) })
		}
		measuring.Wait()
		if *asJSON {
			return jsonOutput(cmd).Encode(live)
		}
		return printWorkers(cmd, live, now)
	}
	return cmd
}

func printWorkers(cmd *cobra.Command, live []workers.Live, now time.Time) error {
	if len(live) == 0 {
		say(cmd, "No workers are running.")
		return nil
	}
	rows := [][]string{{"ID", "AGENT", "TOPIC", "AGE", "CALLS", "CAP", "STATE", "PENDING"}}
	for _, l := range live {
		pending := "-"
		if l.Pending != nil {
			pending = excerpt(l.Pending.String(), 50) + " for " + workers.Age(now, l.Pending.Since)
		}
		rows = append(rows, []string{
			cmp.Or(l.AgentID, "-"), l.Agent, excerpt(l.Topic, 32), workers.Age(now, l.Started),
			strconv.Itoa(l.Calls), cmp.Or(worker.Describe(l.Cap), "its own"), string(l.Finding.Verdict), pending,
		})
	}
	err := printTable(cmd, rows)
	for _, l := range live {
		if l.Finding.Evidence != "" {
			say(cmd, cmp.Or(l.AgentID, l.Topic)+", silent for "+workers.Age(now, l.Active)+": "+l.Finding.Evidence+".")
		}
	}
	return err
}

// hookWatchCommand is the watchdog, the one command whose exit status 2 is meant: it wakes the parent.
func hookWatchCommand() *cobra.Command {
	return job(install.WatchJob, func(cmd *cobra.Command, e *event.Event) event.Reply {
		ledger.Sweep(time.Now())
		if alarm := workers.Watch(e); alarm != "" {
			cmd.PrintErrln(alarm)
			os.Exit(2)
		}
		return event.Reply{}
	})
}
