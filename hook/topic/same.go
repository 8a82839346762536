package topic

import (
	"slices"
	"strings"
)

// Same reports whether two fingerprints are of one task, however it is worded. The parts of a
// fan-out, the stages of one piece of work and drafts that are declared independent are not.
func Same(first, second string) bool {
	a, b := fingerprint(first), fingerprint(second)
	again := b.has(feature(markClass, "again"))
	if !again && strangers(a, b) || a.has(feature(markClass, "independent")) || b.has(feature(markClass, "independent")) {
		return false
	}
	if differ(a, b, pathClass) || differ(a, b, folderClass) || differ(a, b, numberClass) || !again && (apart(a, b, stageClass) || apart(a, b, aspectClass) || apart(a, b, nameClass) && differ(a, b, nameClass)) {
		return false
	}
	as, bs := a.sentences(), b.sentences()
	if len(as) < 2 || len(bs) < 2 {
		return false
	}
	titles := (covered(as[:1], b) + covered(bs[:1], a)) / 2
	// What both briefs say word for word is often boilerplate, so it counts only if nothing else
	// is said, or if it is what both descriptions speak of.
	ownA, ownB := unshared(as[1:], b), unshared(bs[1:], a)
	if !again && (substituted(ownA, ownB, a, b) || len(ownA)+len(ownB) > 0 && (substituted(as[:1], bs[:1], a, b) || siblings(as, bs))) {
		return false
	}
	if len(ownA) == 0 || len(ownB) == 0 {
		return len(ownA)+len(ownB) == 0 || titles >= 0.3 || b.has(string(as[1])) || a.has(string(bs[1]))
	}
	if as[1] == bs[1] && titles >= 0.6 {
		return true
	}
	if covered(ownA, ownB...) == 0 && covered(as[:1], as[1:]...) == 0 && covered(bs[:1], bs[1:]...) == 0 && !again {
		return false // only the descriptions agree, and neither brief bears its own out
	}
	ownA, ownB = append(ownA[:min(len(ownA), 3)], as[0]), append(ownB[:min(len(ownB), 3)], bs[0])
	score := max(covered(ownA, ownB...), covered(ownB, ownA...))
	if shared, _ := overlap(ownA, ownB); shared < 2 && (max(score, titles) < 0.5 || commonplace(ownA, ownB)) {
		return false // one word in common is chance
	}
	if len(as[0]) > head && len(bs[0]) > head { // a description such as "Research" says nothing
		score = (score + titles) / 2
	}
	return score >= 1.0/3 || again && score >= 0.2
}

// strangers settles the usual case quickly: the briefs open differently, and neither description
// has a word in the other launch.
func strangers(a, b fingerprint) bool {
	x, restA := a.cut()
	y, restB := b.cut()
	openA, _ := restA.cut()
	openB, _ := restB.cut()
	return len(x) > head && len(y) > head && openA != openB && !shares(x, b, wordClass) && !shares(y, a, wordClass)
}

// fingerprint is a whole fingerprint, or one sentence of it.
type fingerprint string

func (f fingerprint) has(feature string) bool { return strings.Contains(string(f), feature) }

// each yields the features of one class.
func (f fingerprint) each(class byte) func(yield func(string) bool) {
	return func(yield func(string) bool) {
		for ; len(f) >= featureSize; f = f[featureSize:] {
			if f[0] == class && !yield(string(f[:featureSize])) {
				return
			}
		}
	}
}

// cut returns the first sentence, or "" if none is left, and what follows it.
func (f fingerprint) cut() (sentence, rest fingerprint) {
	if len(f) < head || f[0] != sentenceClass {
		return "", f
	}
	end := head
	for end+featureSize <= len(f) && f[end] == wordClass {
		end += featureSize
	}
	return f[:end], f[end:]
}

// sentences returns the description, then the sentences of the brief.
func (f fingerprint) sentences() []fingerprint {
	all := make([]fingerprint, 0, 1+headSentences+tailSentences)
	for s, rest := f.cut(); s != ""; s, rest = rest.cut() {
		all = append(all, s)
	}
	return all
}

func anyHas(sentences []fingerprint, feature string) bool {
	return slices.ContainsFunc(sentences, func(s fingerprint) bool { return s.has(feature) })
}

