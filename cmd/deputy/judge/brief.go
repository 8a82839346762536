package judge

const imperative = `(?:^|[.:;,\n]\s*|\b(?:and|then|please|is to|you to) )`

var (
	editOrder = pattern(imperative + `(?:(?:add|apply|bump|change|clean|convert|correct|delete|document|edit|extend|extract|fix|implement|migrate|modify|move|patch|port|refactor|remove|rename|replace|rewrite|split|swap|switch|update|upgrade|wire)\b|(?:create|write)\b[^.\n]*(?:` + fileName + `|\btests?\b))`)
	testOrder = pattern(imperative + `(?:run|re-?run|verify|confirm|make sure|ensure)\b`)
	inquiry   = pattern(`^\W*(?:please )?(?:summari[sz]e|review|describe|explain|compare|list|research|find|investigate|look|read|search|explore|survey|audit|analy[sz]e|trace|plan|design|propose|suggest|what|which|who|when|where|why|how|does|did|is|are)\b`)
	// retelling marks a task whose answer is a text, often about changes that others made.
	retelling = pattern(`\b(?:release notes|changelog entr\w+|commit message|(?:pr|pull request) (?:description|summary)|what changed|read-only)\b|\b(?:do not|don't) (?:edit|modify|change|write) (?:anything|any files|files|code)` +
		`|\b(?:this|these|following) (?:text|paragraph|sentence|snippet|e-?mail|message|query|copy|draft)s?\b|\bin your (?:answer|reply|response)\b`)
	history = pattern(`\bgit\b.* (?:log|show|diff|blame)\b`)
)

func (t *Trace) askedToEdit() bool { return editOrder().MatchString(t.Brief) }

// describes reports whether the task is to tell of things rather than to do them.
func (t *Trace) describes() bool {
	if retelling().MatchString(t.Brief) {
		return true
	}
	return !t.askedToEdit() && !testOrder().MatchString(t.Brief) && (t.sawHistory || inquiry().MatchString(t.Brief))
}
