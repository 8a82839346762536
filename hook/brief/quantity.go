package brief

import (
	"math"
	"strconv"
	"strings"

	"deputy/hook/ledger"
	"deputy/hook/prose"
)

// measure is how plainly a unit belongs to a worker's effort rather than to its subject.
type measure uint8

const (
	noMeasure measure = iota
	material          // files, pages, sources: effort only when they are to be read
	tries             // attempts, steps, queries: programs have those too
	duration
	effort // tool calls and searches
)

// unit is what a quantity counts.
type unit struct {
	measure
	kind    ledger.Kind // the calls that the hook can count for it, if any
	minutes float64     // its length, for a duration
	calls   bool        // tool calls as such
}

func unitOf(word string) unit {
	switch word {
	case "call", "calls", "toolcalls", "invocations", "uses", "maxtoolcalls":
		return unit{measure: effort, kind: ledger.Any, calls: true}
	case "search", "searches", "greps", "websearches", "websearch":
		return unit{measure: effort, kind: ledger.Search}
	case "fetch", "fetches", "webfetches", "webfetch":
		return unit{measure: effort, kind: ledger.Fetch}
	case "lookup", "lookups", "ups":
		return unit{measure: effort, kind: ledger.Any}
	case "reads":
		return unit{measure: tries, kind: ledger.Read}
	case "command", "commands":
		return unit{measure: tries, kind: ledger.Command}
	case "query", "queries":
		return unit{measure: tries, kind: ledger.Search}
	case "turn", "turns", "maxturns", "step", "steps", "actions", "operations", "tools":
		return unit{measure: tries, kind: ledger.Any}
	case "attempt", "attempts", "try", "tries", "retries", "iteration", "iterations", "round", "rounds", "pass", "passes", "cycles",
		"loops", "times", "runs", "reruns", "builds", "requests", "experiments", "approaches", "hypotheses", "probes", "trips", "screenshots", "loads", "clicks":
		return unit{measure: tries}
	case "file", "files", "page", "pages", "sources", "urls", "links", "sites", "websites", "documents", "docs", "articles", "papers", "commits":
		return unit{measure: material}
	case "s", "sec", "secs", "second", "seconds":
		return unit{measure: duration, minutes: 1.0 / 60}
	case "m", "min", "mins", "minute", "minutes":
		return unit{measure: duration, minutes: 1}
	case "h", "hr", "hrs", "hour", "hours":
		return unit{measure: duration, minutes: 60}
	}
	return unit{}
}

// quantity is a number with its unit, and the words from..to that it takes up.
type quantity struct {
	unit
	value    float64
	from, to int
}

// amount returns the quantity whose number starts at position i.
func amount(ws prose.Words, i int) (quantity, bool) {
	if w := ws[i].Text; w == "twice" || w == "thrice" {
		return quantity{unit: unitOf("times"), from: i, to: i + 1}, true
	}
	value, next := number(ws, i)
	if next == i {
		return quantity{}, false
	}
	if ws.At(next).Is("to|or") {
		next++
	}
	if upper, end := number(ws, next); upper > value { // of a range, the upper end binds
		value, next = upper, end
	}
	q := quantity{value: value, from: i}
	for at := next; at < min(next+4, len(ws)) && (at == next || !ws[at].Pause); at++ {
		if q.unit = unitOf(ws[at].Text); q.measure != noMeasure {
			q.to = at + 1
			q.refine(ws, next)
			if q.calls && !ws[next:q.to].Any("tool") && ws[q.to:].Starts("to the|a|an|our|its|any|each|that|this|external", "against|into") {
				return quantity{}, false // "calls to the database" are the product's
			}
			return q, !ws[i].Is("a|an") || q.measure == duration || ws.At(i+1).Is("single|dozen|hundred")
		}
		if ws[at].Kind == prose.Number || ws[at].Is("words|lines|sentences|bullets|tokens|items|findings|results|of|in|for|and|the|per|on|at|from|with|is|are") {
			break
		}
	}
	return labelled(ws, q, next)
}

