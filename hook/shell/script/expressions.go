package script

import (
	"cmp"
	"strconv"
	"strings"

	"deputy/hook/shell/partial"
)

// expression reads operands joined by the operators that build paths.
func (e *evaluator) expression() value {
	if e.depth++; e.depth > maxDepth {
		e.stop(ErrNesting)
	}
	v := e.operand()
	for more := true; more; e.spend(v) {
		switch {
		case e.accept("+"), e.Language >= Perl && e.accept("."):
			v = concatenated(v, e.operand())
		case e.accept("/"):
			v = combined(v, e.operand(), partial.Join)
		case e.Language == Python && e.accept("|"): // further flags
			e.operand()
		case e.accept("%"):
			v = filled(v, "%s", e.operand().elements())
		default:
			more = false
		}
	}
	e.depth--
	return v
}

// filled puts arguments in the place of a format's marks.
func filled(format value, mark string, args []value) value {
	for _, arg := range args[:min(len(args), maxDepth)] {
		format = combined(format, arg, func(format, arg string) string { return strings.Replace(format, mark, arg, 1) })
	}
	return format
}

// operand reads a value with the calls, members and indexes that follow it.
func (e *evaluator) operand() value {
	for v := e.primary(); ; e.spend(v) {
		if e.peek().is("\n") && e.ahead(1).is(".") {
			e.take()
		}
		switch {
		case e.ahead(1).kind == name && (e.Language < Perl && e.accept(".", "?.") || e.accept("::", "->")):
			v = e.member(v, e.take().text)
		case e.accept("["), e.Language == Perl && v.name == "$ENV" && e.accept("{"):
			v = e.indexed(v)
		default:
			return v
		}
	}
}

func (e *evaluator) primary() value {
	e.accept("await", "new", "my")
	if e.arrowAhead() {
		e.parameters("")
		return value{}
	}
	switch t := e.peek(); {
	case t.kind == end, t.kind == mark && !t.isMark("([{"):
		return value{}
	case e.accept("("):
		items := e.group()
		if len(items) == 1 {
			return items[0]
		}
		return value{items: items}
	case e.accept("[", "{"):
		return value{items: e.group()}
	}
	switch t := e.take(); t.kind {
	case name:
		return e.member(value{}, t.text)
	case text:
		return textOf(t.text)
	case template:
		return e.interpolated(t.text)
	case command:
		e.shell(e.interpolated(t.text))
	default:
	}
	return value{}
}

// group reads up to a closing bracket, and returns the value of each comma-separated item.
func (e *evaluator) group() []value {
	start := len(e.stack)
	for {
		for e.accept(",", "\n") {
			continue
		}
		if e.peek().kind == end || e.accept(")", "]", "}") {
			items := append([]value{}, e.stack[start:]...)
			e.stack = e.stack[:start]
			return items
		}
		item := e.item()
		e.stack = append(e.stack, item)
	}
}

// item reads one element, argument or member. Of anything longer than an expression, such as a
// block of code, it keeps the effects and no value.
func (e *evaluator) item() value {
	var v value
	start := e.at
	switch first := e.peek(); {
	case first.kind == name && (e.ahead(1).is("=") && e.Language == Python || e.ahead(1).is(":")):
		e.at += 2
		v = e.expression()
		v.key = first.text
	default:
		if v = e.statement(); e.accept(":", "=>") {
			v.items = []value{v, e.expression()}
		}
	}
	for e.peek().is("\n") {
		e.take()
	}
	if e.Language == Python && e.peek().is("for") && !e.rereading {
		return e.comprehension(start)
	}
	if e.restOfItem() {
		return value{}
	}
	return v
}

// comprehension reads "for f in files" and then the expression before it again, now that f is known.
func (e *evaluator) comprehension(start int) value {
	e.restOfItem()
	after := e.at
	e.at, e.rereading = start, true
	v := e.expression()
	e.at, e.rereading = after, false
	return v
}

