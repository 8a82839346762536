package ledger

import (
	"slices"
	"strconv"
	"strings"
	"time"
)

// The log's lines are a time in milliseconds, a space and the new fields of a Worker.
const logName = "log"

// The keys that are looked for without decoding a line. Each is the end of no other key, and
// leaves out its opening quotation mark, because a search stops at every byte like its first.
const (
	useKey   = `use":"`
	stateKey = `state":"`
	topicKey = `topic":"`
	agentKey = `agent":"`
)

// Record adds what is new about a worker: a launch if the state is Launched or Asked, and else
// news of the worker that one of the ids names.
func (s Session) Record(now time.Time, news *Worker) error {
	f, err := create(s.Path(logName), 0)
	if err != nil {
		return err
	}
	defer release(f)
	_, err = add(f, news.line(now))
	return err
}

func (w *Worker) line(now time.Time) string {
	return string(w.encode(append(strconv.AppendInt(make([]byte, 0, 1024), now.UnixMilli(), 10), ' ')))
}

// Workers returns every launch of the session, oldest first.
func (s Session) Workers() []Worker { return s.Since(time.Time{}) }

// Since returns the launches from a given time on, oldest first. It reads no further back.
func (s Session) Since(from time.Time) []Worker {
	return s.About(from, func(string) bool { return true })
}

// About is like Since, but returns only the launches whose topic is wanted. Mostly there is none,
// and then nothing is decoded.
func (s Session) About(from time.Time, wanted func(topic string) bool) []Worker {
	v := look(s.Path(logName))
	defer v.close()
	var offsets []int64
	for offset, line := range v.backward {
		if !isLaunch(line) {
			continue
		}
		if at, _, ok := stamp(line); ok && at.Before(from) {
			break
		}
		if wanted(peek(line, topicKey)) {
			offsets = append(offsets, offset)
		}
	}
	slices.Reverse(offsets)
	return v.follow(offsets)
}

// Find returns the worker with the given agent id or tool-use id.
func (s Session) Find(id string) (Worker, bool) {
	if id == "" {
		return Worker{}, false
	}
	v := look(s.Path(logName))
	defer v.close()
	use := id
	for offset, line := range v.backward {
		switch named := peek(line, useKey); {
		case named == "":
		case !isLaunch(line):
			if peek(line, agentKey) == id {
				use = strings.Clone(named)
			}
		case named == use:
			if found := v.follow([]int64{offset}); len(found) > 0 {
				return found[0], true
			}
		}
	}
	return Worker{}, false
}

func isLaunch(line string) bool {
	state := State(peek(line, stateKey))
	return state == Launched || state == Asked
}

// peek returns the undecoded text that follows a key. Within a value quotation marks are escaped,
// so a key cannot be mistaken.
func peek(line, key string) string {
	_, rest, _ := strings.Cut(line, key)
	value, _, _ := strings.Cut(rest, `"`)
	return value
}

func stamp(line string) (at time.Time, rest string, ok bool) {
	number, rest, _ := strings.Cut(line, " ")
	ms, err := strconv.ParseInt(number, 10, 64)
	return time.UnixMilli(ms), rest, err == nil
}

// Untied returns what has been heard of a worker that is tied to no launch, as one is that began
// before deputy was installed.
func (s Session) Untied(agentID string) Worker {
	v := look(s.Path(logName))
	defer v.close()
	var lines []string
	for _, line := range v.backward {
		if agentID != "" && peek(line, agentKey) == agentID {
			lines = append(lines, strings.Clone(line))
		}
	}
	var w Worker
	for _, line := range slices.Backward(lines) {
		w.update(line)
	}
	return w
}
