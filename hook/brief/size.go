package brief

import (
	"strings"

	"deputy/hook/prose"
)

// speaker returns the label with which a line of a pasted conversation begins.
func speaker(line string) prose.Word {
	line = strings.TrimLeft(prose.Unmark(line), "[")
	end := strings.IndexAny(line[:min(len(line), 12)], ":]>")
	if end < 0 {
		return prose.Word{}
	}
	return prose.Word{Text: strings.ToLower(strings.TrimRight(line[:end], "*"))}
}

// retells reports whether a long brief goes through the conversation turn by turn.
func retells(task []prose.Sentence, size int) bool {
	if size < 1000 {
		return false
	}
	turns := 0
	for i, s := range task {
		if i < 3 && s.Has("full|entire|whole|our conversation|chat so|history|below|above|transcript|verbatim", "everything we|weve .. discussed|said", "session is being continued") {
			return true
		}
		if ws := s.Words[s.Verb():]; ws.Starts("the? user|they|i then? said|asked|replied|answered|responded|told|mentioned|suggested|wanted|explained") {
			turns++
		}
	}
	return turns >= 6
}

// tiny reports whether a task is one short question about one named file or symbol.
func tiny(task []prose.Sentence) bool {
	if len(task) == 0 || len(task) > 2 || len(task[0].Words) > 22 {
		return false
	}
	named := 0
	for _, s := range task {
		if s.Any("all|every|each|across|why|thorough|thoroughly|explain|review|audit|research|analyse|analyze|summarise|summarize|compare|"+
			"follow|trace|investigate|bug|bugs|problems|issues|unused|web|docs|whether|safe|correct|usages|callers") || s.Any("how") && !s.Has("how many lines") || edits(s.Words) {
			return false
		}
		for _, w := range s.Words {
			if w.Kind == prose.Path && !strings.Contains(w.Text, "://") && !strings.HasSuffix(w.Text, "/") {
				named++
			}
		}
	}
	first := task[0].Words[task[0].Verb():]
	if first.Starts("where|which|what|find|locate") && first.Any("defined|declared|definition") || first.Has("current git? branch", "what|which branch") || first.Starts("list the? files in") && len(first) <= 6 {
		return true
	}
	return named == 1 && first.Starts("what|whats|which|does|is|cat|print|show|get|count|tell|grep", "read|open .. and tell|return|report|print|give|show", "look up", "how many lines",
		"check if|what|which|the", "find the version|value|line|name|port") || named == 1 && first.Starts("read") && len(first) <= 4 && len(task) == 1
}

func edits(ws prose.Words) bool {
	for i, w := range ws {
		if (w.Is(prose.Building) || w.Is("swap|drop|rid|save|apply|put|adjust|tweak|comment|uncomment|format|sort|revert|flip|turn|enable|disable")) && (w.Is("rid") || ws.Orders(i)) {
			return true
		}
	}
	return false
}
