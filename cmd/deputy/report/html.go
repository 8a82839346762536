package report

import (
	_ "embed" // for the page
	"fmt"
	"html/template"
	"io"
	"math"
	"net/url"
	"path/filepath"
	"strings"
	"time"

	"deputy/cmd/deputy/history"
	"deputy/hook/ledger"
	"deputy/hook/outcome"
	"deputy/sources/diag"
)

//go:embed page.html
var pageTemplate string

// What the page shows at most; the JSON has everything.
const (
	pageWeeks       = 26
	pageSpecialists = 10
	pageFeed        = 15 // before the fold
	pageDelegations = 500
)

// segment is one part of a bar that is divided.
type segment struct {
	Label, Tone string
	Count       int
}

// column is one week of the charts. Heights are percentages.
type column struct {
	Week
	Label       string
	NotesHeight float64
}

// WriteHTML writes one page that needs no script and loads nothing.
func (r *Report) WriteHTML(w io.Writer) error {
	page, err := template.New("page").Funcs(template.FuncMap{
		"percent": Percent, "took": Took, "tone": tone, "text": diag.Printable, "link": fileURL, "base": filepath.Base,
		"count": grouped, "plugin": plugin, "short": short,
		"whole": func(f float64) string { return fmt.Sprint(math.Round(f)) },
		"when":  func(t time.Time) string { return t.Local().Format("2 Jan 15:04") },
	}).Parse(pageTemplate)
	if err != nil {
		return err
	}
	feed := r.Delegations[:min(len(r.Delegations), pageDelegations)]
	fold := min(len(feed), pageFeed)
	return page.Execute(w, view{
		Report: r, Columns: r.columns(), Top: r.Specialists[:min(len(r.Specialists), pageSpecialists)],
		Latest: feed[:fold], Earlier: feed[fold:], Cut: len(r.Delegations) - len(feed),
		HintParts: []segment{{"Followed", "good", r.Hints.Followed}, {"Chose another", "fair", r.Hints.Another}, {"Not used", "idle", r.Hints.Unused}},
		DenialParts: []segment{
			{"Delegated", "good", r.Denials.Delegated}, {"Overridden", "fair", r.Denials.Overridden},
			{"Tried again", "bad", r.Denials.Retried}, {"Dropped", "idle", r.Denials.Dropped},
		},
		VerdictParts: r.verdicts(),
	})
}

type view struct {
	*Report
	Columns                              []column
	Top                                  []Use
	Latest, Earlier                      []history.Delegation
	Cut                                  int
	HintParts, DenialParts, VerdictParts []segment
}

func (r *Report) columns() []column {
	weeks, most := r.Weeks[max(0, len(r.Weeks)-pageWeeks):], 0
	for _, w := range weeks {
		most = max(most, w.Notes)
	}
	columns := make([]column, len(weeks))
	for i, w := range weeks {
		columns[i] = column{Week: w, NotesHeight: Percent(w.Notes, most)}
		if start, err := time.Parse(time.DateOnly, w.Start); err == nil && (len(weeks) <= pageWeeks/2 || i%2 == 0) {
			columns[i].Label = start.Format("2 Jan")
		}
	}
	return columns
}

func (r *Report) verdicts() []segment {
	parts := []segment{{"Accepted", "good", 0}, {"Sent back", "fair", 0}, {"Failed", "bad", 0}, {"Not checked", "idle", 0}}
	for _, d := range r.Delegations {
		for i := range parts {
			if parts[i].Tone == tone(d.Verdict) {
				parts[i].Count++
			}
		}
	}
	return parts
}

func tone(verdict string) string {
	switch verdict {
	case outcome.Accepted:
		return "good"
	case outcome.Corrected, outcome.SentBack:
		return "fair"
	case outcome.Rejected, string(ledger.CutOff), string(ledger.Killed), string(ledger.Failed):
		return "bad"
	}
	return "idle"
}

// grouped writes a count with commas between its thousands.
func grouped(n int) string {
	if n < 1000 {
		return fmt.Sprint(n)
	}
	return fmt.Sprintf("%s,%03d", grouped(n/1000), n%1000)
}

func plugin(name string) string { return name[:max(0, strings.IndexByte(name, ':'))] }

// short leaves out the plugin, which the page shows apart and which many names repeat.
func short(name string) string {
	if prefix, rest, found := strings.Cut(name, ":"); found {
		return strings.TrimPrefix(rest, prefix+"-")
	}
	return name
}

// fileURL is trusted by the template, which would otherwise refuse the scheme; the path is escaped.
func fileURL(path string) template.URL {
	return template.URL((&url.URL{Scheme: "file", Path: "/" + strings.TrimPrefix(filepath.ToSlash(path), "/")}).String())
}
