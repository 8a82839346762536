package main

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"strconv"
	"strings"

	"github.com/natefinch/atomic"
	"github.com/spf13/cobra"

	"deputy/cmd/deputy/report"
)

func reportCommand() *cobra.Command {
	var flags catalogFlags
	var period periodFlags
	cmd := &cobra.Command{
		Use:     "report [--html [FILE]]",
		Short:   "Show what was hinted, denied and delegated in this project",
		Example: "  deputy report --since 2w\n  deputy report --html report.html",
		Args:    cobra.MaximumNArgs(1),
	}
	flags.register(cmd)
	period.register(cmd)
	asJSON := jsonFlag(cmd)
	asHTML := cmd.Flags().Bool("html", false, "write one self-contained page to FILE, or else to standard output")
	feed := cmd.Flags().Int("feed", 10, "list the latest `N` delegations (--json has them all)")
	cmd.MarkFlagsMutuallyExclusive("json", "html")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		if len(args) > 0 && !*asHTML {
			return errors.New("only --html takes a file")
		}
		in, err := flags.load(false)
		if err != nil {
			return err
		}
		query, err := period.query(cmd, in)
		if err != nil {
			return err
		}
		r, err := report.Build(query, in.Catalog.Entries)
		switch warn(cmd, r.Problems); {
		case err != nil:
			return err
		case *asJSON:
			return jsonOutput(cmd).Encode(r)
		case len(args) > 0:
			return savePage(cmd, r, args[0])
		case *asHTML:
			return r.WriteHTML(cmd.OutOrStdout())
		}
		return printReport(cmd, r, *feed)
	}
	return cmd
}

func savePage(cmd *cobra.Command, r *report.Report, path string) error {
	var page bytes.Buffer
	if err := r.WriteHTML(&page); err != nil {
		return err
	}
	if err := atomic.WriteFile(path, &page); err != nil {
		return fmt.Errorf("cannot write %s: %w", path, err)
	}
	say(cmd, "Wrote "+path+".")
	return nil
}

func printReport(cmd *cobra.Command, r *report.Report, feed int) error {
	say(cmd, cmp.Or(r.Project, "All projects")+", "+r.Period())
	if r.Sessions == 0 {
		say(cmd, "No sessions were found. --all-projects reads those of other projects too.")
		return nil
	}
	h, d := r.Hints, r.Denials
	totals := [][]string{
		{"Prompts", strconv.Itoa(r.Prompts), "in " + counted(r.Sessions, "session")},
		{"Hints", strconv.Itoa(h.Given), fmt.Sprintf("%d followed, %d chose another, %d not used", h.Followed, h.Another, h.Unused)},
		{"Denials", strconv.Itoa(d.Total), fmt.Sprintf("then %d delegated, %d tried again, %d overridden, %d dropped", d.Delegated, d.Retried, d.Overridden, d.Dropped)},
		{"Overrides", strconv.Itoa(r.Overrides), "prompts that opened the gate"},
		{"Delegations", strconv.Itoa(len(r.Delegations)), fmt.Sprintf("making %.0f%% of all tool calls", r.Work.Delegated)},
		{"Notes gained", strconv.Itoa(r.Work.Notes), fmt.Sprintf("%d more waiting in `deputy learn`", r.Waiting)},
	}
	weeks := [][]string{{"WEEK OF", "MAIN CALLS", "WORKER CALLS", "DELEGATED", "NOTES"}}
	for _, w := range r.Weeks {
		weeks = append(weeks, []string{w.Start, strconv.Itoa(w.MainCalls), strconv.Itoa(w.WorkerCalls), fmt.Sprintf("%.0f%%", w.Delegated), strconv.Itoa(w.Notes)})
	}
	latest := [][]string{{"WHEN", "SPECIALIST", "TASK", "CALLS", "TIME", "VERDICT", "TRACE"}}
	for _, d := range r.Delegations[:max(0, min(feed, len(r.Delegations)))] {
		latest = append(latest, []string{d.Time.Local().Format("Jan 02 15:04"), d.Specialist, excerpt(d.Task, 32), strconv.Itoa(d.Calls), report.Took(d.Seconds), d.Verdict, d.Trace})
	}
	for _, rows := range [][][]string{totals, weeks, latest} {
		if len(rows) > 1 {
			say(cmd, "")
			if err := printTable(cmd, rows); err != nil {
				return err
			}
		}
	}
	if len(r.NeverUsed) > 0 {
		say(cmd, "")
		say(cmd, fmt.Sprintf("Never used (%d): %s", len(r.NeverUsed), excerpt(strings.Join(r.NeverUsed, ", "), 400)))
	}
	return nil
}

// counted returns "1 session" or "2 sessions".
func counted(n int, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return strconv.Itoa(n) + " " + noun + "s"
}
