package owners

import (
	"strings"
	"sync"

	"deputy/hook/gate/source"
)

// kind is a kind of source file with the words that describe its specialists, best first.
type kind struct {
	name     string
	language bool     // a specialist in it is no specialist in another
	own      []string // words that name it
	near     []string // its frameworks and trades
	kin      []string // those of near that qualify an agent by its name alone
}

var kinds = sync.OnceValue(func() []kind {
	// In near, the words before a bar are kin.
	craft := func(name, own, near string) kind {
		k := kind{name: name, own: stems(own), near: stems(near)}
		if kin, _, found := strings.Cut(near, "|"); found {
			k.kin = stems(kin)
		}
		return k
	}
	language := func(name, own, near string) kind {
		k := craft(name, own, near)
		k.language = true
		return k
	}
	return []kind{
		language(source.TypeScript, "typescript", "javascript node nodejs node.js react next.js nextjs angular vue frontend fullstack |"),
		language(source.JavaScript, "javascript", "typescript node nodejs node.js react next.js nextjs vue frontend fullstack |"),
		craft(source.Components, "frontend react next.js nextjs", "ui vue svelte astro typescript javascript fullstack |"),
		craft(source.Styles, "css frontend tailwind", "ui react | typescript javascript fullstack"),
		language(source.Python, "python", "django fastapi flask | pytest"),
		craft(source.Notebooks, "jupyter notebook scientist", "python pandas ml |"),
		language(source.Go, "golang gopher", ""),
		language(source.Rust, "rust", ""),
		language(source.Java, "java spring", "kotlin jvm android"),
		language(source.Kotlin, "kotlin android", "java jvm"),
		language(source.Scala, "scala", ""),
		language(source.Swift, "swift swiftui ios", ""),
		craft(source.ObjectiveC, "objc", "ios"),
		language(source.C, "c", "c++ firmware"),
		language(source.CPP, "c++", "c"),
		language(source.CSharp, "c# .net blazor", "unity"),
		language(source.FSharp, "f# fsharp", ".net"),
		language(source.Ruby, "ruby rails", ""),
		language(source.PHP, "php laravel symfony", "wordpress"),
		language(source.Elixir, "elixir", "phoenix"),
		language(source.Erlang, "erlang", "elixir"),
		language(source.Haskell, "haskell", ""),
		language(source.Clojure, "clojure", ""),
		language(source.OCaml, "ocaml", ""),
		language(source.Dart, "dart flutter", ""),
		language(source.Lua, "lua", ""),
		language(source.Perl, "perl", ""),
		language(source.R, "r tidyverse", ""),
		language(source.Julia, "julia", ""),
		language(source.Zig, "zig", ""),
		craft(source.Solidity, "solidity blockchain web3", ""),
		craft(source.Terraform, "terraform opentofu", "iac devops"),
		craft(source.SQL, "sql", "database postgres"),
		craft(source.Shell, "bash posix", "shell"),
		craft(source.HTML, "html frontend", "ui"),
		craft(source.Containers, "docker dockerfile", "devops deployment container |"),
		craft(source.Make, "makefile bazel", "devops"),
	}
})

// words are the parts of names that say nothing of a language.
type words struct {
	coder    []string // one who writes code
	builder  []string // the same, and one who designs it
	code     []string // what they make
	critic   []string // one who only reads or describes it
	practice []string // a skill about a language as a whole
}

var vocabulary = sync.OnceValue(func() words {
	return words{
		coder:    stems("pro developer dev engineer expert specialist coder programmer implementer senior software code fullstack full stack"),
		builder:  stems("pro developer dev engineer expert specialist coder programmer architect builder writer"),
		code:     stems("code software feature implementation"),
		critic:   stems("review reviewer auditor audit validator judge researcher documenter docs planner tutorial explorer explainer teacher tutor"),
		practice: stems("code coding style patterns best practices conventions guidelines standards modern idiomatic development pro expert"),
	}
})
