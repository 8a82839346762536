package fields

import (
	"regexp"
	"strings"
	"sync"
)

// exclusion matches the start of a clause that says what an entry is not for.
var exclusion = sync.OnceValue(func() *regexp.Regexp {
	const not = `[*_]*not[*_]*` // with or without emphasis
	return regexp.MustCompile(`(?i)\b(?:` + strings.Join([]string{
		`(?:(?:do|does|should|must|will) ` + not + `|(?:do|does|should|wo)n['’]?t|never|` + not + ` to)(?: be)? (?:use|used|trigger|triggered|invoke|invoked|activate|apply|load|handle|cover)\b`,
		`(?:` + not + `|isn['’]t|never) (?:(?:intended|meant|suitable|suited|designed|appropriate|recommended|responsible|used) )?for\b`,
		`avoid (?:using|(?:this skill |this agent |this |it )?(?:for|when))\b`,
		`skip(?: this skill| this agent| this| it)?(?::| (?:when|for|if)\b)`,
		`(?:out of scope|not in scope|excludes|excluding|except for|except when|unsuitable for|non-goals|anti-triggers)\b`,
	}, "|") + `)`)
})

// referral matches a sentence that sends the reader to another entry: "For X, see Y", "Use Y
// instead for X".
var referral = sync.OnceValue(func() *regexp.Regexp {
	const name = "(?:the )?`?\\w+[-:]\\w"
	return regexp.MustCompile(`(?i)^\s*(?:(?:for|if|when) .*\b(?:see |use .*\binstead\b|(?:use|prefer) ` + name + `)` +
		`|use ` + name + `\S* (?:agent |skill )?(?:instead (?:for|when|if)\b|for .*\binstead\W*$))`)
})

// Positive splits a description into what the entry is for and what it says it is not for.
// An exclusion runs to the end of its sentence, and on through a list that it introduces.
func Positive(text string) (kept, excluded string) {
	var keep, drop strings.Builder
	listed := false
	for text != "" {
		whole, sentence := text, text[:sentenceEnd(text)]
		text = text[len(sentence):]
		trimmed := strings.TrimSpace(sentence)
		cut := len(sentence)
		if listed = listed && (trimmed == "" || listItem(trimmed)); listed {
			cut = 0
		} else if at := excludedFrom(sentence); at >= 0 {
			cut, listed = at, opensList(trimmed)
			if end := excludedTo(sentence, at); end < len(sentence) {
				sentence, text, listed = sentence[:end], whole[end:], false
			}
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
	sentence = strings.ReplaceAll(sentence, "\n", " ")
	lower := strings.ToLower(sentence)
	has := func(words ...string) bool {
		for _, word := range words {
			if strings.Contains(lower, word) {
				return true
			}
		}
		return false
	}
	if has("see ", "use ", "prefer ") && has("for ", "if ", "when ") && referral().MatchString(sentence) {
		return 0
	}
	if has("not ", "not*", "not_", "n't ", "n’t ", "dont ", "doesnt ", "never ", "avoid ", "of scope", "exclud", "except ", "skip", "unsuitable", "non-goals", "anti-triggers") {
		if at := exclusion().FindStringIndex(sentence); at != nil {
			return at[0]
		}
	}
	return -1
}

// resumption matches where a sentence turns back to what the entry is for.
var resumption = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(?i)[;,] (?:but )?(?:only )?use (?:it |this )?(?:only )?(?:for|when)\b`)
})

// excludedTo returns where an exclusion that starts inside a sentence ends: with the brackets
// around it, where the sentence resumes, or with the sentence.
func excludedTo(sentence string, from int) int {
	depth := strings.Count(sentence[:from], "(") - strings.Count(sentence[:from], ")")
	for i, open := from, 1; depth > 0 && i < len(sentence); i++ {
		switch sentence[i] {
		case '(':
			open++
		case ')':
			if open--; open == 0 {
				return i + 1
			}
		}
	}
	if at := resumption().FindStringIndex(sentence[from:]); at != nil {
		return from + at[0] + 1
	}
	return len(sentence)
}

func opensList(text string) bool { return strings.HasSuffix(strings.TrimRight(text, "*_ \r\n"), ":") }

func listItem(line string) bool {
	rest := strings.TrimLeft(line, "0123456789")
	return strings.HasPrefix(line, "•") || line[0] == '-' || line[0] == '*' || rest != line && strings.IndexAny(rest, ".)") == 0
}

// maxSentence bounds the text that a pattern sees at once, which keeps the work linear.
const maxSentence = 2048

func sentenceEnd(text string) int {
	for i := range len(text) {
		if text[i] == '\n' && !wrapped(text[:i], text[i+1:]) || i >= maxSentence && text[i] == ' ' {
			return i + 1
		}
		if strings.HasPrefix(text[i:], "。") {
			return i + len("。")
		}
		if text[i] == '.' && strings.HasPrefix(text[i+1:], " ") && !abbreviated(text[:i]) {
			return i + 1
		}
	}
	return len(text)
}

// wrapped reports whether a line break only folds a sentence that goes on.
func wrapped(before, after string) bool {
	before, after = strings.TrimRight(before, " \r"), strings.TrimLeft(after, " ")
	if before == "" || after == "" || after[0] == '\n' || listItem(after) || strings.IndexByte(".!?", before[len(before)-1]) >= 0 {
		return false
	}
	switch strings.ToLower(before[strings.LastIndexAny(before, " \n")+1:]) {
	case "for", "for:", "when", "or", "and", "the", "a", "of", "with", "to":
		return true
	}
	return strings.HasSuffix(before, ",") || after[0] >= 'a' && after[0] <= 'z'
}

// abbreviated reports whether a full stop after text belongs to an abbreviation or an item's number.
func abbreviated(text string) bool {
	return text != "" && len(text) < 8 && strings.Trim(text, " 0123456789") == "" ||
		strings.HasSuffix(text, "e.g") || strings.HasSuffix(text, "i.e") || strings.HasSuffix(text, " vs")
}
