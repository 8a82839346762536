package topic

// Same reports whether two fingerprints are of one task, however it is worded. The parts of a
// fan-out, the stages of one piece of work and drafts that are declared independent are not.
func Same(first, second string) bool {
	a, b := fingerprint(first), fingerprint(second)
	again := b.has(feature(markClass, "again")) // a declared second try needs less to go on
	if !again && (strangers(a, b) || otherAngle(a, b)) || otherObject(a, b) {
		return false
	}
	as, bs := a.sentences(), b.sentences()
	if len(as) < 2 || len(bs) < 2 {
		return false
	}
	// What both briefs say word for word is often boilerplate, so it counts only if nothing else
	// is said, or if it is what both descriptions speak of.
	ownA, ownB := unshared(as[1:], b), unshared(bs[1:], a)
	titles := (covered(as[:1], b) + covered(bs[:1], a)) / 2
	switch {
	case len(ownA)+len(ownB) == 0:
		return true
	case !again && substituted(ownA, ownB, a, b):
		return false
	case reordered(ownA, ownB):
		return true
	case !again && (substituted(as[:1], bs[:1], a, b) || siblings(as, bs)):
		return false
	case len(ownA) == 0 || len(ownB) == 0:
		return titles >= 0.3 || b.holds(string(as[1])) || a.holds(string(bs[1]))
	case as[1] == bs[1] && titles >= 0.6:
		return true
	case !again && covered(ownA, ownB...) == 0 && covered(as[:1], as[1:]...) == 0 && covered(bs[:1], bs[1:]...) == 0:
		return false // only the descriptions agree, and neither brief bears its own out
	}
	score := likeness(as[0], bs[0], ownA, ownB, titles)
	return score >= 1.0/3 || again && score >= 0.2
}

// otherObject reports whether each launch picks out a thing of its own, or one is declared independent.
func otherObject(a, b fingerprint) bool {
	return a.has(feature(markClass, "independent")) || b.has(feature(markClass, "independent")) ||
		differ(a, b, pathClass) || differ(a, b, folderClass) || differ(a, b, numberClass)
}

// otherAngle reports whether the launches are at different stages, or look at different sides or names.
func otherAngle(a, b fingerprint) bool {
	return apart(a, b, stageClass) || apart(a, b, aspectClass) || apart(a, b, nameClass) && differ(a, b, nameClass)
}

// reordered reports whether the sentences have nearly the same words, and enough of them.
func reordered(as, bs []fingerprint) bool {
	shared, total := overlap(as, bs)
	return shared >= 4 && shared >= 0.75*total && covered(bs, as...) >= 0.75
}

// likeness is the share of subject words that the launches have in common, in their descriptions
// and in the first of their own sentences.
func likeness(titleA, titleB fingerprint, as, bs []fingerprint, titles float64) float64 {
	as, bs = append(as[:min(len(as), 3)], titleA), append(bs[:min(len(bs), 3)], titleB)
	score := max(covered(as, bs...), covered(bs, as...))
	if shared, _ := overlap(as, bs); shared < 2 && (max(score, titles) < 0.5 || commonplace(as, bs)) {
		return 0 // one word in common is chance
	}
	if len(titleA) > head && len(titleB) > head { // a description such as "Research" says nothing
		return (score + titles) / 2
	}
	return score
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
