package outward

import (
	"slices"
	"strings"

	"deputy/hook/prose"
)

// commandIn returns the kind of action of a command line among the words.
func commandIn(what prose.Words) string {
	if program(what.At(0).Text) {
		_, to := what.Clause(0)
		return command(what[:to].String())
	}
	for i, w := range what {
		if w.Kind == prose.Quote || w.Kind == prose.Path && !what.Any(rehearsals) {
			if kind := command(w.Text + " " + what.At(i+1).Text); kind != "" {
				return kind
			}
		}
	}
	return ""
}

// command returns the kind of action that a command line performs.
func command(line string) string {
	if !strings.ContainsAny(line, " /.") {
		return ""
	}
	var ws prose.Words
	for field := range strings.FieldsFuncSeq(strings.ToLower(line[:min(len(line), 200)]), func(r rune) bool { return r < 'a' || r > 'z' }) {
		ws = append(ws, prose.Word{Text: field})
	}
	switch {
	case ws.Any("dry|dryrun|help|plan|diff|draft|testpypi|localhost|staging|test|logs|status|snapshot|skip|fails|failed|is|was"):
	case slices.ContainsFunc(ws, func(w prose.Word) bool {
		return strings.HasPrefix(w.Text, "prod") && !strings.HasPrefix(w.Text, "produc") || w.Text == "production"
	}) &&
		ws.Any("deploy|apply|vercel|upgrade|release|promote|migrate|update|push|sync|rollout|ship|playbook|fastlane|up"), ws.Starts("git push heroku|dokku"), ws.Starts("fly|flyctl|firebase|wrangler|kamal deploy"):
		return Deploy
	case ws.Has("npm|pnpm|yarn|cargo|poetry|uv|vsce|lerna|changeset|hatch|flit|mix|dart|flutter|deno|jsr|bun|gradle|gradlew|sbt|pdm|ovsx .. publish", "twine upload", "mvn deploy", "gem|docker|nuget|trunk|helm|choco push", "gh release create", "goreleaser release", "goreleaser for real"):
		return Publish
	case ws.Starts("stripe charges|refunds|payouts create"):
		return Charge
	}
	return ""
}

func program(word string) bool {
	switch word {
	case "dart", "flutter", "deno", "bun", "mix", "mvn", "npm", "pnpm", "yarn", "cargo", "poetry", "uv", "twine", "gem", "dotnet", "docker", "helm", "kubectl",
		"terraform", "cap", "vercel", "netlify", "wrangler", "fly", "flyctl", "firebase", "kamal", "serverless", "sam", "eas", "fastlane", "heroku", "gcloud", "vsce", "pod", "cdk", "pulumi", "goreleaser":
		return true
	}
	return false
}
