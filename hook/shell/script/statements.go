package script

import "slices"

type evaluator struct {
	Env
	tokens    []token
	at, depth int
	work      int // bytes of the values made so far
	err       error
	rereading bool // inside a comprehension
	inPlace   bool // Perl's $^I is set, so the files in @ARGV are edited
	variables map[string]value
	foreign   map[string]bool    // imported from a module that is not for files or processes
	aliases   map[string]string  // import original as alias
	arguments map[string][]value // for each function that the program defines, what it is called with
	subject   value              // what a callback's parameters range over
	stack     []value            // the items of the open brackets, so that each group is allocated once
	effects   []Effect
}

// stop ends the reading at a limit.
func (e *evaluator) stop(err error) { e.err, e.at = err, len(e.tokens) }

// spend counts a value against the limit on work.
func (e *evaluator) spend(v value) value {
	e.work += len(v.items)
	for _, text := range v.texts {
		e.work += 1 + min(len(text), maxLength)
	}
	if e.work > maxWork {
		e.stop(ErrWork)
	}
	return v
}

func (e *evaluator) peek() token { return e.ahead(0) }

func (e *evaluator) ahead(n int) token {
	if i := e.at + n; i >= 0 && i < len(e.tokens) {
		return e.tokens[i]
	}
	return token{}
}

func (e *evaluator) take() token {
	e.at++
	return e.ahead(-1)
}

func (e *evaluator) accept(texts ...string) bool {
	if e.at >= len(e.tokens) {
		return false
	}
	t := &e.tokens[e.at]
	for _, text := range texts {
		if t.is(text) {
			e.at++
			return true
		}
	}
	return false
}

// statement reads one construct, and always moves on by at least a token.
func (e *evaluator) statement() value {
	switch {
	case e.accept("for", "foreach"):
		e.loop()
	case e.accept("def", "function"):
		defined := ""
		if e.peek().kind == name {
			defined = e.take().text
		}
		e.parameters(defined)
	case e.accept("const", "let", "var", "my", "our", "await", "async", "return", "new"):
	case e.Language == Python && e.startsLine() && e.accept("from"):
		e.imports()
	case e.accept("as"):
		if original, alias := e.ahead(-2), e.take().text; original.kind == name {
			e.aliases[alias] = original.text
		} else {
			e.variables[alias] = value{}
		}
	case e.Language == Perl && e.ahead(-1).is("my") && e.peek().is("(") && e.unpacking():
	case e.peek().kind == name && (e.ahead(1).is("=") || e.annotated()):
		return e.assignment()
	case e.peek().kind == name && e.ahead(1).is(",") && e.startsLine() && e.unpacking():
	default:
		start := e.at
		v := e.expression()
		e.at = max(e.at, start+1)
		return v
	}
	return value{}
}

// imports reads "from module import names", so that a project's own delete or run is not taken
// for a library's.
func (e *evaluator) imports() {
	module := e.take().text
	for e.peek().kind != end && !e.peek().is("\n") && !e.accept("import") {
		e.take()
	}
	for _, imported := range e.names() {
		e.foreign[imported] = !isModule(module)
	}
}

func (e *evaluator) startsLine() bool {
	return e.at == 0 || e.ahead(-1).is("\n") || e.ahead(-1).is(";")
}

// annotated reports whether "name: Type =" comes next.
func (e *evaluator) annotated() bool {
	declared := e.startsLine() && !oneOf(e.peek().text, "else", "try", "finally", "except") || e.ahead(-1).is("const") || e.ahead(-1).is("let")
	return declared && e.ahead(1).is(":") && e.ahead(3).is("=")
}

func (e *evaluator) assignment() value {
	e.inPlace = e.inPlace || e.Language == Perl && e.ahead(-1).is("^") && e.peek().is("I")
	variable := e.take().text
	if e.take().is(":") {
		e.at += 2
	}
	if e.accept("async"); e.accept("function", "lambda") || e.arrowAhead() {
		e.parameters(variable)
		return value{}
	}
	v := e.expression()
	e.variables[variable] = v
	return v
}

