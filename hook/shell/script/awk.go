package script

import (
	"strings"
)

// AwkOutputs lists the files that an awk program names in print > "file", directly or through one
// of the name=value assignments that it is started with.
func AwkOutputs(source string, assignments []string) []string {
	if !strings.Contains(source, ">") {
		return nil
	}
	var files []string
	tokens, printing, depth := lex(Ruby, source), false, 0
	for i, t := range tokens {
		switch {
		case t.is("print") || t.is("printf"):
			printing, depth = true, 0
		case t.is("("): // inside brackets, > compares
			depth++
		case t.is(")"):
			depth--
		case t.is(";") || t.is("}") || t.is("\n"):
			printing = false
		case !printing || depth > 0 || !tokens[i-1].is(">") && !tokens[i-1].is(">>"):
		case t.kind == template:
			files = append(files, t.text)
		case t.kind == name:
			for _, assignment := range assignments[:min(len(assignments), maxChoices)] {
				if file, ok := strings.CutPrefix(assignment, t.text+"="); ok {
					files = append(files, file)
				}
			}
		}
	}
	return files
}