func unshared(sentences []fingerprint, other fingerprint) []fingerprint {
	return slices.DeleteFunc(slices.Clone(sentences), func(s fingerprint) bool { return other.has(string(s[:featureSize])) })
}

// lacks reports whether f has a feature of the class whose word the other never uses.
func (f fingerprint) lacks(class byte, other fingerprint) bool {
	for feature := range f.each(class) {
		if !other.has(feature) && !other.has(string(wordClass)+feature[1:]) {
			return true
		}
	}
	return false
}

// differ reports whether each names something that the other does not.
func differ(a, b fingerprint, class byte) bool { return a.lacks(class, b) && b.lacks(class, a) }

func shares(a, b fingerprint, class byte) bool {
	for feature := range a.each(class) {
		if b.has(feature) {
			return true
		}
	}
	return false
}

// apart reports whether both have features of the class, and none in common.
func apart(a, b fingerprint, class byte) bool {
	return a.has(string(class)) && b.has(string(class)) && !shares(a, b, class)
}

// substituted reports whether two of the sentences are one template, filled in with different things.
func substituted(as, bs []fingerprint, a, b fingerprint) bool {
	const noFrame = "~AAA"
	for _, x := range as {
		for _, y := range bs {
			if forks(x, y, a, b) {
				return true
			}
			if x[featureSize:head] != y[featureSize:head] || !x.lacks(wordClass, b) || !y.lacks(wordClass, a) {
				continue
			}
			if covered([]fingerprint{x}, y) >= 0.3 || len(as) == len(bs) && (x[featureSize:head] != noFrame || len(as) == 1 && x[head:head+featureSize] == y[head:head+featureSize]) {
				return true
			}
		}
	}
	return false
}

// forks reports whether two sentences open with the same few words, and then each goes on to
// things that the other launch never mentions.
func forks(x, y, a, b fingerprint) bool {
	const stem, branch = 3 * featureSize, 2 * featureSize
	at := head
	for at < min(len(x), len(y)) && x[at:at+featureSize] == y[at:at+featureSize] {
		at += featureSize
	}
	foreign := func(rest, other fingerprint) bool { return len(rest) >= branch && !shares(rest, other, wordClass) }
	return at-head >= stem && foreign(x[at:], b) && foreign(y[at:], a)
}

// siblings recognises "Stripe webhooks" and "Stripe refunds": the descriptions begin or end alike,
// and each goes on to a subject that its own brief bears out and the other launch never mentions.
func siblings(as, bs []fingerprint) bool {
	x, y := as[0][head:], bs[0][head:]
	if x == "" || y == "" || x[:featureSize] != y[:featureSize] && x[len(x)-featureSize:] != y[len(y)-featureSize:] {
		return false
	}
	if shared, _ := overlap(as[1:2], bs[1:]); shared >= 3 && len(as) <= 3 {
		return false // with so much in common, the two subjects are more likely one in other words
	}
	apart := func(own, other []fingerprint) bool {
		for word := range own[0].each(wordClass) {
			if anyHas(own[1:], word) && !anyHas(other, word) {
				return true
			}
		}
		return false
	}
	return apart(as, bs) && apart(bs, as)
}

// commonplace reports whether both sides have one of the subjects that come up in all kinds of work.
func commonplace(as, bs []fingerprint) bool {
	for _, subject := range [...]string{"fail", "test", "bug", "slow", "api", "sdk", "page", "user", "db", "doc", "log", "config"} {
		if word := feature(wordClass, subject); anyHas(as, word) && anyHas(bs, word) {
			return true
		}
	}
	return false
}

// covered returns the share of the sentences' subject words that the others have too.
func covered(sentences []fingerprint, others ...fingerprint) float64 {
	shared, total := overlap(sentences, others)
	return shared / max(total, 1)
}

func overlap(sentences, others []fingerprint) (shared, total float64) {
	for i, s := range sentences {
		for at := head; at < len(s); at += featureSize {
			if word := string(s[at : at+featureSize]); !s[:at].has(word) && !anyHas(sentences[:i], word) {
				if total++; anyHas(others, word) {
					shared++
				}
			}
		}
	}
	return shared, total
}
