package main

import (
	"cmp"
	"fmt"
	"os"
	"strconv"
	"strings"
	"time"

	"github.com/spf13/cobra"
	"golang.org/x/term"

	"deputy/cmd/deputy/history"
	"deputy/sources"
)

// periodFlags chooses which past sessions a command reads.
type periodFlags struct {
	since, until string
	all          bool
}

func (f *periodFlags) register(cmd *cobra.Command) {
	cmd.Flags().StringVar(&f.since, "since", "all", "start at `WHEN`: a date such as 2026-03-01, an age such as 12h, 30d or 8w, or \"all\"")
	cmd.Flags().StringVar(&f.until, "until", "", "end at `WHEN`; a date counts in full")
	cmd.Flags().BoolVar(&f.all, "all-projects", false, "read the sessions of every project, not only this one's")
}

func (f *periodFlags) query(cmd *cobra.Command, in *sources.Inputs) (history.Query, error) {
	since, badSince := moment("--since", f.since, 0)
	until, badUntil := moment("--until", f.until, 1)
	q := history.Query{Root: in.Root, Since: since, Until: until, Progress: progress(cmd)}
	if f.all {
		q.Root = ""
	}
	if !until.IsZero() && !since.Before(until) {
		return q, fmt.Errorf("the period is empty: --since %s is not before --until %s", f.since, f.until)
	}
	return q, cmp.Or(badSince, badUntil)
}

// moment reads an age, or a date that it moves on by some days.
func moment(flag, text string, days int) (time.Time, error) {
	if text = strings.ToLower(strings.TrimSpace(text)); text == "" || text == "all" {
		return time.Time{}, nil
	}
	if date, err := time.ParseInLocation(time.DateOnly, text, time.Local); err == nil {
		return date.AddDate(0, 0, days), nil
	}
	if n, err := strconv.ParseUint(text[:len(text)-1], 10, 16); err == nil {
		switch text[len(text)-1] {
		case 'h':
			return time.Now().Add(-time.Duration(n) * time.Hour), nil
		case 'd':
			return time.Now().AddDate(0, 0, -int(n)), nil
		case 'w':
			return time.Now().AddDate(0, 0, -7*int(n)), nil
		}
	}
	return time.Time{}, fmt.Errorf("%s %q is neither a date such as 2026-03-01 nor an age such as 30d", flag, text)
}

// progress shows how far a long scan has come: in place on a terminal, and else as rare lines.
func progress(cmd *cobra.Command) func(done, total int64) {
	live, pause := term.IsTerminal(int(os.Stderr.Fd())), time.Second
	if live {
		pause = 200 * time.Millisecond
	}
	last, shown := time.Now(), false
	return func(done, total int64) {
		line := fmt.Sprintf("deputy: reading transcripts, %d of %d MB", done>>20, total>>20)
		switch {
		case done == total && live && shown:
			cmd.PrintErr("\r" + strings.Repeat(" ", len(line)) + "\r")
		case done == total || time.Since(last) < pause:
		case live:
			cmd.PrintErr("\r" + line)
			last, shown = time.Now(), true
		default:
			cmd.PrintErrln(line)
			last, pause = time.Now(), 5*time.Second
		}
	}
}
