package judge

import (
	"regexp"
	"slices"
	"strings"
)

// sentence is one statement of a report.
type sentence struct {
	written string
	text    string // in lower case, without emphasis and without what it quotes; "" for a block of code
	under   string // the heading or the lead-in that it stands under, in lower case
	item    bool   // part of a list or a table
	opens   bool   // the first of its line
}

var (
	listMarker  = pattern(`^(?:[-*+•|]|\d+[.)])\s+(?:\[[xX]\]\s*)?`)
	heading     = pattern(`^#{1,6}\s|^\*\*[^*]+\*\*:?$`)
	quotation   = pattern(`"[^"]*\s[^"]*"|“[^”]*”|(?:^|\s)'[^']*\s[^']*'(?:\W|$)`)
	sentenceEnd = pattern(`[.!?…]+\**\s+`)
)

// sentences splits a report. Code and quoted passages are not the worker's own statements, and the
// gotchas that it lists are no part of its result.
func sentences(report string) []sentence {
	var all []sentence
	section, leadIn, fenced := "", "", false
	for line := range strings.Lines(report) {
		line = strings.TrimSpace(line)
		fence := strings.HasPrefix(line, "```") || strings.HasPrefix(line, "~~~")
		switch {
		case fence || fenced || strings.HasPrefix(line, ">"):
			fenced = fenced != fence
			all = append(all, sentence{})
		case heading().MatchString(line):
			section, leadIn = plain(strings.TrimLeft(line, "# ")), ""
			if len(strings.Fields(section)) > 2 {
				all = append(all, sentence{written: line, text: section, opens: true})
			}
		case line != "" && !strings.HasPrefix(section, "gotchas"):
			marker := listMarker().FindString(line)
			if marker == "" {
				leadIn = ""
			}
			for i, written := range splitLine(line[len(marker):]) {
				all = append(all, sentence{written, plain(written), strings.TrimSpace(section + " " + leadIn), marker != "", i == 0})
			}
			if marker == "" && strings.HasSuffix(plain(line), ":") {
				leadIn = all[len(all)-1].text
			}
		}
	}
	return all
}

func splitLine(line string) []string {
	var parts []string
	start, quoted := 0, quotation().FindAllStringIndex(line, -1)
	for _, end := range sentenceEnd().FindAllStringIndex(line, -1) {
		for len(quoted) > 0 && quoted[0][1] <= end[0]+1 {
			quoted = quoted[1:]
		}
		before := line[start:end[0]]
		abbreviated := slices.ContainsFunc([]string{"e.g", "i.e", " vs", "/"}, func(s string) bool { return strings.HasSuffix(before, s) })
		if !abbreviated && (len(quoted) == 0 || quoted[0][0] > end[0]) {
			parts, start = append(parts, strings.TrimSpace(line[start:end[1]])), end[1]
		}
	}
	if start < len(line) {
		parts = append(parts, line[start:])
	}
	return parts
}

func plain(text string) string {
	text = strings.ReplaceAll(strings.ReplaceAll(text, "’", "'"), "**", "")
	return strings.ToLower(strings.TrimSpace(quotation().ReplaceAllString(text, ` "" `)))
}

func says(text []sentence, what *regexp.Regexp) bool {
	return slices.ContainsFunc(text, func(s sentence) bool { return what.MatchString(s.text) })
}

// notYet matches the headings under which a report lists what someone should do, not what was done.
var notYet = pattern(`\b(?:next steps?|to ?dos?|remaining|recommend\w*|suggest\w*|propos\w*|plan|follow[- ]?ups?|not (?:yet )?(?:done|changed|made|applied)|unchanged|untouched|criteria|to (?:verify|test|do|change|modify|be)|needs?|needed|would|should|checklist|definition of done|expected|draft|options?|examples?)\b`)

// isClaim reports whether a sentence could state what happened.
func (s sentence) isClaim() bool {
	return s.text != "" && !strings.HasSuffix(s.text, "?") && !strings.HasPrefix(s.text, "[ ]") && !notYet().MatchString(s.under)
}
