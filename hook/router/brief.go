package router

import (
	"slices"
	"strings"

	"deputy/hook/index"
	"deputy/hook/prose"
	"deputy/hook/table"
	"deputy/hook/terms"
)

// ownWords is the score from shared words alone with which a skill fits a text that does not name it.
const ownWords = 1.15

// Brief is [Router.Task] for a worker's brief, and also returns the notes that apply, best first
// and three at most. The worker is told to read its skills, so a shape alone does not earn one.
func (r *Router) Brief(text string) (Task, []table.Path) {
	ts := r.reader.Read(text)
	t := r.task(ts)
	t.Skills = slices.DeleteFunc(t.Skills, func(c Candidate) bool {
		return c.Words < ownWords && !r.echoes(c, ts) || c.Words < clearFit && r.foreign(c, ts)
	})
	return t, r.notes(ts)
}

// echoes reports whether the text has a word of an entry's name. Not all billing is for paypal-integration.
func (r *Router) echoes(c Candidate, ts []terms.Term) bool {
	for word := range strings.SplitSeq(c.Name[strings.LastIndexByte(c.Name, ':')+1:], "-") {
		stem := r.reader.Stem(word)
		if slices.ContainsFunc(ts, func(t terms.Term) bool { return t.Topic && t.Key == stem }) {
			return true
		}
	}
	return false
}

// foreign reports whether a skill is named after a kind of file that is neither the project's nor
// spoken of. Not all publishing is for python-packaging.
func (r *Router) foreign(c Candidate, ts []terms.Term) bool {
	at := slices.IndexFunc(r.catalog.Owners, func(o table.Owner) bool { return slices.Contains(o.Skills, c.Name) })
	if at < 0 {
		return false
	}
	kind := r.reader.Stem(strings.ToLower(r.catalog.Owners[at].Kind))
	named := func(language string) bool {
		return language == kind || index.Postings(index.Get(&r.catalog.Names, table.LanguageKey+language)).Weight(c.id) > 0
	}
	return !slices.ContainsFunc(r.profile.Languages, named) &&
		!slices.ContainsFunc(ts, func(t terms.Term) bool { return t.Topic && !t.Phrase && named(t.Key) })
}

// SkillsNamed returns the skills that a brief names and does not refuse. A name that is an ordinary
// word counts only where it is called a skill.
func (r *Router) SkillsNamed(text string) []Candidate {
	var skills []Candidate
	for line := range prose.Lines(text) {
		s := r.speech[:0].split(line)
		for i, word := range s {
			titled := s.is(i+1, "skill") || s.is(i-1, "skill") || s.is(i-1, stop) && s.is(i-2, "skill")
			if !titled && !strings.ContainsAny(word, "-_:") && !strings.HasPrefix(word, "/") {
				continue
			}
			found := slices.DeleteFunc(r.called(word), func(c Candidate) bool { return c.Kind != table.Skill })
			if len(found) > 0 && (!s.after(i, "not", "don't", "don’t", "never", "without", "skip", "avoid") || s.after(i, "forget")) {
				skills = append(skills, found[0])
			}
		}
		r.speech = s
	}
	return skills
}