// refine takes in a longer unit ("search queries") and what qualifies it ("API calls").
func (q *quantity) refine(ws prose.Words, start int) {
	if next := ws.At(q.to); q.measure != duration && !next.Pause && next.Is("calls|reads|fetches|searches|lookups|loads|runs|queries") {
		kind := q.kind
		if q.unit = unitOf(next.Text); kind != "" {
			q.measure, q.kind, q.calls = effort, kind, false
		}
		q.to++
	}
	for _, w := range ws[start : q.to-1] {
		switch {
		case w.Is("tool"):
			q.measure, q.calls = effort, q.kind == ledger.Any && ws[q.to-1].Is("call|calls|uses|invocations")
		case q.calls && !w.Is("total|more|further|additional|extra|ish|so|fewer|max"):
			q.calls, q.kind = false, ""
		}
	}
}

// labelled reads a number that follows its unit, as in "max_tool_calls: 10".
func labelled(ws prose.Words, q quantity, next int) (quantity, bool) {
	if ws[q.from].Is("a|an|one|couple|the") || next < len(ws) && !ws[next].Pause && !ws[next].Is("max|maximum|total|or|and|at|in") {
		return q, false
	}
	q.to = next
	for at := q.from - 1; at >= max(0, q.from-5); at-- {
		if q.unit = unitOf(ws[at].Text); q.measure != noMeasure || ws[at].Is("tool") {
			if ws[at].Is("tool") || ws.At(at-1).Is("tool") {
				q.unit = unitOf("calls")
			}
			return q, true
		}
		if !ws[at].Is("and|stop|limit|budget|cap|capped|ceiling|max|maximum|is|of|to|at|most|under|below|allowed|total|count|yourself|usage|use") {
			break
		}
	}
	return q, false
}

// number reads the number at position i, in digits or words, and returns the position after it.
func number(ws prose.Words, i int) (value float64, next int) {
	switch w := ws.At(i); {
	case w.Kind == prose.Number:
		if value, _ = strconv.ParseFloat(strings.ReplaceAll(w.Text, ",", ""), 64); value == 0 {
			return 0, i
		}
		return math.Min(value, 1e6), i + 1
	case w.Text == "half" || w.Text == "quarter":
		if value, next = 0.5, i+1; w.Text == "quarter" {
			value = 0.25
		}
		for ws.At(next).Is("of|a|an") {
			next++
		}
	case w.Text == "a" || w.Text == "an":
		if ws.At(i + 1).Is("single|dozen|hundred|hour|minute") {
			value, next = 1, i+1
		}
	case w.Text == "the" && ws.At(i+1).Text == "hour":
		return 1, i + 1
	case w.Text == "couple" && ws.At(i+1).Text == "of":
		return 2, i + 2
	case ws.At(i-1).Text == "your" && strings.HasSuffix(w.Text, "th"): // "after your tenth search"
		value, next = numeral(strings.TrimSuffix(w.Text, "th")), i+1
	default:
		value, next = numeral(w.Text), i+1
		if ones := numeral(ws.At(next).Text); value >= 20 && ones > 0 && ones < 10 {
			value, next = value+ones, next+1
		}
	}
	switch {
	case value == 0:
		return 0, i
	case ws.At(next).Text == "dozen":
		return value * 12, next + 1
	case ws.At(next).Text == "hundred":
		return value * 100, next + 1
	}
	return value, next
}

func numeral(word string) float64 {
	names := [...]string{"one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven", "twelve",
		"thirteen", "fourteen", "fifteen", "sixteen", "seventeen", "eighteen", "nineteen",
		"twenty", "thirty", "forty", "fifty", "sixty", "seventy", "eighty", "ninety"}
	if word == "" || strings.IndexByte("otfsen", word[0]) < 0 {
		return 0
	}
	for i, name := range &names {
		if word == name {
			return float64(max(i+1, (i-17)*10))
		}
	}
	return 0
}
