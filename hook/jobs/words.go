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

func verb(word string) Phase {
	switch word {
	case "research", "investigate", "find", "figure", "analyze", "analyse", "compare", "explore", "look", "dig", "debug",
		"diagnose", "profile", "trace", "track", "survey", "estimate", "size", "assess", "evaluate", "map", "work", "hunt", "identify",
		"explain", "inventory", "bisect", "decode", "reverse", "search", "scrape", "gather", "collect", "measure", "reproduce", "triage", "study":
		return Study
	case "design", "draft", "plan", "sketch", "outline", "model", "spec", "draw", "diagram", "architect", "define", "mock", "redesign", "pick", "choose",
		"wireframe", "brainstorm", "propose", "prototype", "come", "decide":
		return Draft
	case "build", "implement", "create", "add", "write", "fix", "refactor", "migrate", "convert", "port", "upgrade", "set", "setup",
		"wire", "make", "optimize", "optimise", "speed", "clean", "rewrite", "generate", "scaffold", "integrate", "update", "train",
		"translate", "containerize", "dockerize", "provision", "configure", "harden", "secure", "tune", "improve", "split", "move",
		"turn", "put", "get", "give", "bump", "patch", "animate", "style", "polish", "instrument", "automate", "simplify", "replace",
		"hook", "show", "expose", "finetune", "fine", "modernize", "cut", "reduce", "sort", "do", "prepare", "extract", "restructure", "spin",
		"rebuild", "shrink", "index", "package", "wrap", "connect", "embed", "import", "export", "forecast", "chart", "plot", "visualize", "render",
		"apply", "localize", "encrypt", "rotate", "backfill", "transform", "serve", "produce", "compose", "develop", "resolve", "repair",
		"remediate", "rework", "tighten", "lock", "quantize", "summarize", "summarise", "present", "describe", "record":
		return Build
	case "review", "audit", "test", "check", "verify", "validate", "scan", "benchmark", "load", "document", "cover", "proofread", "lint", "threat", "stress",
		"unit", "pen", "pentest", "fuzz", "confirm", "inspect", "run":
		return Check
	case "deploy", "ship", "release", "publish", "launch", "roll", "announce", "post", "promote", "monitor", "schedule":
		return Ship
	case "commit", "push", "merge", "tell", "let", "report", "open", "ping", "stop", "rebase", "dont", "thanks":
		return Chore
	}
	return NoPhase
}

// inflected is verb for the forms that follow "before" and "after": deploying, migrated.
func inflected(word string) Phase {
	for _, ending := range [...]string{"ing", "ed"} {
		if stem, ok := strings.CutSuffix(word, ending); ok && len(stem) > 2 {
			if stem[len(stem)-1] == stem[len(stem)-2] && verb(stem) == NoPhase {
				return verb(stem[:len(stem)-1])
			}
			return max(verb(stem), verb(stem+"e"))
		}
	}
	return NoPhase
}

// refers reports whether a word points back at an earlier result. "That" does so only in place of
// an object; later in a clause it starts a description.
func refers(word string, asObject bool) bool {
	switch word {
	case "it", "them", "those", "result", "results", "findings", "whatever", "based", "everything", "accordingly", "using":
		return true
	case "that", "what", "anything", "all", "both":
		return asObject
	}
	return false
}

func question(word string) bool {
	switch word {
	case "how", "what", "whats", "why", "which", "where", "should", "is", "are", "does", "did":
		return true
	}
	return false
}
