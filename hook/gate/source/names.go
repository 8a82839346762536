package source

import (
	"path"
	"strings"
)

// The kinds of file.
const (
	TypeScript = "TypeScript"
	JavaScript = "JavaScript"
	Components = "UI components"
	Styles     = "styles"
	Python     = "Python"
	Notebooks  = "notebooks"
	Go         = "Go"
	Rust       = "Rust"
	Java       = "Java"
	Kotlin     = "Kotlin"
	Scala      = "Scala"
	Swift      = "Swift"
	ObjectiveC = "Objective-C"
	C          = "C"
	CPP        = "C++"
	CSharp     = "C#"
	FSharp     = "F#"
	Ruby       = "Ruby"
	PHP        = "PHP"
	Elixir     = "Elixir"
	Erlang     = "Erlang"
	Haskell    = "Haskell"
	Clojure    = "Clojure"
	OCaml      = "OCaml"
	Dart       = "Dart"
	Lua        = "Lua"
	Perl       = "Perl"
	R          = "R"
	Julia      = "Julia"
	Zig        = "Zig"
	Solidity   = "Solidity"
	Terraform  = "Terraform"
	SQL        = "SQL"
	Shell      = "shell"
	HTML       = "HTML"
	Containers = "containers"
	Make       = "make"
)

// byName judges a lower-case file name.
func byName(base string) File {
	if kind := builds(base); kind != "" {
		return File{Class: Build, Kind: kind}
	}
	if strings.HasSuffix(base, ".min.js") || strings.HasSuffix(base, ".min.css") {
		return File{Class: Output}
	}
	if kind := language(path.Ext(base)); kind != "" {
		return File{Class: Application, Kind: kind}
	}
	return File{Class: NotCode}
}

// NeverCode reports whether an extension is one of those that clean-ups and edits of docs go by.
func NeverCode(extension string) bool {
	return oneOf(strings.ToLower(extension), ".pyc", ".pyo", ".o", ".class", ".map", ".log", ".tmp", ".bak", ".orig", ".rej", ".swp", ".ds_store", ".md", ".rst")
}

func language(extension string) string {
	switch extension {
	case ".ts", ".mts", ".cts":
		return TypeScript
	case ".js", ".mjs", ".cjs":
		return JavaScript
	case ".tsx", ".jsx", ".vue", ".svelte", ".astro":
		return Components
	case ".css", ".scss", ".sass", ".less", ".styl", ".pcss":
		return Styles
	case ".py", ".pyi", ".pyw", ".pyx":
		return Python
	case ".ipynb":
		return Notebooks
	case ".go":
		return Go
	case ".rs":
		return Rust
	case ".java":
		return Java
	case ".kt", ".kts":
		return Kotlin
	case ".scala":
		return Scala
	case ".swift":
		return Swift
	case ".m", ".mm":
		return ObjectiveC
	case ".c", ".h":
		return C
	case ".cc", ".cpp", ".cxx", ".hh", ".hpp", ".hxx":
		return CPP
	case ".cs", ".razor", ".cshtml":
		return CSharp
	case ".fs":
		return FSharp
	case ".rb", ".erb":
		return Ruby
	case ".php":
		return PHP
	case ".ex", ".exs", ".heex":
		return Elixir
	case ".erl":
		return Erlang
	case ".hs":
		return Haskell
	case ".clj", ".cljs", ".cljc":
		return Clojure
	case ".ml", ".mli":
		return OCaml
	case ".dart":
		return Dart
	case ".lua":
		return Lua
	case ".pl", ".pm":
		return Perl
	case ".r":
		return R
	case ".jl":
		return Julia
	case ".zig":
		return Zig
	case ".sol":
		return Solidity
	case ".tf":
		return Terraform
	case ".sql":
		return SQL
	case ".sh", ".bash":
		return Shell
	case ".html", ".htm":
		return HTML
	}
	return ""
}

// builds returns the kind of source that a build file is for, or "". Lock files are a package
// manager's output, and are not among them.
func builds(base string) string {
	switch base {
	case "package.json", "jsconfig.json", "turbo.json", "nx.json", "lerna.json", "pnpm-workspace.yaml", "babel.config.json", "bunfig.toml", "gulpfile.js":
		return JavaScript
	case "angular.json", "deno.json", "deno.jsonc", "nest-cli.json":
		return TypeScript
	case "pyproject.toml", "setup.py", "setup.cfg", "pipfile", "tox.ini", "manifest.in":
		return Python
	case "go.mod", "go.work":
		return Go
	case "cargo.toml":
		return Rust
	case "pom.xml":
		return Java
	case "gemfile", "rakefile":
		return Ruby
	case "composer.json":
		return PHP
	case "mix.exs":
		return Elixir
	case "pubspec.yaml":
		return Dart
	case "package.swift", "podfile":
		return Swift
	case "cmakelists.txt", "meson.build", "configure.ac":
		return CPP
	case "makefile", "gnumakefile", "build.bazel", "module.bazel":
		return Make
	case "dockerfile", "containerfile":
		return Containers
	}
	return buildsByPattern(base)
}

func buildsByPattern(base string) string {
	extension := path.Ext(base)
	stem := strings.TrimSuffix(base, extension)
	switch kind := language(extension); {
	case strings.HasPrefix(base, "tsconfig") && extension == ".json":
		return TypeScript
	case strings.HasSuffix(stem, ".config") && (kind == TypeScript || kind == JavaScript):
		return kind
	case strings.HasPrefix(base, "requirements") && oneOf(extension, ".txt", ".in"):
		return Python
	case extension == ".gradle" || strings.HasSuffix(base, ".gradle.kts"):
		return Java
	case stem == "dockerfile" && oneOf(extension, ".dev", ".prod", ".test", ".ci") || extension == ".dockerfile":
		return Containers
	}
	switch extension {
	case ".csproj", ".sln":
		return CSharp
	case ".sbt":
		return Scala
	case ".gemspec":
		return Ruby
	case ".cabal":
		return Haskell
	case ".cmake":
		return CPP
	case ".mk":
		return Make
	}
	return ""
}
