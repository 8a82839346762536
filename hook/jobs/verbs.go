package jobs

import "strings"

// Phase is the place of an order in the usual course of work.
type Phase uint8

// The phases. A chore is an order that is no job: it ends the clause before it and starts none.
const (
	NoPhase Phase = iota
	Study
	Draft
	Build
	Check
	Ship
	Chore
)

// verb returns the phase of a verb in its plain form. The list need not be complete: an unknown
// word before "the" or "it" is taken for a verb too.
func verb(word string) Phase {
	switch word {
	case "analyse", "analyze", "assess", "bisect", "collect", "compare", "critique", "debug", "decode", "diagnose", "dig",
		"estimate", "evaluate", "explain", "explore", "figure", "find", "gather", "hunt", "identify", "inventory",
		"investigate", "look", "map", "measure", "profile", "reproduce", "research", "reverse", "root", "scrape", "search", "size", "study",
		"survey", "threat", "trace", "track", "triage", "troubleshoot", "work":
		return Study
	case "architect", "brainstorm", "choose", "come", "decide", "define", "design", "diagram", "draft", "draw", "mock",
		"model", "outline", "pick", "plan", "propose", "prototype", "redesign", "sketch", "spec", "wireframe":
		return Draft
	case "add", "animate", "apply", "automate", "backfill", "build", "bump", "chart", "clean", "compose", "configure",
		"connect", "containerize", "convert", "create", "cut", "describe", "develop", "do", "dockerize", "embed", "enable",
		"encrypt", "export", "expose", "extract", "fine", "finetune", "fix", "forecast", "generate", "get", "give", "harden",
		"hook", "implement", "import", "improve", "index", "instrument", "integrate", "localize", "lock", "make", "migrate",
		"modernize", "move", "optimise", "optimize", "package", "patch", "plot", "polish", "port", "prepare", "present",
		"produce", "provision", "put", "quantize", "rebuild", "record", "redo", "reduce", "refactor", "refresh", "remediate",
		"remove", "render", "repair", "replace", "resolve", "restructure", "rework", "rewrite", "rotate", "run", "scaffold",
		"secure", "serve", "set", "setup", "show", "shrink", "simplify", "sort", "speed", "spin", "split", "style",
		"summarise", "summarize", "swap", "switch", "tighten", "train", "transform", "translate", "tune", "turn", "update",
		"upgrade", "visualize", "wire", "wrap", "write":
		return Build
	case "audit", "benchmark", "check", "confirm", "cover", "document", "fuzz", "inspect", "lint", "pentest", "proofread",
		"review", "scan", "test", "validate", "verify":
		return Check
	case "announce", "deploy", "launch", "monitor", "post", "promote", "publish", "release", "roll", "schedule", "ship":
		return Ship
	case "commit", "dont", "keep", "leave", "let", "open", "ping", "push", "read", "rebase", "report", "squash", "stop",
		"tag", "tell", "thanks":
		return Chore
	}
	return NoPhase
}

// unlisted returns the phase of a word that is no known verb, going by the word after it: "load
// test", or the start of an object, as in "curate a training set".
func unlisted(next string, object bool) Phase {
	switch {
	case object:
		return Build
	case next == "test" || next == "review" || next == "audit":
		return Check
	}
	return NoPhase
}

// particle reports whether a word can be part of a verb: "speed up", "track down".
func particle(word string) bool {
	return word == "up" || word == "out" || word == "off" || word == "down" || word == "back"
}

// inflected is verb for the forms that follow "before" and "after": deploying, migrated, builds.
func inflected(word string) Phase {
	switch word {
	case "built", "written", "made":
		return Build
	}
	for _, ending := range [...]string{"ing", "ed", "s"} {
		if stem, ok := strings.CutSuffix(word, ending); ok && len(stem) > 2 {
			if stem[len(stem)-1] == stem[len(stem)-2] && verb(stem) == NoPhase {
				return verb(stem[:len(stem)-1])
			}
			return max(verb(stem), verb(stem+"e"))
		}
	}
	return NoPhase
}

// plain reports whether a word has the form of an order, which has no ending.
func plain(word string) bool {
	for _, ending := range [...]string{"s", "ed", "ing", "ly"} {
		if strings.HasSuffix(word, ending) {
			return strings.HasSuffix(word, "ss") || strings.HasSuffix(word, "eed")
		}
	}
	return true
}
