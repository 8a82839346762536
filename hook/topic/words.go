package topic

import (
	"cmp"
	"path"
	"strings"

	"deputy/hook/prose"
	"deputy/hook/token"
)

// subjectOf returns what a word says about the subject of a task, or "" if it could stand in any
// brief. Forms of a word, and common synonyms, give the same answer.
func subjectOf(w prose.Word) string {
	switch w.Kind {
	case prose.Path:
		name := fileOf(w.Text)
		if stem, _, _ := strings.Cut(name, "."); len(stem) > 3 && strings.Count(name, ".") == 1 { // sitemap.xml is the sitemap
			return cmp.Or(subjectOf(prose.Word{Text: strings.ToLower(stem), Kind: prose.Name}), name)
		}
		return name
	case prose.Number, prose.Quote:
		return w.Text
	}
	if token.Stop(w.Text) && w.Kind != prose.Name || filler(w.Text) {
		return ""
	}
	word := singular(w.Text)
	if filler(word) {
		return ""
	}
	if common := synonym(word); common != "" {
		return common
	}
	for _, ending := range [...]string{"ing", "ed", "er", "al", "ly", "ion", "e", "y"} {
		if stem, ok := strings.CutSuffix(word, ending); ok && len(stem) >= 3 {
			word = undoubled(stem)
			break
		}
	}
	if w.Kind == prose.Name && len(word) > 9 || word[len(word)-1] <= '9' {
		return word // identifiers differ at the end
	}
	return word[:min(len(word), 6)]
}

func fileOf(name string) string { return path.Base(strings.TrimRight(withoutPlace(name), "/*")) }

// withoutPlace drops the line or the test from "a/b.py:12" and "a/b.py::test".
func withoutPlace(name string) string {
	start := strings.LastIndexByte(name, '/') + 1
	if end := strings.IndexByte(name[start:], ':'); end > 0 {
		return name[:start+end]
	}
	return name
}

// undoubled drops the letter that an ending has doubled, as in "logging".
func undoubled(stem string) string {
	if n := len(stem); n > 3 && stem[n-1] == stem[n-2] && strings.IndexByte("bgmnpt", stem[n-1]) >= 0 {
		return stem[:n-1]
	}
	return stem
}

func singular(word string) string {
	switch {
	case len(word) <= 3 || strings.HasSuffix(word, "ss"):
		return word
	case strings.HasSuffix(word, "ies"):
		return word[:len(word)-3] + "y"
	case strings.HasSuffix(word, "shes"):
		return word[:len(word)-2]
	}
	return strings.TrimSuffix(word, "s")
}

// folderOf returns the end of a path, on which its relative and absolute forms agree.
func folderOf(name string) string {
	dir, file := path.Split(strings.Trim(withoutPlace(name), "./*"))
	if dir == "" {
		return ""
	}
	folder := path.Base(dir)
	if parent := path.Dir(dir[:len(dir)-1]); !path.IsAbs(name) && parent != "." && (folder == "src" || folder == "lib" || folder == "app") {
		folder = path.Base(parent) + "/" + folder // every package has one of these
	}
	return folder + "/" + file
}

func filler(word string) bool {
	switch word {
	case "find", "look", "check", "investigate", "research", "explore", "review", "audit", "explain", "figure", "work", "identify",
		"determine", "list", "report", "tell", "give", "get", "go", "see", "make", "use", "using", "used", "need", "want", "try", "logic",
		"handling", "run", "walk", "current", "new", "last", "live", "implemented", "suggest", "correct", "second", "quick", "pass",
		"take", "start", "begin", "gather", "collect", "survey", "examine", "inspect", "analyse", "analyze", "analysis", "summarise",
		"summarize", "summary", "say", "short", "describe", "trace", "dig", "track", "locate", "read", "every", "one", "thing", "way",
		"code", "codebase", "repo", "project", "app", "file", "attempt", "redo", "fresh", "investigation", "diagnose", "understand",
		"hunt", "compare", "evaluate", "comparison", "recommend", "option", "best", "add", "implement", "write", "create", "fix",
		"repair", "cause", "root", "reason", "anything", "something", "keep", "walkthrough", "overview", "down", "agent", "worker",
		"backup", "generate", "reduce", "improve", "debug", "sort", "exactly", "happen", "happening", "going", "got", "please", "many", "less",
		"task", "subtask":
		return true
	}
	return false
}

