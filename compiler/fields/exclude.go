package fields

import (
	"regexp"
	"strings"
	"sync"
)

// exclusion matches the start of a clause that says what an entry is not for.
var exclusion = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(?i)\b(?:` +
		`(?:do(?:es)? not|don['’]t|doesn['’]t|never|should not|shouldn['’]t|must not|not to)(?: be)? (?:use|used|trigger|invoke|invoked|activate|apply|load|handle|cover)\b` +
		`|not (?:(?:intended|meant|suitable|suited|designed) )?for\b` +
		`|avoid (?:using|for|when)\b|out of scope\b|excludes\b|except for\b|skip(?: this skill| it)?(?::| when\b| for\b))`)
})

// referral matches a sentence that sends the reader to another entry: "For X, see Y".
var referral = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile("(?i)^\\s*(?:for|if|when) .*\\b(?:see |use .*\\binstead\\b|use (?:the )?`?\\w+[-:]\\w)")
})

// Positive splits a description into what the entry is for and what it says it is not for.
// An exclusion runs to the end of its sentence, and on through a list that it introduces.
func Positive(text string) (kept, excluded string) {
	var keep, drop strings.Builder
	listed := false
	for text != "" {
		sentence := text[:sentenceEnd(text)]
		text = text[len(sentence):]
		trimmed := strings.TrimSpace(sentence)
		cut := len(sentence)
		if listed = listed && (trimmed == "" || trimmed[0] == '-' || trimmed[0] == '*'); listed {
			cut = 0
		} else if at := excludedFrom(sentence); at >= 0 {
			cut, listed = at, strings.HasSuffix(trimmed, ":")
		}
		keep.WriteString(sentence[:cut])
		if cut < len(sentence) {
			keep.WriteByte('\n')
			drop.WriteString(sentence[cut:])
		}
	}
	return keep.String(), drop.String()
}

// excludedFrom returns where the excluded part of a sentence starts, or -1. The patterns are slow,
// so they see only the sentences that hold one of their words.
func excludedFrom(sentence string) int {
	lower := strings.ToLower(sentence)
	has := func(words ...string) bool {
		for _, word := range words {
			if strings.Contains(lower, word) {
				return true
			}
		}
		return false
	}
	if has("see ", "use ") && has("for ", "if ", "when ") && referral().MatchString(sentence) {
		return 0
	}
	if has("not ", "n't ", "n’t ", "never ", "avoid ", "of scope", "excludes", "except for", "skip") {
		if at := exclusion().FindStringIndex(sentence); at != nil {
			return at[0]
		}
	}
	return -1
}

func sentenceEnd(text string) int {
	for i := range len(text) {
		if text[i] == '\n' {
			return i + 1
		}
		if text[i] == '.' && strings.HasPrefix(text[i+1:], " ") && !abbreviated(text[:i]) {
			return i + 1
		}
	}
	return len(text)
}

func abbreviated(text string) bool {
	return strings.HasSuffix(text, "e.g") || strings.HasSuffix(text, "i.e") || strings.HasSuffix(text, " vs")
}
