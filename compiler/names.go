package compiler

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"deputy/compiler/mph"
	"deputy/hook/index"
	"deputy/hook/table"
	"deputy/hook/token"
	"deputy/sources/diag"
)

// find returns the entries that a name or a glob stands for, whatever its letter case. A name
// that matches no entry in full may leave out the plugin.
func (r *roster) find(pattern string) []int {
	pattern = strings.ToLower(pattern)
	matches := func(name string) bool {
		name = strings.ToLower(name)
		if !strings.ContainsAny(pattern, "*?[") {
			return name == pattern
		}
		ok, _ := path.Match(pattern, name)
		return ok
	}
	var full, bare []int
	for id, e := range r.entries {
		if matches(e.Name) {
			full = append(full, id)
		} else if matches(r.cores[id]) || matches(e.Name[strings.IndexByte(e.Name, ':')+1:]) {
			bare = append(bare, id)
		}
	}
	if len(full) > 0 && !strings.ContainsAny(pattern, "*?[") {
		return full
	}
	return append(full, bare...)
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
	called := map[string]string{}
	add := func(name string, id int) {
		if name = strings.ToLower(name); len(name) <= mph.MaxKey {
			called[name] += string(index.AppendPosting(nil, id, 1))
		}
	}
	for id, e := range r.entries {
		if !e.Muted {
			add(e.Name, id)
		}
	}
	exact := func(name string) bool {
		held := index.Postings(called[strings.ToLower(name)])
		if held == "" {
			return false
		}
		id, _ := held.At(0)
		return strings.EqualFold(r.entries[id].Name, name)
	}
	for id, e := range r.entries {
		if e.Muted {
			continue
		}
		if bare := e.Name[strings.IndexByte(e.Name, ':')+1:]; bare != r.cores[id] && !exact(bare) {
			add(bare, id)
		}
		if !e.Copy && !exact(r.cores[id]) {
			add(r.cores[id], id)
		}
		for _, language := range c.languages([]string{r.cores[id]}) {
			add(table.LanguageKey+language, id)
		}
	}
	return mph.FromMap(called)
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
