package compiler

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"

	"github.com/agnivade/levenshtein"

	"deputy/hook/shape"
	"deputy/hook/table"
	"deputy/sources/diag"
	"deputy/sources/lexicon"
	"deputy/sources/policy"
)

// maxVehicles is the most entries that one step of a row keeps; a hint names no more.
const maxVehicles = 3

// rubric compiles the built-in rows and the user's, which replace those for the same shape. A row
// with no vehicle installed is left out, so that the shape's binding decides.
func (r *roster) rubric(own []policy.Row, shapes []lexicon.Shape) ([]table.Row, error) {
	builtin, err := policy.Parse("the built-in rubric", lexicon.Rubric)
	if err != nil {
		return nil, err
	}
	var rows []table.Row
	put := func(row policy.Row, find func(pattern string) []int) {
		if steps := r.steps(row.Steps, find); steps != nil {
			rows = slices.DeleteFunc(rows, func(old table.Row) bool { return old.Shape == row.Shape })
			rows = append(rows, table.Row{Shape: row.Shape, Steps: steps, Reason: reason(row), Tier: row.Tier})
		}
	}
	for _, row := range builtin.Rows {
		put(row, r.find)
	}
	for _, row := range own {
		if r.knownShape(row.Shape, shapes, row.Path, row.Line) {
			put(row, func(pattern string) []int { return r.match(pattern, row.Path, row.Line) })
		}
	}
	return rows, nil
}

// steps resolves each step's names, naming a specialist once however many copies it has.
func (r *roster) steps(written [][]string, find func(string) []int) [][]int {
	var steps [][]int
	seen := map[int]bool{}
	for _, patterns := range written {
		var step []int
		for _, pattern := range patterns {
			for _, id := range find(pattern) {
				original := r.entries[id].Specialist(id)
				if !r.entries[id].Muted && !seen[original] && len(step) < maxVehicles {
					step, seen[original] = append(step, id), true
				}
			}
		}
		if step != nil {
			steps = append(steps, step)
		}
	}
	return steps
}

// reason fits a row's reason into a hint. A stranger's is marked as such.
func reason(row policy.Row) string {
	const limit = 100
	text := diag.Printable(row.Reason)
	if runes := []rune(text); len(runes) > limit {
		text = string(runes[:limit-1]) + "…"
	}
	if row.Untrusted && text != "" {
		return "the project's untrusted deputy.md says " + strconv.Quote(text)
	}
	return text
}

func (r *roster) knownShape(name string, shapes []lexicon.Shape, file string, line int) bool {
	names := make([]string, len(shapes))
	for i, s := range shapes {
		names[i] = s.Name
	}
	if slices.Contains(names, name) {
		return true
	}
	r.problems = append(r.problems, diag.Problem{
		Path: file, Line: line, Cause: fmt.Sprintf("%q is not a task shape", name),
		Fix: cmp.Or(nearestShape(name, names), "name one") + " (`deputy list --shapes` lists them; a Shapes table adds one)",
	})
	return false
}

// nearestShape suggests a shape by its spelling, or else by its meaning: people describe one in
// their own words. It returns "" where neither gives a clue.
func nearestShape(name string, names []string) string {
	misspelt := func(known string) bool { return levenshtein.ComputeDistance(name, known) <= len(name)/3 }
	if slices.ContainsFunc(names, misspelt) {
		return diag.Nearest(name, names)
	}
	model := &Lexicon().Model
	if heard := new(shape.Classifier).Read(model, newReader().Read(name)).Shapes[0]; heard.P >= 0.2 {
		return diag.Nearest(model.Classes[heard.Class], names)
	}
	return ""
}
