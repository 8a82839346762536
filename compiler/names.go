package compiler

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"deputy/compiler/mph"
	"deputy/hook/index"
	"deputy/hook/table"
	"deputy/hook/token"
	"deputy/sources/diag"
)

// aliases returns what an entry may be called besides its name, in lower case: the name without its
// plugin, without the plugin that an agent's own name repeats, and with that plugin said once.
func (r *roster) aliases(id int) []string {
	name, core := strings.ToLower(r.entries[id].Name), strings.ToLower(r.cores[id])
	plugin, bare, ok := strings.Cut(name, ":")
	switch {
	case !ok:
		return nil
	case bare == core || name == core:
		return []string{bare}
	}
	return []string{bare, core, plugin + ":" + core}
}

// directory maps each name in lower case to its entries. An alias counts only where no entry has
// it as its name.
func (r *roster) directory() map[string][]int {
	called := map[string][]int{}
	for id, e := range r.entries {
		name := strings.ToLower(e.Name)
		called[name] = append(called[name], id)
	}
	aliased := map[string][]int{}
	for id := range r.entries {
		for _, alias := range r.aliases(id) {
			if called[alias] == nil {
				aliased[alias] = append(aliased[alias], id)
			}
		}
	}
	maps.Copy(called, aliased)
	return called
}

// find returns the entries that a name or a glob stands for, whatever its letter case. Those that
// match by their full names come first.
func (r *roster) find(pattern string) []int {
	pattern = strings.ToLower(pattern)
	if !strings.ContainsAny(pattern, "*?[{") {
		return r.called[pattern]
	}
	matches := func(name string) bool { return doublestar.MatchUnvalidated(pattern, name) }
	var full, aliased []int
	for id, e := range r.entries {
		if matches(strings.ToLower(e.Name)) {
			full = append(full, id)
		} else if slices.ContainsFunc(r.aliases(id), matches) {
			aliased = append(aliased, id)
		}
	}
	return append(full, aliased...)
}

// match is find for a name that the user wrote, and reports one that matches nothing.
func (r *roster) match(pattern, file string, line int) []int {
	ids := r.find(pattern)
	if len(ids) == 0 {
		names := make([]string, len(r.entries))
		for i, e := range r.entries {
			names[i] = e.Name
		}
		r.problems = append(r.problems, diag.Problem{
			Path: file, Line: line, Cause: fmt.Sprintf("%q names no installed agent, skill or command", pattern), Fix: diag.Nearest(pattern, names),
		})
	}
	return ids
}

// names builds the dictionary of what a person may call each entry, and of the entries that are
// named after each language.
func (c *Compiler) names(r *roster) (table.Dict, error) {
	packed := map[string]string{}
	add := func(name string, id int) {
		if len(name) <= mph.MaxKey {
			packed[name] += string(index.AppendPosting(nil, id, 1))
		}
	}
	for name, ids := range r.called {
		for _, id := range ids {
			if e := r.entries[id]; !e.Copy || !slices.Contains(ids, e.Original) {
				add(name, id)
			}
		}
	}
	for id, core := range r.cores {
		for _, language := range c.languages([]string{core}) {
			add(table.LanguageKey+language, id)
		}
	}
	return mph.FromMap(packed)
}

// languages returns the terms for the programming languages and frameworks that texts name.
func (c *Compiler) languages(texts []string) []string {
	var found []string
	for s := token.Scan(strings.Join(texts, "\n")); s.Next(); {
		stem := c.analyser.Stem(s.Word())
		switch stem {
		case "go":
			stem = "golang"
		case ".net":
			stem = "c#"
		case "golang", "python", "typescript", "javascript", "rust", "java", "kotlin", "scala", "c", "c++", "c#", "rubi", "php",
			"elixir", "haskel", "julia", "swift", "dart", "flutter", "react", "vue", "svelt", "angular", "nextjs", "django", "rails":
		default:
			continue
		}
		if !slices.Contains(found, stem) {
			found = append(found, stem)
		}
	}
	return found
}