// restOfItem reads on to the end of an item, and reports whether there was anything.
func (e *evaluator) restOfItem() (more bool) {
	for t := e.peek(); t.kind != end && !t.isMark(",)]}"); t = e.peek() {
		more = more || !t.is("\n")
		e.statement()
	}
	return more
}

func (e *evaluator) indexed(v value) value {
	open := e.at
	index := nth(e.group(), 0)
	if oneOf(v.name, "environ", "env", "ENV", "$ENV") {
		return union(index, textOf(index.name)).mapped(e.Getenv)
	}
	if v.name == "Dir" {
		return globs(index)
	}
	if v.name == "$ARGV" {
		v = e.argv(0)
	}
	n, err := strconv.Atoi(e.ahead(open - e.at).text)
	switch {
	case err != nil || v.items == nil:
		return value{}
	case e.ahead(open + 1 - e.at).is(":"):
		return value{items: v.items[min(n, len(v.items)):]}
	}
	return v.item(n)
}

// member reads a name, on its own or after a dot, and the call that may follow it.
func (e *evaluator) member(receiver value, word string) value {
	bare := !e.ahead(-2).is(".") && !e.ahead(-2).is("->") && !e.ahead(-2).is("::") || e.Language >= Perl && e.ahead(-2).is(".")
	if v, ok := e.variables[word]; ok && bare && !e.peek().is("(") {
		v.name, v.key = word, ""
		return v
	}
	if bare {
		word = cmp.Or(e.aliases[word], word)
	}
	outer := e.subject
	e.subject = receiver
	args, called := e.callArguments(word)
	e.subject = outer
	c := call{receiver: receiver, name: word, args: args, bare: bare}
	v := e.path(c)
	_, own := e.arguments[word]
	if own && called {
		e.called(word, args)
	}
	if act := action(word); act != nil && (called || e.Language >= Ruby) && (!bare || !own && !e.foreign[word]) {
		act(e, c)
	}
	if e.Language == Ruby && e.ahead(1).is("|") && (e.peek().is("do") || e.peek().is("{")) {
		e.block(v)
	}
	if !called {
		v.name, v.module = word, isModule(word)
	}
	return v
}

func (e *evaluator) callArguments(word string) (args []value, called bool) {
	if e.accept("(") {
		return e.group(), true
	}
	// Ruby and Perl need no brackets.
	t := e.peek()
	if e.Language != Ruby && e.Language != Perl || !callsBare(word) || t.kind == mark || t.kind == end || oneOf(t.text, "do", "if", "unless", "or", "and", "end") {
		return nil, false
	}
	for more := true; more; more = e.accept(",") {
		args = append(args, e.expression())
	}
	return args, true
}

// block reads the start of Ruby's "do |file|" or the whole of "{ |file| ... }".
func (e *evaluator) block(over value) {
	braces := e.take().is("{")
	e.take()
	e.bind(e.names(), over)
	if e.accept("|"); braces {
		e.group()
	}
}

// interpolated fills in the variables of a string.
func (e *evaluator) interpolated(body string) value {
	if len(body) > maxLength {
		return value{}
	}
	opener := [...]string{Python: "{", JavaScript: "${", Ruby: "#{", Perl: "$", PHP: "$"}[e.Language]
	v := textOf("")
	for {
		plain, rest, found := strings.Cut(body, opener)
		if v = concatenated(v, textOf(plain)); !found {
			return v
		}
		var inner string
		if opener == "$" && !strings.HasPrefix(rest, "{") {
			n := wordLength(rest)
			inner, body = rest[:n], rest[n:]
		} else {
			inner, body, _ = strings.Cut(strings.TrimPrefix(rest, "{"), "}")
		}
		if opener == "$" {
			inner = "$" + inner
		}
		nested := *e
		nested.tokens, nested.at, nested.effects = lex(e.Language, inner), 0, nil
		v = concatenated(v, nested.expression())
		if e.work = nested.work; e.spend(v).texts == nil || e.err != nil {
			return value{}
		}
	}
}
