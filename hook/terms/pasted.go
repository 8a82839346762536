package terms

import "strings"

// The parts of a long text that are read.
const (
	headSize = 2048
	tailSize = 768
)

// Ends returns the start and the end of a long text, cut at white space, or a short text whole.
func Ends(text string) (head, tail string) {
	if len(text) <= headSize+tailSize {
		return text, ""
	}
	head, tail = text[:headSize], text[len(text)-tailSize:]
	if cut := strings.LastIndexAny(head, " \n"); cut > 0 {
		head = head[:cut]
	}
	cut := strings.IndexByte(strings.TrimRight(tail, "\r\n"), '\n')
	if cut < 0 {
		cut = strings.IndexByte(tail, ' ')
	}
	return head, tail[cut+1:]
}

// Typed returns a prompt without the elements that editors and front ends wrap around it, such as
// <ide_selection>. Their names have a hyphen or an underscore, and they start a line or follow
// another.
func Typed(prompt string) string {
	if !strings.Contains(prompt, "</") {
		return prompt
	}
	var typed strings.Builder
	for rest, closes := prompt, true; rest != ""; {
		if text := strings.TrimLeft(rest, "\ufeff \t"); closes && strings.HasPrefix(text, "<") {
			name := text[1 : 1+max(0, strings.IndexAny(text[1:min(len(text), 64)], "> "))]
			if strings.ContainsAny(name, "-_") && !strings.HasPrefix(name, "/") && !strings.HasPrefix(name, "user") {
				var after string
				if _, after, closes = strings.Cut(text, "</"+name+">"); closes {
					rest = after
					continue
				}
			}
		}
		var line string
		line, rest, _ = strings.Cut(rest, "\n")
		typed.WriteString(line)
		typed.WriteByte('\n')
	}
	return typed.String()
}

const fence, tildes = "```", "~~~"

func opensFence(text string) bool {
	return (strings.Count(text, fence)+strings.Count(text, "\n"+tildes))%2 == 1 != strings.HasPrefix(text, tildes)
}

func (r *Reader) lines(text string, fenced bool) {
	continues := false
	Spans(text, fenced, func(span string, role Role) {
		r.span(span, role, continues)
		continues = !strings.HasSuffix(span, "\n") && !endsSentence(span)
	})
}

func endsSentence(span string) bool {
	span = strings.TrimRight(span, " ")
	return span != "" && strings.IndexByte(".!?;", span[len(span)-1]) >= 0
}

// Spans cuts text into stretches of one role each, none longer than a line. Fenced says whether
// the text starts inside a code block.
func Spans(text string, fenced bool, yield func(span string, role Role)) {
	for line := range strings.Lines(text) {
		if strings.HasPrefix(line, tildes) {
			fenced = !fenced
			yield(line, Quoted)
			continue
		}
		for {
			part, rest, toggles := strings.Cut(line, fence)
			if fenced || pasted(part) {
				yield(part, Quoted)
			} else {
				quotes(part, yield)
			}
			if !toggles {
				break
			}
			line, fenced = rest, !fenced
		}
	}
}

// quotes sets apart the quotations of a line. One word in quotes is a name, and stays the person's.
func quotes(line string, yield func(string, Role)) {
	unclosed := "" // a mark that nothing closes is not searched for again
	for at := 0; at < len(line); at++ {
		c := line[at]
		if c != '"' && c != '`' && c != '\'' && (c != "“"[0] || !strings.HasPrefix(line[at:], "“")) || at > 0 && alphanumeric(line[at-1]) || strings.IndexByte(unclosed, c) >= 0 {
			continue
		}
		if end := at + quotation(line[at:]); end == at {
			unclosed += line[at : at+1]
		} else if strings.IndexByte(line[at:end], ' ') >= 0 {
			yield(line[:at], Said)
			yield(line[at:end], Quoted)
			line, at = line[end:], -1
		} else {
			at = end - 1
		}
	}
	yield(line, Said)
}

// quotation returns the length of the quotation that text starts with, or 0.
func quotation(text string) int {
	closing := text[:1]
	if strings.HasPrefix(text, "“") {
		closing = "”"
	}
	for end := len(closing); ; {
		next := strings.Index(text[end:], closing)
		if next < 0 {
			return 0
		}
		if end += next + len(closing); end == len(text) || !alphanumeric(text[end]) {
			return end
		}
	}
}

// pasted reports whether a line looks like a program's output, code, or a quoted message.
func pasted(line string) bool {
	text := strings.TrimSpace(line)
	if text == "" {
		return false
	}
	indented := strings.HasPrefix(line, "    ") || line[0] == '\t'
	if indented && !listItem(text) || strings.IndexByte(">${}<+|", text[0]) >= 0 || endsLikeCode(text) {
		return true
	}
	first, rest, _ := strings.Cut(text, " ")
	if logWord(first) || stamp(first) || rest != "" && strings.HasSuffix(first, ":") && place(first) {
		return true
	}
	second, _, _ := strings.Cut(rest, " ")
	return first == "npm" && logWord(second) || first == "at" && place(text) && strings.Count(text, " ") < 5
}

func endsLikeCode(text string) bool {
	last := text[len(text)-1]
	return last == '{' || last == '}' || last == ';' && strings.ContainsAny(text, "(=*\"")
}

func listItem(text string) bool {
	rest := strings.TrimLeft(text, "0123456789")
	return len(rest) > 1 && rest[1] == ' ' && strings.IndexByte("-*.)", rest[0]) >= 0
}

// logWord recognises the words with which programs begin a line of output.
func logWord(word string) bool {
	switch strings.Trim(word, "[]:!") {
	case "ERROR", "ERR", "WARN", "WARNING", "INFO", "DEBUG", "TRACE", "FATAL", "FAIL", "FAILED", "PASS", "Traceback", "---", "===":
		return true
	case "error", "Error", "warning", "Warning", "fatal", "panic", "remote":
		return strings.HasSuffix(word, ":")
	}
	return strings.HasSuffix(word, "Error:") || strings.HasSuffix(word, "Exception:") || strings.HasPrefix(word, "time=") || strings.HasPrefix(word, "level=")
}

// stamp recognises a date or a time of day.
func stamp(word string) bool {
	word = strings.TrimPrefix(word, "[")
	return len(word) >= 8 && digit(word[0]) && digit(word[1]) && (word[2] == ':' || word[4] == '-' || word[4] == '/') && digit(word[6])
}

// place recognises a file position such as main.go:12.
func place(text string) bool {
	_, rest, ok := strings.Cut(text, ":")
	return ok && rest != "" && digit(rest[0])
}

func digit(c byte) bool { return c-'0' < 10 }

func alphanumeric(c byte) bool { return digit(c) || c|0x20-'a' < 26 }
