package source

import (
	"strings"
	"testing"
)

func TestClassify(t *testing.T) {
	for class, names := range map[Class]string{
		Application: `a.ts SRC/A.TSX src/build/plan.ts src/scripts/a.js src/hooks/useCart.ts hooks/useCart.ts src/docs/a.py apps/docs/page.tsx
			api/migrations/0001.py static/scripts/a.js tests/scripts/test_a.py a.ipynb a.scss src/query.sql src/run.sh app/templates/a.html`,
		Build:     "package.json web/tsconfig.app.json vite.config.mts requirements-dev.txt Makefile Dockerfile go.mod app/build.gradle.kts A.csproj",
		NotCode:   "README.md src/a.json package-lock.json go.sum env.example src/a.ts.bak deploy.sh report.html seed.sql Dockerfile.md",
		Docs:      "docs/conf.py packages/ui/docs/a.tsx",
		Dotfile:   ".env.example .eslintrc.js src/.hidden.ts .github/scripts/a.js",
		Harness:   ".claude/hooks/a.py hooks/pre-commit.py hooks/user-prompt.js scripts/a.ts packages/ui/scripts/a.js",
		Output:    "dist/a.js apps/web/build/a.js src/node_modules/a/package.json .venv/a.py vendor/a.go public/a.min.js target/a.rs",
		Migration: "db/migrations/1.sql src/db/migrate/V1__a.sql src/001_init.sql",
	} {
		for name := range strings.FieldsSeq(names) {
			if got := Classify(name).Class; got != class {
				t.Errorf("%s is %s, want %s", name, got, class)
			}
		}
	}
}

func TestInCheckout(t *testing.T) {
	for name, want := range map[string]string{
		"src/a.ts":                     "src/a.ts",
		".claude/worktrees/w/src/a.ts": "src/a.ts",
		".claude/worktrees/w":          "",
		"web/.worktrees/w/.claude/a":   ".claude/a",
	} {
		if got := InCheckout(name); got != want {
			t.Errorf("InCheckout(%q) = %q, want %q", name, got, want)
		}
	}
}
