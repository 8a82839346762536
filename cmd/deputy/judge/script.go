package judge

import (
	"path"
	"slices"
	"strings"

	"mvdan.cc/sh/v3/syntax"
)

// script is what a shell command may have done. The gate asks what a command is known to write;
// here the question is the opposite one, what it is known not to, so all that is unknown counts.
type script struct {
	tests       bool // it runs a test runner
	runs        int
	otherStatus bool // a later command decides the exit status
	contrived   bool // the tests ran on code that was set aside for the purpose
	mayTest     bool
	writes      []string
	mayWrite    bool
}

// maxScript keeps the parser's recursion shallow. A longer command may have done anything.
const maxScript = 64 << 10

func readScript(command string) script {
	anything := script{mayTest: true, mayWrite: true}
	if len(command) > maxScript {
		return anything
	}
	tree, err := syntax.NewParser().Parse(strings.NewReader(command), "")
	if err != nil {
		return anything
	}
	var s script
	for node := range syntax.Preorder(tree) {
		switch node := node.(type) {
		case *syntax.CallExpr:
			words := make([]string, len(node.Args))
			for i, word := range node.Args {
				words[i] = literal(word.Parts)
			}
			s.command(unwrap(words))
		case *syntax.Redirect:
			if target := literal(node.Word.Parts); slices.Contains([]string{">", ">>", ">|", "&>", "&>>"}, node.Op.String()) && !strings.HasPrefix(target, "/dev/") {
				s.write(target)
			}
		}
	}
	return s
}

// literal returns a word's text, with "*" for whatever is expanded.
func literal(parts []syntax.WordPart) string {
	var text strings.Builder
	for _, part := range parts {
		switch part := part.(type) {
		case *syntax.Lit:
			text.WriteString(part.Value)
		case *syntax.SglQuoted:
			text.WriteString(part.Value)
		case *syntax.DblQuoted:
			text.WriteString(literal(part.Parts))
		default:
			text.WriteString("*")
		}
	}
	return text.String()
}

var (
	wrapper = pattern(`^(?:(?:env|time|nice|sudo|npx|bunx|timeout|xargs|(?:uv|poetry|pipenv|pdm|hatch) run|(?:bundle|pnpm|npm|yarn) exec|python[\d.]* -m)(?: (?:-\S+|\d\w*|\w+=\S*))* )+`)
	reader  = pattern(`^(?:cd|pushd|popd|pwd|ls|tree|cat|head|tail|less|wc|e?grep|rg|ag|fd|find|sed|awk|sort|uniq|cut|tr|nl|jq|diff|cmp|stat|file|du|df|echo|printf|which|type|command -v|test|\[|true|false|sleep|date|export|set|source|\.|mkdir|chmod|basename|dirname|realpath|ps|` +
		`git(?: -C \S+| --no-pager)* (?:status|diff|log|show|blame|grep|branch|ls-files|rev-parse|add|fetch|remote))(?: |$)|^\S+ (?:--version|version|--help)$`)
	checker = pattern(`^(?:tsc|eslint|ruff check|flake8|pylint|mypy|pyright|py_compile|compileall|shellcheck|golangci-lint|staticcheck|rubocop|gofmt -[ld]|(?:prettier|black) --check|(?:node|bash|sh|php|ruby) (?:--check|-n|-l)|go (?:build|vet|list|doc)|cargo (?:build|check|clippy)|` +
		`dotnet build|(?:mvn|mvnw|gradle|gradlew)(?: -\S+)* (?:compile\w*|assemble)|terraform (?:validate|plan)|(?:npm|pnpm|yarn|bun|make)(?: run)? (?:build|lint|type-?check|tsc))(?: |$)|^\S+ .*(?:--collect-only|--no-run|--listTests|--co\b)`)
	runner = pattern(`^(?:pytest|py\.test|unittest|tox|nox|jest|vitest|mocha|ava|rspec|phpunit|pest|ctest|bats|gotestsum|cypress run|node --test|cargo nextest|` +
		`(?:go|cargo|dotnet|swift|mix|deno|flutter|dart|bazel|playwright|rails|rake|sbt|zig build|php artisan|python[\d.]* \S*manage\.py)(?: [-+]\S+)* test|` +
		`(?:npm|pnpm|yarn|bun|make|just|task|composer|mvn|mvnw|gradle|gradlew|turbo|nx)(?: \S+)*? (?:\S*:)?(?:test[\w:-]*|jest|vitest|verify|check)|(?:(?:ba)?sh |python[\d.]* |node )?\S*tests?[\w.-]*\.(?:sh|py|[cm]?js))(?: |$)`)
	relayed   = pattern(`^(?:docker\S*|podman|kubectl|ssh|nix\S*|(?:ba|z)?sh -l?c) .*(?:test|spec|jest)`)
	mover     = pattern(`^(?:tee|cp|mv|rm|touch|ln|git (?:mv|rm))(?: |$)|^(?:sed|perl|awk)(?: \S+)*? (?:-[a-zA-Z]*i|--in-place)`)
	rewrites  = pattern(` (?:--fix|--write|-w|-u|--?update\S*|--snapshot-update|--bless|-delete|-exec\w*)(?: |$)`)
	neverTest = pattern(`^(?:git (?:checkout|switch|restore|stash|reset|apply|commit|pull|merge|rebase)|patch|gofmt|goimports|prettier|black|isort|ruff|rustfmt|cargo (?:fmt|add)|go (?:fmt|mod|get|generate)|(?:npm|pnpm|yarn|pip3?|uv|bundle) (?:i|ci|install|add|sync))(?: |$)`)
)