func synonym(word string) string {
	switch word {
	case "slow", "slowness", "slower", "slowdown", "latency", "sluggish", "performance", "perf", "speed", "faster", "bottleneck", "laggy":
		return "slow"
	case "fail", "failing", "failure", "failed", "break", "broke", "broken", "error", "crash", "crashing", "red":
		return "fail"
	case "bug", "defect", "problem", "issue", "correctness", "mistake", "flaw":
		return "bug"
	case "flaky", "flake", "flakiness", "intermittent", "intermittently", "sporadic", "randomly", "random", "occasionally", "sometime", "nondeterministic", "unstable":
		return "flaky"
	case "auth", "authentication", "authenticated", "authenticate", "login", "signin":
		return "auth"
	case "security", "vulnerability", "vuln", "vulnerable", "cve", "exploitable", "insecure", "advisory":
		return "security"
	case "dependency", "dep", "package", "library", "lib":
		return "library"
	case "unused", "dead", "unreferenced", "unreachable", "orphaned":
		return "unused"
	case "doc", "documentation", "document":
		return "doc"
	case "database", "db", "sql":
		return "db"
	case "pagination", "paging", "paginate", "page", "screen", "view":
		return "page"
	case "endpoint", "route":
		return "endpoint"
	case "price", "pricing", "cost", "fee", "charge", "bill", "spend", "spending", "saving", "cheaper", "expensive":
		return "price"
	case "upgrade", "migrate", "migration", "bump", "migrating", "upgrading":
		return "upgrade"
	case "remove", "delete", "drop", "deleting", "deletion", "removal", "erase", "erasure":
		return "remove"
	case "duplicate", "duplicated", "twice", "double", "repeated":
		return "twice"
	case "secret", "credential", "password":
		return "secret"
	case "grew", "grow", "growing", "growth", "bloat", "larger", "bigger", "large", "big", "size", "increase",
		"shrink", "slim", "smaller", "huge", "heavy", "weight", "oversized":
		return "size"
	case "hang", "hanging", "freeze", "stall", "stuck":
		return "hang"
	case "ci", "pipeline", "workflow":
		return "ci"
	case "nav", "navbar", "navigation", "menu":
		return "nav"
	case "mobile", "phone", "narrow", "responsive", "viewport":
		return "mobile"
	case "overflow", "spill", "overflowing":
		return "overflow"
	case "retry", "retrying", "retried", "backoff":
		return "retry"
	case "licence", "license", "licensing":
		return "licence"
	case "sign", "signing", "signed", "signature":
		return "sign"
	case "email", "mail":
		return "mail"
	case "typescript", "tsc", "ts":
		return "ts"
	case "postgresql", "postgre", "pg":
		return "postgres"
	case "stale", "outdated", "obsolete":
		return "stale"
	case "docker", "dockerfile", "dockerise", "dockerize", "container", "containerise", "containerize":
		return "docker"
	case "javascript", "js":
		return "js"
	case "certificate", "cert", "tls", "ssl":
		return "cert"
	case "configuration", "config", "setting":
		return "config"
	case "image", "picture", "photo":
		return "image"
	case "user", "people", "customer", "visitor":
		return "user"
	case "translate", "translation", "localise", "localize", "i18n":
		return "translate"
	case "race", "concurrency", "deadlock", "mutex", "lock", "locking":
		return "race"
	case "pr", "pull":
		return "pr"
	case "a11y", "accessibility", "wcag", "accessible":
		return "a11y"
	case "vendor", "provider", "service", "platform":
		return "vendor"
	case "memory", "rss", "heap", "oom", "ram":
		return "memory"
	case "caller", "usage", "reference", "call", "called", "consumer":
		return "call"
	case "test", "spec", "testing", "coverage":
		return "test"
	}
	return ""
}

// stage returns the stage of work that a leading sentence asks for, or "".
func stage(ws prose.Words) string {
	ws = ws[ws.Verb():]
	stage := stageOf(ws.At(0).Text)
	switch what := ws[:min(len(ws), 4)]; {
	case stage != "change":
	case what.Any("tests|test|specs|coverage") && what.Any("write|add|create"):
		return "test"
	case what.Starts("write up"):
		return "document"
	case what.Any("benchmark|benchmarks"):
		return "benchmark"
	case what.Any("doc|docs|documentation|readme|guide|help|tutorial|runbook|docstrings|changelog|comments|notes"):
		return "document"
	}
	return stage
}

func stageOf(verb string) string {
	switch verb {
	case "research", "investigate", "explore", "find", "explain", "trace", "scan", "search", "survey", "compare", "evaluate", "review", "audit", "analyse", "analyze", "plan", "design",
		"diagnose", "debug", "profile", "reproduce", "identify":
		return "study"
	case "critique", "verify", "validate", "proofread", "fact":
		return "judge"
	case "implement", "add", "build", "create", "write", "draft", "fix", "repair", "correct", "refactor", "rewrite", "remove", "delete", "update", "rename", "migrate", "apply", "integrate", "replace", "convert", "port", "carry":
		return "change"
	case "document":
		return "document"
	case "benchmark", "deploy", "translate", "test":
		return verb
	}
	return ""
}

// aspectOf returns the angle from which a word looks at a subject, or "".
func aspectOf(word string) string {
	switch aspect := synonym(singular(word)); aspect {
	case "slow", "security", "a11y", "race":
		return aspect
	}
	switch word {
	case "style", "readability", "naming", "maintainability":
		return "style"
	case "seo", "frontend", "backend", "ios", "android":
		return word
	}
	return ""
}

// retries reports whether the words speak of an earlier try.
func retries(ws prose.Words) bool {
	for i, w := range ws {
		switch w.Text {
		case "again", "redo", "relaunch", "hedge":
			return true
		case "retry", "backup":
			if i == len(ws)-1 {
				return true
			}
		case "first", "previous", "earlier", "other", "last", "original", "second", "another":
			if ws[i+1:].Starts("agent|worker|subagent|attempt|try", ".. stalled|hung|stuck|silent|unresponsive|hanging") {
				return true
			}
		}
	}
	return false
}

// independent reports whether the word at position i declares the work one of several on purpose.
func independent(ws prose.Words, i int) bool {
	switch ws[i].Text {
	case "independent", "independently", "separately":
		return ws.Any("draft|drafts|drafting|opinion|review|reviewer|reviewers|attempt|attempts|take|takes|work|solution|solutions|version|design|proposal|agent|agents|others|sample|assessment|estimate")
	case "draft", "variant", "candidate", "proposal", "sample", "reviewer", "alternative", "judge":
		return ws.At(i+1).Is("a|b|c|d") && i+2 == len(ws) || ws[i+1:].Starts("# of #") || ws.At(i+1).Kind == prose.Number && i+2 == len(ws)
	case "opinion":
		return ws.At(i - 1).Is("second|third|another")
	case "one":
		return ws[i+1:].Starts("of two|three|four|five|several|multiple|# .. agents|drafts|reviewers|designers|writers|attempts|candidates")
	case "best":
		return ws[i+1:].Starts("of n|three|five|#")
	}
	return false
}
