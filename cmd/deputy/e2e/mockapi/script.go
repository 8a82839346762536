package mockapi

import (
	"encoding/json"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"
)

// Script is the model's part in one conversation, a step for each of its turns.
// The format is described in cmd/deputy/testdata/e2e/README.md.
type Script []step

type step struct {
	delay  time.Duration
	blocks []block
}

// Parse reads a script.
func Parse(text string) (Script, error) {
	var p parser
	for i, line := range strings.Split(text, "\n") {
		if err := p.line(strings.TrimSpace(line)); err != nil {
			return nil, fmt.Errorf("line %d: %w", i+1, err)
		}
	}
	return p.script, nil
}

type parser struct {
	script Script
	delay  time.Duration // for the next step
}

func (p *parser) line(line string) (err error) {
	switch word, rest, _ := strings.Cut(line, " "); word {
	case "", "#":
		return nil
	case "wait":
		p.delay, err = time.ParseDuration(rest)
		return err
	case "repeat":
		count, rest, _ := strings.Cut(rest, " ")
		n, err := strconv.Atoi(count)
		for ; err == nil && n > 0; n-- {
			err = p.line(rest)
		}
		return err
	case "and":
		if len(p.script) == 0 {
			return errors.New(`"and" has no turn to join`)
		}
		line = rest
	default:
		p.script, p.delay = append(p.script, step{delay: p.delay}), 0
	}
	b, err := parseBlock(line)
	last := &p.script[len(p.script)-1]
	last.blocks = append(last.blocks, b)
	return err
}

func parseBlock(line string) (block, error) {
	word, rest, _ := strings.Cut(line, " ")
	switch {
	case word == "say":
		return block{Type: "text", Text: strings.ReplaceAll(rest, `\n`, "\n")}, nil
	case word == "report":
		return block{Type: "report", Text: strings.ReplaceAll(rest, `\n`, "\n")}, nil
	case !json.Valid([]byte(capture.ReplaceAllString(rest, ""))):
		return block{}, fmt.Errorf("the input of %s is not JSON", word)
	}
	return block{Type: "tool_use", Name: word, Input: json.RawMessage(rest)}, nil
}

// handback is the tool through which a worker must report, where it is offered.
const handback = "SubagentHandback"

// resolve turns a block of a script into the one that answers r.
func (b block) resolve(r *Request) block {
	switch {
	case b.Type == "tool_use":
		b.Input = fill(b.Input, r.All())
	case b.Type == "report" && slices.Contains(r.Tools, tool{Name: handback}):
		return block{Type: "tool_use", Name: handback, Input: json.RawMessage(`{"message":` + quote(b.Text) + `}`)}
	default:
		b.Type = "text"
	}
	return b
}

var capture = regexp.MustCompile(`\{\{/(.+?)/\}\}`)

// fill replaces each {{/pattern/}} with the last group of the pattern's last match in seen.
func fill(input json.RawMessage, seen string) json.RawMessage {
	return capture.ReplaceAllFunc(input, func(placeholder []byte) []byte {
		pattern, err := regexp.Compile(string(capture.FindSubmatch(placeholder)[1]))
		if err != nil {
			return []byte("BAD-PATTERN")
		}
		matches := pattern.FindAllStringSubmatch(seen, -1)
		if matches == nil {
			return []byte("NO-MATCH")
		}
		quoted := strconv.Quote(matches[len(matches)-1][pattern.NumSubexp()])
		return []byte(quoted[1 : len(quoted)-1])
	})
}
