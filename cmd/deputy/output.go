package main

import (
	"encoding/json"
	"fmt"
	"io"
	"strings"
	"text/tabwriter"
	"unicode"
	"unicode/utf8"

	"github.com/spf13/cobra"

	"deputy/sources/diag"
)

// jsonFlag adds --json to a command that reports.
func jsonFlag(cmd *cobra.Command) *bool {
	return cmd.Flags().Bool("json", false, "print JSON")
}

// jsonOutput returns the encoder for a report that a program will read.
func jsonOutput(cmd *cobra.Command) *json.Encoder {
	out := json.NewEncoder(jsonEscaper{cmd.OutOrStdout()})
	out.SetIndent("", "  ")
	out.SetEscapeHTML(false)
	return out
}

// jsonEscaper escapes what JSON allows in a string but a terminal would act on.
type jsonEscaper struct{ io.Writer }

// Write takes one whole value, as an encoder gives it.
func (e jsonEscaper) Write(value []byte) (int, error) {
	escaped := make([]byte, 0, len(value))
	for _, r := range string(value) {
		if r > '~' && (unicode.IsControl(r) || unicode.Is(unicode.Bidi_Control, r)) {
			escaped = fmt.Appendf(escaped, `\u%04x`, r)
		} else {
			escaped = utf8.AppendRune(escaped, r)
		}
	}
	_, err := e.Writer.Write(escaped)
	return len(value), err
}

// printTable writes aligned columns. Cells may hold users' text.
func printTable(cmd *cobra.Command, rows [][]string) error {
	out := tabwriter.NewWriter(cmd.OutOrStdout(), 0, 0, 2, ' ', 0)
	for _, row := range rows {
		cells := make([]string, len(row))
		for i, cell := range row {
			cells[i] = diag.Printable(cell)
		}
		if _, err := fmt.Fprintln(out, strings.Join(cells, "\t")); err != nil {
			return err
		}
	}
	return out.Flush()
}

// say writes one line to standard output. The line may hold users' text.
func say(cmd *cobra.Command, line string) {
	_, _ = fmt.Fprintln(cmd.OutOrStdout(), diag.Printable(line)) // a closed pipe ends the process by itself
}

// warn writes problems that do not stop the command to standard error.
func warn(cmd *cobra.Command, problems []diag.Problem) {
	for _, p := range problems {
		cmd.PrintErrln("deputy:", p.Error())
	}
}

// excerpt returns the start of a text on one line.
func excerpt(text string, limit int) string {
	runes := []rune(strings.Join(strings.Fields(text), " "))
	if len(runes) > limit {
		return string(runes[:limit-1]) + "…"
	}
	return string(runes)
}
