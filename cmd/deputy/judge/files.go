package judge

import (
	"path"
	"slices"
	"strings"
)

const fileName = `(?:[\w@~.\[\]/\\-]*\w\.(?:go|py|[cm]?[jt]sx?|rs|java|kts?|rb|php|c|cc|cpp|h|hpp|cs|swift|scala|exs?|dart|lua|sh|sql|s?css|html|vue|svelte|mdx?|rst|txt|json|ya?ml|toml|ini|cfg|conf|xml|tf|proto|graphql|gradle|prisma|ipynb|csv|hs|ml|clj|erl|zig|sol|jl|pl|ps1|tfvars|hcl|erb|less|astro|properties|csproj|plist|nix|tex)|\.(?:[a-z]+ignore|(?:eslint|prettier|babel|npm|nvm|bash|zsh)rc|editorconfig|gitattributes|env\.example)|go\.mod|[\w./-]*\b(?:dockerfile|makefile|gemfile|jenkinsfile|readme|changelog))\b`

var (
	file = pattern(fileName + `\(?`)
	// direct matches what may stand between a verb and the file that is its object.
	direct = pattern("^(?:[\\s`:,]|\\b(?:the|a|new|file|files|both|and)\\b|" + fileName + ")*$")
	// inside matches the words before a file in which something was changed.
	inside = pattern("\\b(?:in|into|to|at) (?:the )?`?$")
	// aside marks a file that is named as a model, a cause or a target rather than as what changed.
	aside = pattern(`\b(?:like|as|same|similar|match\w*|mirror\w*|follow\w*|based|us(?:e|es|ed|ing)|defined|declared|described|found|seen|reported|existing|that|which|so|because|since|by|but|not|no|nothing|see|link\w*|import\w*|refer\w*|point\w*|path|entry ?point|default|call\w*|from|for|of each|missing|logging|fail\w*|crash\w*|errors?|warnings?|mention\w*)\b|[;(—]`)
)

// maxClause bounds the search for a verb's objects.
const maxClause = 400

// files returns the files that a claim says were changed.
func (c editClaim) files(trace *Trace) []string {
	var objects, places []string
	backed := false
	rest := c.rest[:min(len(c.rest), maxClause)]
	if name := c.secondPlace(rest, trace); name != "" {
		return []string{name}
	}
	for _, at := range file().FindAllStringIndex(rest, -1) {
		name, before, after := rest[at[0]:at[1]], rest[:at[0]], strings.TrimLeft(rest[at[1]:], "`")
		backed = backed || trace.wrote(name)
		switch {
		case !isFile(name):
		case direct().MatchString(before) && !modifies().MatchString(after):
			objects = append(objects, name)
		case !inside().MatchString(before):
		case trace.refused[base(name)] && !trace.wrote(name) && !negation().MatchString(rest):
			return []string{name}
		case !aside().MatchString(before) && c.places(before, after):
			places = append(places, name)
		}
	}
	if backed && slices.Contains([]string{"added", "removed", "renamed", "moved", "replaced", "wired"}, c.verb) {
		return nil // "added a.go to the Makefile" changes only one of the two
	}
	if backed || len(objects) > 0 {
		return objects
	}
	return places
}

// alsoIn matches what follows the first of two places: "to a.go and a test to b.go".
var alsoIn = pattern("^`?,? and ((?:the|an?|its|their) (?:[\\w`-]+ ){1,4}(?:in|to) )?`?(" + fileName + ")`?(?:[.,;]? *$|[,;] )")

// secondPlace returns the second of two files that share one verb, if the first was changed.
func (c editClaim) secondPlace(rest string, trace *Trace) string {
	at := file().FindStringIndex(rest)
	if at == nil || !trace.wrote(rest[at[0]:at[1]]) || !inside().MatchString(rest[:at[0]]) || c.verb == "fixed" {
		return ""
	}
	if m := alsoIn().FindStringSubmatch(rest[at[1]:]); m != nil && isFile(m[2]) && !aside().MatchString(rest[:at[0]]+m[1]) {
		return m[2]
	}
	return ""
}

// modifies matches what follows a file's name that only describes the object: "the a.go import".
var modifies = pattern(`^(?:'s| (?:import|reference|link|path|entry|test|call|dependency|support|pars|load|handl)\w*| (?:to|from) (?:the )?\S*(?:ignore|list|manifest|index))`)

// places reports whether the preposition that ends the text says where the change was made.
func (c editClaim) places(before, after string) bool {
	if c.verb == "fixed" && (strings.Contains(before, "test") || strings.Contains(after, "cause")) {
		return false // a fault is often fixed elsewhere than where it shows
	}
	if strings.HasPrefix(inside().FindString(before), "to") {
		return slices.Contains([]string{"added", "appended", "applied", "wrote", "written", "saved", "moved", "extracted"}, c.verb)
	}
	return true
}

// isFile leaves out the calls and the libraries that are spelt like files.
func isFile(name string) bool {
	stem, isScript := strings.CutSuffix(name, ".js")
	return !strings.HasSuffix(name, "(") && !slices.Contains([]string{"res.json", "response.json", "request.json"}, name) &&
		(!isScript || !slices.Contains(strings.Fields("node next nuxt vue react express three chart d3 moment day nest ember alpine"), stem))
}

func base(name string) string {
	return strings.ToLower(path.Base(strings.ReplaceAll(name, `\`, "/")))
}

// spelling returns a name in the letter case in which the report wrote it.
func spelling(s sentence, name string) string {
	lower := strings.ToLower(s.written)
	if at := strings.Index(lower, name); at >= 0 && len(lower) == len(s.written) {
		return s.written[at : at+len(name)]
	}
	return name
}