// unpacking reads "a, b = x, y" and Perl's "my ($a, $b) = @list".
func (e *evaluator) unpacking() bool {
	start := e.at
	names := e.names()
	if !e.accept("=") {
		e.at = start
		return false
	}
	values := []value{e.expression()}
	for e.accept(",") {
		values = append(values, e.expression())
	}
	if len(values) == 1 {
		values = values[0].items
	}
	for i, variable := range names {
		e.variables[variable] = nth(values, i)
	}
	return true
}

// names reads the variables that a loop or a block binds, in whatever brackets.
func (e *evaluator) names() []string {
	var names []string
	for len(names) < maxChoices {
		if e.accept("const", "let", "var", "my", ",", "[", "]", ")") || (e.Language != Perl || len(names) == 0) && e.accept("(") {
			continue
		}
		if t := e.peek(); t.kind != name || oneOf(t.text, "in", "of", "as") {
			break
		}
		names = append(names, e.take().text)
	}
	return names
}

func (e *evaluator) loop() {
	names := e.names()
	if e.accept("in", "of") || e.Language == Perl {
		e.bind(names, e.expression())
	}
}

// bind sets loop variables to all that they will be.
func (e *evaluator) bind(names []string, over value) {
	elements := over.elements()
	elements = elements[:min(len(elements), maxChoices)]
	if len(names) == 1 {
		e.variables[names[0]] = union(elements...)
		return
	}
	for i, variable := range names {
		var column value
		for _, element := range elements {
			if element.items != nil {
				column = union(column, element.item(i))
			} else if i == 0 { // forEach((file, index) => ...)
				column = union(column, element)
			}
		}
		e.variables[variable] = column
	}
}

// arrowAhead reports whether the parameters of an arrow function come next.
func (e *evaluator) arrowAhead() bool {
	if e.Language != JavaScript {
		return false
	}
	n := 0
	if e.peek().is("(") {
		for n = 1; n < maxChoices && (e.ahead(n).kind == name || e.ahead(n).isMark(",:[]")); {
			n++
		}
	}
	return e.ahead(n + 1).is("=>")
}

// parameters binds a function's parameters to what the previous pass saw it called with, or those
// of a nameless callback to the elements of the list that it is given to.
func (e *evaluator) parameters(function string) {
	var names []string
	if e.accept("(") {
		names = e.parameterList()
	} else if e.peek().kind == name {
		names = e.names()
		for _, parameter := range names {
			delete(e.variables, parameter)
		}
	}
	e.accept("=>")
	if function == "" {
		e.bind(names, e.subject)
		return
	}
	arguments := e.arguments[function]
	e.arguments[function] = arguments
	for i, parameter := range names {
		e.variables[parameter] = union(argument(arguments, i, parameter), e.variables[parameter])
	}
}

// parameterList reads up to the closing bracket, and sets each parameter to its default.
func (e *evaluator) parameterList() (names []string) {
	for depth := 1; depth > 0 && e.peek().kind != end; {
		switch t := e.take(); {
		case t.is("("):
			depth++
		case t.is(")"):
			depth--
		case t.is("=") && len(names) > 0:
			e.variables[names[len(names)-1]] = e.expression()
		case t.kind == name && t.text != "self" && e.ahead(-2).isMark("(,[\n"):
			names, e.variables[t.text] = append(names, t.text), value{}
		}
	}
	return names
}

// called notes the arguments of a call to a function that the program defines.
func (e *evaluator) called(function string, args []value) {
	known := e.arguments[function]
	for i, arg := range args {
		if i == len(known) {
			known = append(known, value{})
		}
		known[i] = union(known[i], arg)
		slices.Sort(known[i].texts)
		known[i].texts, known[i].key = slices.Compact(known[i].texts), arg.key
	}
	e.arguments[function] = known
}

// argument returns the argument with one of the keywords, or else the one at a position.
func argument(args []value, position int, keywords ...string) value {
	for _, arg := range args {
		if oneOf(arg.key, keywords...) {
			return arg
		}
	}
	if arg := nth(args, position); arg.key == "" {
		return arg
	}
	return value{}
}
