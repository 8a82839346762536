package judge

// role is what a program is known to do.
type role uint8

const (
	unknown role = iota
	reads        // it neither changes a file nor runs tests
	acts         // the same, though it changes something else
	moves        // it changes the files that it names
	checks       // it builds or inspects, and changes sources only when told to fix them
	asks         // it talks to a server, which may change something or show how tests went
	tests
	changes // it may change any file, and runs no tests
)

// roleOf reads a command by its program, or where that is not known, by the job that it names.
func roleOf(line string) role {
	switch {
	case mover().MatchString(line):
		return moves
	case line == "", reader().MatchString(line):
		return reads
	case actor().MatchString(line):
		return acts
	case checker().MatchString(line), listsTests().MatchString(line):
		return checks
	case runner().MatchString(line), relayed().MatchString(line):
		return tests
	case checkJob().MatchString(line):
		return checks
	case asker().MatchString(line) && !saves().MatchString(line):
		return asks
	case changer().MatchString(line):
		return changes
	}
	return unknown
}

const (
	testTools  = `(?:pytest|py\.test|unittest|tox|nox|jest|vitest|mocha|ava|karma|jasmine|rspec|phpunit|pest|ctest|bats|gotestsum|ginkgo|behave|cucumber)`
	taskTools  = `(?:npm|pnpm|yarn|bun|make|just|task|composer|mvnw?|gradlew?|turbo|nx)`
	subcommand = `\S+(?: [-+]\S+)*(?: run)? (?:\S*:)?`
)

var (
	wrapper = pattern(`^(?:(?:env|time|nice|sudo|npx|bunx|timeout|xargs|(?:uv|poetry|pipenv|pdm|hatch) run|(?:bundle|pnpm|npm|yarn) exec|python[\d.]* -m)(?: (?:-\S+|\d\w*|\w+=\S*))* )+`)
	reader  = pattern(`^(?:cd|pushd|popd|pwd|ls|tree|cat|head|tail|less|wc|e?grep|rg|ag|fd|find|sed|awk|sort|uniq|cut|tr|nl|jq|diff|cmp|stat|file|du|df|echo|printf|which|type|command -v|test|\[|true|false|sleep|date|export|set|source|\.|basename|dirname|realpath|ps|pgrep|lsof|dig|ping|uname|whoami|printenv|` +
		`git(?: -C \S+| --no-pager)* (?:status|diff|log|show|blame|grep|ls-files|rev-parse|fetch))(?: |$)|^\S+ (?:--version|version|--help)$`)
	actor   = pattern(`^(?:mkdir|rmdir|kill|git(?: -C \S+)? (?:add|commit|push|tag|branch|remote))(?: |$)`)
	checker = pattern(`^(?:tsc|\w*-?lint|ruff check|flake8|mypy|pyright|py_compile|compileall|shellcheck|staticcheck|rubocop|phpstan|javac|gcc|g\+\+|clang|gofmt -[ld]|(?:prettier|black|ruff|cargo fmt|node)(?: \S+)* --check|(?:bash|sh|php) -[nl]|ruby -c|cargo check|go doc)(?: |$)`)
	// checkJob leaves out the tools whose "build" runs the tests too.
	checkJob = pattern(`^(?:` + subcommand + `(?:lint|type-?check|tsc|vet|clippy|analy[sz]e|validate|compile\w*|assemble\w*|plan|audit|outdated)|(?:go|cargo|dotnet|swift|ng|next|vite|flutter|npm|pnpm|yarn|bun|make)(?: run)? build)(?: |$)`)
	asker    = pattern(`^(?:curl|psql|mysql|redis-cli|` + subcommand + `(?:list|ls|ps|logs|describe|status|info|show)|kubectl get|gh \w+ (?:view|list|checks|diff))(?: |$)`)
	saves    = pattern(` (?:-[a-zA-Z]*[oO]|--output\S*|--remote-name)(?: |$)`)
	// listsTests is a test runner that was told not to run them.
	listsTests = pattern(` (?:--collect-only|--co|--no-run|--listTests|--list-tests|-DskipTests(?:=true)?|-Dmaven\.test\.skip(?:=true)?|-x test)(?: |$)`)
	runner     = pattern(`^(?:` + testTools + `|cypress run|node --test|cargo nextest|(?:` + subcommand + `|zig build |php artisan |python[\d.]* \S*manage\.py )test|` +
		taskTools + `(?: \S+)*? (?:\S*:)?(?:test[\w:-]*|jest|vitest|verify|check)|(?:(?:ba)?sh |python[\d.]* |node |ruby )?\S*tests?[\w.-]*\.(?:sh|py|rb|[cm]?js)|(?:\S*[_-])?tests?)(?: |$)`)
	relayed  = pattern(`^(?:docker\S*|podman|kubectl|ssh|nix\S*|(?:ba|z)?sh -l?c) .*(?:test|spec|jest)`)
	mover    = pattern(`^(?:tee|chmod|cp|mv|rm|touch|ln|git (?:mv|rm))(?: |$)|^(?:sed|perl|awk)(?: \S+)*? (?:-[a-zA-Z]*i|--in-place)`)
	rewrites = pattern(` (?:--?fix\S*|fix|--auto-?correct\S*|-[aA]|--write|-w|-u|--?update\S*|--snapshot-update|--bless|-delete|-exec\w*)(?: |$)`)
	changer  = pattern(`^(?:git (?:checkout|switch|restore|stash|reset|apply|pull|merge|rebase|revert|cherry-pick|clean)|patch|wget|tar|unzip|gofmt|goimports|prettier|black|isort|ruff|rustfmt|go (?:mod|get)|` + subcommand + `(?:fmt|format|generate|migrate|makemigrations)|(?:npm|pnpm|yarn|pip3?|uv|poetry|bundle|cargo|composer) (?:i|ci|install|add|remove|uninstall|update|sync))(?: |$)`)
	// atomic is a change that is made whole or not at all.
	atomic = pattern(`^(?:git (?:apply|mv|rm)(?: [^-]\S*)+|(?:sed -i\S*|mv|cp) \S+ \S+|(?:rm|touch|tee) \S+)$`)
)
