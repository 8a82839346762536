package shell

import (
	"path"
	"strings"

	"deputy/hook/shell/partial"
)

// generated stands for what a generator, formatter or package manager prints. That is not the
// agent's own writing, so it may be saved as source: directly, or by way of pipes and other files.
const generated = partial.Unknown + "generated"

// Generated reports whether all that is written is what a generator printed.
func (w Write) Generated() bool { return w.Text == generated }

// generate returns what a generator prints. Text that is piped in was written by someone.
func generate(stdin string) string {
	if stdin == partial.Unknown || stdin == generated {
		return generated
	}
	return partial.Unknown
}

// namedGenerator reports whether a program or script is called something like gen_types.py or typegen.
func namedGenerator(name string) bool {
	for word := range strings.FieldsFuncSeq(path.Base(name), func(r rune) bool { return r == '-' || r == '_' || r == '.' }) {
		if strings.HasSuffix(word, "gen") || strings.HasPrefix(word, "generat") {
			return true
		}
	}
	return false
}

// unread returns what a program prints whose text is not in the command.
func unread(args []string, stdin string) string {
	if len(args) > 2 && args[0] == "go" && among(args[1], "run tool") {
		args = args[2:]
	}
	if len(args) > 0 && namedGenerator(args[0]) || len(args) > 1 && among(args[1], "gen generate codegen inspectdb") {
		return generate(stdin)
	}
	return partial.Unknown
}

// generators is their part of the table. What they write by themselves passes like that of any
// program that is not listed.
func generators(name string) (program, bool) {
	switch name {
	case "pip", "pip3", "pip-compile", "pipreqs", "cargo", "composer",
		"prettier", "biome", "black", "ruff", "isort", "yapf", "autopep8", "gofmt", "gofumpt", "goimports", "rustfmt", "clang-format",
		"protoc", "buf", "mockgen", "moq", "oapi-codegen", "sqlc", "swag", "bindgen", "cbindgen", "supabase", "prisma", "quicktype",
		"openapi-typescript", "openapi-generator", "openapi-generator-cli", "json2ts", "graphql-codegen", "datamodel-codegen", "sqlacodegen",
		"tsc", "esbuild", "babel", "terser", "sass", "lessc", "postcss", "tailwindcss", "jupytext":
		return program{generates: true}, true
	}
	return program{}, false
}
