package token

import (
	"strings"
	"unicode/utf8"

	"github.com/kljensen/snowball/english"
)

// Stem reduces a word from a [Scanner] to the form under which it is indexed. The result may share
// the word's memory.
func Stem(word string) string {
	if stem := special(word); stem != "" {
		return stem
	}
	if name, ok := strings.CutSuffix(word, ".js"); ok {
		return name + "js"
	}
	if !Costly(word) {
		return word
	}
	return english.Stem(word, true)
}

// Costly reports whether a word is plain English, the kind that [Stem] hands to the Snowball
// stemmer. Those are worth keeping in a table.
func Costly(word string) bool {
	return len(word) > 3 && !Stop(word) && !strings.ContainsFunc(word, func(r rune) bool { return r < 'a' || r >= utf8.RuneSelf })
}

// special holds the words that the stemmer would merge with an unrelated one, and the spellings
// that it would keep apart.
func special(word string) string {
	switch word {
	case "accessibility", "accessible", "a11y":
		return "accessibility"
	case "authorization", "authorisation", "authorize", "authorized", "authorizing", "authz":
		return "authorization"
	case "authentication", "authenticate", "authenticated", "authenticating", "authn", "auth":
		return "auth"
	case "production", "prod":
		return "production"
	case "responsive", "responsiveness":
		return "responsive"
	case "container", "containers", "containerize", "containerized", "containerization":
		return "container"
	case "documentation", "docs", "doc":
		return "document"
	case "marketing", "marketer", "marketers":
		return "marketing"
	case "productivity", "observability", "generic", "generics", "general", "windows", "rails", "pandas",
		"kubernetes", "redis", "community", "operator", "locale", "designer", "engine", "reactive", "testable":
		return word
	case "k8s":
		return "kubernetes"
	case "postgresql", "postgres":
		return "postgres"
	case "csharp":
		return "c#"
	case "cpp":
		return "c++"
	case "dotnet":
		return ".net"
	case "ts", "tsx":
		return "typescript"
	case "js":
		return "javascript"
	case "py":
		return "python"
	case "react.js", "reactjs":
		return "react"
	case "vue.js", "vuejs":
		return "vue"
	case "nextjs", "nodejs", "nestjs", "nuxtjs", "threejs", "rxjs":
		return word
	case "db", "dbs":
		return "databas"
	case "internationalization", "internationalisation":
		return "i18n"
	case "debugger", "debuggers":
		return "debug"
	case "prs", "ads", "ids", "uis":
		return word[:2]
	case "apis", "clis", "llms", "sdks":
		return word[:3]
	}
	return ""
}

// Stop reports whether a word only holds a sentence together, and so says nothing of its topic.
func Stop(word string) bool {
	switch word {
	case "a", "about", "after", "again", "all", "also", "am", "an", "and", "any", "are", "arent", "as", "at",
		"be", "because", "been", "before", "being", "both", "but", "by", "can", "cannot", "cant", "could",
		"did", "didnt", "do", "does", "doesnt", "doing", "dont", "each", "else", "even", "for", "from",
		"had", "has", "have", "having", "he", "her", "here", "him", "his", "how", "i", "if", "ill", "im", "in",
		"into", "is", "isnt", "it", "its", "ive", "just", "let", "lets", "may", "me", "might", "more", "most",
		"much", "must", "my", "no", "nor", "not", "now", "of", "off", "ok", "okay", "on", "once", "only", "or",
		"other", "our", "out", "over", "own", "please", "really", "same", "shall", "she", "should", "so", "some",
		"still", "such", "than", "that", "thats", "the", "their", "them", "then", "there", "theres", "these",
		"they", "this", "those", "through", "to", "too", "under", "until", "up", "us", "very", "was", "wasnt",
		"we", "were", "weve", "what", "whats", "when", "where", "whether", "which", "while", "who", "why", "will",
		"with", "wont", "would", "yes", "yet", "you", "your", "youre":
		return true
	}
	return false
}

// namesGo reports whether the "go" just read is the language: a file ending, a capital inside a
// sentence, or followed by a word that the verb never takes.
func (s *Scanner) namesGo() bool {
	before := s.text[:s.Start]
	if s.Gap != End && (strings.HasSuffix(before, ".") || s.text[s.Start] == 'G') || strings.HasSuffix(before, " in ") {
		return true
	}
	rest := Scan(s.text[s.Pos:min(s.Pos+20, len(s.text))])
	if !rest.Next() || rest.Start != 1 {
		return false
	}
	switch strings.TrimSuffix(rest.Word(), "s") {
	case "code", "service", "module", "mod", "app", "project", "program", "package", "function", "server", "binary",
		"struct", "concurrency", "developer", "expert", "engineer", "pro", "api", "cli", "backend", "library", "file",
		"specialist", "programmer", "microservice", "generic", "application", "dev":
		return true
	}
	return false
}
