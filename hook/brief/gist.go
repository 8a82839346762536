package brief

import (
	"slices"
	"strings"

	"deputy/hook/prose"
	"deputy/hook/token"
)

// passageWords is the length after which a passage ends with its sentence.
const passageWords = 32

// Gist returns the description and the part of the brief that states its task: the opening, and
// the statement if background comes before that. The rest is mostly about how to work and report,
// which costs the router time and misleads it.
func (b *Brief) Gist(description string) string {
	text := append(append(make([]byte, 0, 640), description...), '\n')
	opening, at := passageEnd(b.Task, 0), statement(b.Task)
	for i, s := range b.Task[:passageEnd(b.Task, at)] {
		if i < opening || i >= at {
			text = appendSentence(text, s.Words)
		}
	}
	return string(text)
}

func passageEnd(task []prose.Sentence, at int) int {
	for words := 0; at < len(task) && words < passageWords; at++ {
		words += len(task[at].Words)
	}
	return at
}

// statement returns the position of the sentence that is labelled as the task, or else of the
// first order, or else 0.
func statement(task []prose.Sentence) int {
	at := slices.IndexFunc(task, func(s prose.Sentence) bool {
		return s.At(0).Is("task|goal|objective|mission") || s.Starts("your task|job|goal|mission", "what to do", "what i need|want", "i need|want you")
	})
	if at < 0 {
		at = slices.IndexFunc(task, isOrder)
	}
	return max(at, 0)
}

// isOrder knows a verb by its spelling, or by the object that follows it.
func isOrder(s prose.Sentence) bool {
	ws := s.Words[s.Verb():]
	return ws.At(0).Is(prose.Building+"|"+inquiries) ||
		ws.At(1).Is("the|a|an|our|all|each|every") && !ws[1].Pause && !token.Stop(ws[0].Text) && !strings.HasSuffix(ws[0].Text, "ing")
}

// appendSentence writes words back as text, with the marks and capitals that the router heeds.
func appendSentence(text []byte, ws prose.Words) []byte {
	for i, w := range ws {
		if i > 0 && w.Pause {
			text = append(text, ',')
		}
		if i > 0 {
			text = append(text, ' ')
		}
		switch {
		case w.Kind == prose.Quote:
			text = append(append(append(text, '`'), prose.Clip(w.Text)...), '`')
		case w.Kind == prose.Name && w.Text != "" && w.Text[0]-'a' < 26:
			text = append(append(text, w.Text[0]-'a'+'A'), w.Text[1:]...)
		default:
			text = append(text, w.Text...)
		}
	}
	return append(text, ".\n"...)
}
