package gate

import (
	"cmp"
	"slices"
	"strings"
	"unicode"

	"deputy/hook/call"
	"deputy/hook/gate/source"
	"deputy/hook/router"
	"deputy/hook/table"
)

func ownerOf(c *call.Call, kind string) *table.Owner {
	owners := c.Catalog.Owners
	if i := slices.IndexFunc(owners, func(o table.Owner) bool { return o.Kind == kind }); i >= 0 {
		return &owners[i]
	}
	return &table.Owner{}
}

// wanted reports whether the person has left an agent or a skill open for this turn.
func (t *Target) wanted(name string) bool { return !slices.Contains(t.refused, name) }

// mayTake reports whether the main agent can hand the file to an agent in this turn.
func (t *Target) mayTake(c *call.Call, agent string) bool {
	return t.wanted(agent) && c.CanLaunch(agent)
}

// takers returns those of a kind's agents that may take the file, best first.
// Unless anyone will do, there are none without an expert.
func takers(c *call.Call, t *Target, owner *table.Owner, anyone bool) []string {
	out := func(name string) bool { return !t.mayTake(c, name) }
	if !anyone && !slices.ContainsFunc(owner.Experts, func(name string) bool { return !out(name) }) {
		return nil
	}
	return slices.DeleteFunc(slices.Concat(owner.Experts, owner.Able, []string{table.Generalist}), out)
}

// runsAsSpecialist reports whether the main agent is one that is made for a file, or the one that
// a denial would send it to.
func runsAsSpecialist(c *call.Call, t *Target) bool {
	named, _ := specialist(c, t)
	return named != table.Generalist && c.RunsAs(named) || slices.ContainsFunc(ownerOf(c, t.file.Kind).Experts, c.RunsAs)
}

// specialist picks who should write a file and the skill to read for it. The kind of file says
// who can; the router, reading the path and the start of the content, chooses among them.
func specialist(c *call.Call, t *Target) (agent, skill string) {
	owner := ownerOf(c, t.file.Kind)
	agent = append(t.takers, "")[0]
	text := describe(t, cmp.Or(t.text, content(c)))
	task := router.New(c.Set.Lexicon, c.Profile).Task("write " + t.file.Kind + " " + text)
	for _, candidate := range task.Agents {
		if candidate.CanWrite && (slices.Contains(t.takers, candidate.Name) || !t.file.Code() && t.mayTake(c, candidate.Name)) {
			agent = candidate.Name
			break
		}
	}
	for _, candidate := range task.Skills {
		if candidate.Kind == table.Skill && t.wanted(candidate.Name) && suits(c, candidate.Name, owner, text) {
			return agent, candidate.Name
		}
	}
	if t.file.Test && t.wanted(owner.TestSkill) {
		skill = owner.TestSkill
	}
	if t.file.Class == source.Application && t.wanted(owner.Skill) {
		skill = cmp.Or(skill, owner.Skill)
	}
	return agent, skill
}

// suits doubts a routed skill that is named after a kind of file. It must be this kind, and the
// rest of its name must show in the text: the language alone does not call for go-concurrency.
func suits(c *call.Call, skill string, own *table.Owner, text string) bool {
	named := func(o table.Owner) bool { return slices.Contains(o.Skills, skill) }
	if !named(*own) {
		return !slices.ContainsFunc(c.Catalog.Owners, named)
	}
	const root = 5 // letters that tell a word in any of its forms
	text = strings.ToLower(text)
	return slices.ContainsFunc(strings.Split(skill[strings.LastIndexByte(skill, ':')+1:], "-"), func(word string) bool {
		return len(word) > 3 && !strings.EqualFold(word, own.Kind) && strings.Contains(text, word[:min(len(word), root)])
	})
}

// sample is how much of a file's new content is routed.
const sample = 1024

// describe gives the words of a write. Punctuation goes, or the router would set the code aside as pasted.
func describe(t *Target, text string) string {
	words := strings.FieldsFunc(t.Path+" "+text[:min(len(text), sample)], func(r rune) bool { return !unicode.IsLetter(r) })
	return strings.Join(words, " ")
}

// content returns the start of what a file tool writes, without decoding the rest.
func content(c *call.Call) string {
	input := c.Input
	if len(input) > 4*sample {
		input = input[:4*sample] + `     "}` // the blanks finish an escape that was cut
	}
	return cmp.Or(input.Text("content"), input.Text("new_string"), input.Text("new_source"))
}