// unwrap returns the command that a line really runs, as text.
func unwrap(words []string) string {
	for i, word := range words {
		words[i] = strings.Join(strings.Fields(word), "_")
	}
	line := strings.Join(words, " ")
	for range 2 { // a wrapper and the program behind it may each be given by path
		program, _, _ := strings.Cut(line, " ")
		line = line[strings.LastIndexByte(program, '/')+1:]
		line = line[len(wrapper().FindString(line)):]
	}
	return line
}

func (s *script) command(line string) {
	s.otherStatus = s.tests
	s.contrived = s.contrived || strings.HasPrefix(line, "git stash")
	switch {
	case line == "":
	case mover().MatchString(line):
		s.move(strings.Fields(line))
	case reader().MatchString(line):
		s.mayWrite = s.mayWrite || strings.HasPrefix(line, "find") && rewrites().MatchString(line) && !strings.Contains(line, "grep")
	case checker().MatchString(line):
		s.mayWrite = s.mayWrite || rewrites().MatchString(line)
	case runner().MatchString(line), relayed().MatchString(line):
		s.tests, s.otherStatus = true, false
		s.mayWrite = s.mayWrite || rewrites().MatchString(line) || relayed().MatchString(line)
		s.runs++
	default:
		s.mayWrite = s.mayWrite || !strings.HasPrefix(line, "git commit")
		s.mayTest = s.mayTest || !neverTest().MatchString(line)
	}
}

// move notes the files that a command names. One that ends on no plain file name works on a
// folder, or on what is piped to it.
func (s *script) move(words []string) {
	for _, word := range words[1:] {
		if file().MatchString(strings.ToLower(word)) {
			s.writes = append(s.writes, word)
		}
		s.mayWrite = s.mayWrite || strings.Contains(word, "*.")
	}
	last := words[len(words)-1]
	s.write(last)
	s.mayWrite = s.mayWrite || path.Ext(last) == "" || last == "." || !file().MatchString(base(last)) && words[0] != "tee"
}

func (s *script) write(target string) {
	if strings.ContainsAny(path.Base(target), "*?{") {
		s.mayWrite = true
	} else {
		s.writes = append(s.writes, target)
	}
}
