package languages

import "path/filepath"

// notTheProject names folders that hold other people's code, output or samples.
var notTheProject = []string{
	"build", "dist", "docs", "example", "examples", "node_modules", "out", "target", "testdata",
	"third_party", "tmp", "vendor", "venv",
}

// marker returns the language that a file of this name stands for, or "".
func marker(name string) string {
	switch name {
	case "go.mod", "go.work":
		return "go"
	case "pyproject.toml", "requirements.txt", "setup.py", "Pipfile":
		return "python"
	case "package.json":
		return "javascript"
	case "tsconfig.json", "tsconfig.base.json", "deno.json":
		return "typescript"
	case "Cargo.toml":
		return "rust"
	case "pom.xml", "build.gradle", "build.gradle.kts":
		return "java"
	case "Gemfile":
		return "ruby"
	case "composer.json":
		return "php"
	case "mix.exs":
		return "elixir"
	case "build.sbt":
		return "scala"
	case "Package.swift":
		return "swift"
	case "pubspec.yaml":
		return "dart"
	case "CMakeLists.txt", "conanfile.txt", "vcpkg.json":
		return "c++"
	case "configure.ac":
		return "c"
	case "build.zig":
		return "zig"
	case "deps.edn", "project.clj":
		return "clojure"
	case "Project.toml":
		return "julia"
	case "main.tf":
		return "terraform"
	}
	switch filepath.Ext(name) {
	case ".csproj", ".sln", ".slnx":
		return "c#"
	case ".fsproj":
		return "f#"
	case ".xcodeproj":
		return "swift"
	case ".gemspec":
		return "ruby"
	case ".cabal":
		return "haskell"
	}
	return ""
}

// signsOf maps text in the manifests of a language to the word that it adds.
func signsOf(language string) map[string]string {
	switch language {
	case "javascript":
		return map[string]string{
			`"typescript":`: "typescript", `"react":`: "react", `"next":`: "next.js", `"vue":`: "vue",
			`"svelte":`: "svelte", `"@angular/core":`: "angular",
		}
	case "python":
		return map[string]string{"django": "django", "fastapi": "fastapi", "flask": "flask"}
	case "java":
		return map[string]string{"springframework": "spring", "com.android": "android", "jetbrains.kotlin": "kotlin", "kotlin(": "kotlin"}
	case "ruby":
		return map[string]string{`"rails"`: "rails", `'rails'`: "rails"}
	case "php":
		return map[string]string{"laravel/framework": "laravel"}
	case "dart":
		return map[string]string{"sdk: flutter": "flutter"}
	}
	return nil
}
