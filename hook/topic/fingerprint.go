package topic

import (
	"slices"
	"strings"
)

// fingerprint is a whole fingerprint, or one sentence of it.
type fingerprint string

// has reports whether f has a feature. Most of a comparison is spent here, so it steps from
// feature to feature and compares each as one number.
func (f fingerprint) has(feature string) bool {
	want := number(feature)
	for ; len(f) >= featureSize; f = f[featureSize:] {
		if number(string(f)) == want {
			return true
		}
	}
	return false
}

// number loads the first feature of a text; the compiler makes one instruction of it.
func number(s string) uint32 {
	_ = s[featureSize-1]
	return uint32(s[0]) | uint32(s[1])<<8 | uint32(s[2])<<16 | uint32(s[3])<<24
}

func (f fingerprint) holds(part string) bool { return strings.Contains(string(f), part) }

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
	return a.holds(string(class)) && b.holds(string(class)) && !shares(a, b, class)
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
