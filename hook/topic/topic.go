// Package topic tells whether two launches are about the same thing, without keeping either brief.
//
// A fingerprint is a row of features, four characters each: a class, then a hash too short to give
// the word back. The description comes first, then the sentences at each end of the brief, then
// the files, numbers and names from all of it.
package topic

import (
	"strings"

	"deputy/hook/index"
	"deputy/hook/prose"
)

// The classes of feature.
const (
	sentenceClass = '|' // opens a sentence; the hash is of its whole text
	frameClass    = '~' // what is left of that sentence without its subject words
	wordClass     = '.' // a subject word
	pathClass     = '/'
	folderClass   = '+' // a file with its folder, which tells one index.ts from another
	numberClass   = '#' // or an address: either picks out one thing
	nameClass     = '^'
	stageClass    = '=' // finding out, changing, testing or writing up
	aspectClass   = '*' // security, speed and the like
	markClass     = '!' // declared independent, or declared a second try
)

// The size of a fingerprint is bounded, because a launch reads those of the last 45 minutes.
const (
	featureSize   = 4
	head          = 2 * featureSize // of a sentence, before its words
	headSentences = 8
	tailSentences = 3
	sentenceWords = 14
	maxDetails    = 32
)

type printer struct {
	text    []byte
	details []byte
}

// Of returns the fingerprint of a launch.
func Of(description string, task []prose.Sentence) string {
	p := printer{text: make([]byte, 0, 640), details: make([]byte, 0, featureSize*(maxDetails+8))}
	var title prose.Words
	for _, s := range prose.Read(description) {
		title = append(title, s.Words...)
	}
	p.sentence(title)
	p.notice(title, true)
	for i, s := range task {
		if retries(s.Words) && !s.Any("independent|independently|separately") && len(task) > 1 && s.Any("agent|worker|subagent|attempt|one|lookup|search|run") && stageOf(s.At(s.Verb()).Text) == "" {
			p.detail(markClass, "again") // it tells of the first worker, not of the task
			continue
		}
		if i < headSentences || i >= len(task)-tailSentences {
			p.sentence(s.Words)
		}
		p.notice(s.Words, i == 0)
	}
	return string(append(p.text, p.details...))
}

func (p *printer) sentence(ws prose.Words) {
	var whole, frame uint64
	var subjects [sentenceWords]uint64
	n := 0
	for i, w := range ws {
		hash := index.Hash(w.Text)
		whole = whole*31 + hash
		subject := subjectOf(w)
		if subject == "" || i == 0 && stageOf(w.Text) != "" {
			frame = frame*31 + hash
		} else if n < sentenceWords {
			subjects[n] = index.Hash(subject)
			n++
		}
	}
	p.text = appendFeature(appendFeature(p.text, sentenceClass, whole), frameClass, frame)
	for _, hash := range subjects[:n] {
		p.text = appendFeature(p.text, wordClass, hash)
	}
}

// notice keeps the details of a sentence. The leading ones also say what kind of work it is.
func (p *printer) notice(ws prose.Words, leading bool) {
	if leading {
		p.detail(stageClass, stage(ws))
		if retries(ws) {
			p.detail(markClass, "again")
		}
	}
	for i, w := range ws {
		switch {
		case len(p.details) >= featureSize*maxDetails:
		case strings.Contains(w.Text, "://"):
			p.detail(numberClass, w.Text)
		case w.Kind == prose.Path:
			p.detail(pathClass, fileOf(w.Text))
			if folder := folderOf(w.Text); folder != "" {
				p.detail(folderClass, folder)
			}
		case w.Kind == prose.Number && !ws.At(i-1).Is("attempt|try|take|retry|top|under|most") && !ws.At(i+1).Is("words|lines|sentences|bullets|minutes"):
			p.detail(numberClass, w.Text)
		case w.Is("first|second|third|last|top|bottom") && ws.At(i+1).Is("half|third|quarter|part|batch|chapter|section"):
			p.detail(numberClass, w.Text)
		case leading && w.Is("for|against") && ws.At(i-1).Is("case|argue|argument|arguments"):
			p.detail(aspectClass, w.Text)
		case w.Kind == prose.Name:
			p.detail(nameClass, subjectOf(w))
		case leading:
			p.detail(aspectClass, aspectOf(w.Text))
		}
		if independent(ws, i) {
			p.detail(markClass, "independent")
		}
	}
}

func (p *printer) detail(class byte, text string) {
	if text == "" {
		return
	}
	if f := feature(class, text); !strings.Contains(string(p.details), f) {
		p.details = append(p.details, f...)
	}
}

func feature(class byte, text string) string {
	return string(appendFeature(make([]byte, 0, featureSize), class, index.Hash(text)))
}

func appendFeature(out []byte, class byte, hash uint64) []byte {
	const digits = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789-_"
	return append(out, class, digits[hash>>58], digits[hash>>52&63], digits[hash>>46&63])
}
