// Package owners works out which installed agents and skills fit each kind of source file. That
// decides which languages the gate covers, and whom a denial names.
package owners

import (
	"cmp"
	"slices"
	"strings"

	"deputy/hook/table"
	"deputy/hook/token"
)

// Candidate is an entry with the text that says what it is for.
type Candidate struct {
	*table.Entry
	Core        string // its name without the plugin's
	Description string
}

// Find returns an owner for each kind of file, also for one that no candidate fits.
func Find(candidates []Candidate) []table.Owner {
	var agents, skills []profile
	for _, c := range candidates {
		switch {
		case c.Muted:
		case c.Kind == table.Agent && c.CanWrite:
			agents = append(agents, read(c))
		case c.Kind == table.Skill && !c.Copy:
			skills = append(skills, read(c))
		}
	}
	var owners []table.Owner
	for _, k := range kinds() {
		o := table.Owner{Kind: k.name}
		o.Experts, o.Able = k.agents(agents)
		o.Skills, o.Skill, o.TestSkill = k.skills(skills)
		owners = append(owners, o)
	}
	return owners
}

// profile is a candidate's words, as stems.
type profile struct {
	Candidate
	name      []string
	opening   []string // the start of the description, which says what it is for
	named     bool     // after a language
	languages int      // how many languages the opening lists
}

func read(c Candidate) profile {
	p := profile{Candidate: c, name: stems(strings.NewReplacer("-", " ", "_", " ").Replace(c.Core)), opening: stems(opening(c.Description))}
	for i, word := range p.name {
		if word == "go" && !slices.Contains(p.name, "market") { // a name has no verbs to confuse it with
			p.name[i] = "golang"
		}
	}
	// A name such as "developer" or "architect" promises code. Any other has to say so at once,
	// and in more than a lone letter.
	letters := 4 // the words among which C or R is a language
	if position(p.name, vocabulary().builder) < 0 {
		p.opening, letters = p.opening[:min(len(p.opening), 12)], 0
	}
	letters = min(letters, len(p.opening))
	p.opening = append(p.opening[:letters:letters], slices.DeleteFunc(p.opening[letters:], func(word string) bool { return len(word) == 1 })...)
	for _, k := range kinds() {
		if k.language {
			p.languages += number(position(p.opening, k.own) >= 0)
			p.named = p.named || position(p.name, k.own) >= 0
		}
	}
	return p
}

// opening cuts a description before its examples and before what it says it is not for.
func opening(description string) string {
	const length = 240
	description = description[:min(len(description), length)]
	for _, stop := range []string{"<example", "Not for", "not for", "Do not", "do not", "Don't", "don't", "Never", "NOT "} {
		description, _, _ = strings.Cut(description, stop)
	}
	// Next to these, a letter is no language.
	return strings.NewReplacer("Objective-C", "objc", "C-level", "", "C-suite", "", "R&D", "", "Go-to", "", "Go To", "").Replace(description)
}

func stems(text string) []string {
	var words []string
	for s := token.Scan(text); s.Next(); {
		words = append(words, token.Stem(strings.Clone(s.Word())))
	}
	return words
}

// position returns where the first of some stems stands among words, or -1.
func position(words, wanted []string) int {
	return slices.IndexFunc(words, func(word string) bool { return slices.Contains(wanted, word) })
}

// The degrees to which an agent fits a kind of file.
const (
	unfit     = iota
	general   // it writes code of any kind
	related   // its description has a neighbouring word
	neighbour // its name has one: django-pro, for Python
	described // its description has the kind's own word
	named     // its name has
)

func (k *kind) fit(p *profile) int {
	const maxLanguages = 3 // an agent that lists more is made for none of them
	inName, inOpening := position(p.name, k.near) >= 0, position(p.opening, k.own) >= 0
	switch {
	case position(p.name, k.own) >= 0:
		return named
	case inName && inOpening:
		return described
	case inName:
		return neighbour
	case p.named:
		return unfit
	case inOpening && p.languages <= maxLanguages:
		return described
	case inOpening || position(p.opening, k.near) >= 0 && p.languages == 0:
		return related
	case p.languages == 0 && only(p.name, vocabulary().coder) && position(p.opening, vocabulary().code) >= 0:
		return general
	}
	return unfit
}

// agents ranks the agents that fit. Among equals, the one with the plainest name is the least
// specialised in something else.
func (k *kind) agents(all []profile) (experts, able []string) {
	type ranked struct {
		*profile
		fit int
	}
	var fitting []ranked
	for i := range all {
		p := &all[i]
		// An agent that only gives opinions usually has every tool all the same.
		if fit := k.fit(p); fit != unfit && position(p.name, vocabulary().critic) < 0 {
			fitting = append(fitting, ranked{p, fit})
		}
	}
	slices.SortStableFunc(fitting, func(a, b ranked) int {
		return cmp.Or(b.fit-a.fit, k.strangers(a.name)-k.strangers(b.name), k.rank(a.name)-k.rank(b.name), number(a.Copy)-number(b.Copy))
	})
	for _, r := range fitting {
		if r.fit >= described || r.fit == neighbour && position(r.name, k.kin) >= 0 {
			experts = append(experts, r.Name)
		} else {
			able = append(able, r.Name)
		}
	}
	return experts, able
}

// strangers counts the words of a name that speak of something other than writing this kind.
func (k *kind) strangers(name []string) (n int) {
	for _, word := range name {
		n += number(!slices.Contains(k.own, word) && !slices.Contains(k.near, word) && !slices.Contains(vocabulary().coder, word))
	}
	return n
}

// rank is the place of a name's best word in the kind's own order of preference.
func (k *kind) rank(name []string) int {
	words := slices.Concat(k.own, k.near)
	if i := position(words, name); i >= 0 {
		return i
	}
	return len(words)
}

// skills returns the skills that are named after the kind, and among them those that are about
// nothing narrower than its code or its tests.
func (k *kind) skills(all []profile) (names []string, general, tests string) {
	for _, p := range all {
		if position(p.name, k.own) < 0 && position(p.name, k.near) < 0 {
			continue
		}
		names = append(names, p.Name)
		rest := slices.DeleteFunc(slices.Clone(p.name), func(word string) bool { return slices.Contains(k.own, word) })
		switch {
		case len(rest) == len(p.name) || !k.language: // no one skill covers React and Vue
		case only(rest, vocabulary().practice):
			general = cmp.Or(general, p.Name)
		case only(rest, append(stems("testing unit"), vocabulary().practice...)):
			tests = cmp.Or(tests, p.Name)
		}
	}
	return names, general, tests
}

func only(words, allowed []string) bool {
	return !slices.ContainsFunc(words, func(word string) bool { return !slices.Contains(allowed, word) })
}

func number(b bool) int {
	if b {
		return 1
	}
	return 0
}
