package judge

import (
	"path"
	"slices"
	"strings"

	"mvdan.cc/sh/v3/syntax"
)

// script is what a shell command may have done. The gate asks what a command is known to write;
// here the question is the opposite one, what it is known not to, so all that is unknown counts.
type script struct {
	programs    int  // not counting those that only read
	runs        int  // of test runners
	otherStatus bool // a later command decides the exit status
	contrived   bool // the tests ran on code that was set aside for the purpose
	mayTest     bool // it runs something that is not known
	checks      bool // it builds or lints
	acts        bool // it may change something that is not a file
	writes      []string
	mayWrite    bool
	atomic      bool // its last program changes nothing when it fails
}

// maxScript keeps the parser's recursion shallow. A longer command may have done anything.
const maxScript = 64 << 10

func readScript(command string) script {
	anything := script{mayTest: true, mayWrite: true}
	if len(command) > maxScript {
		return anything
	}
	tree, err := syntax.NewParser().Parse(strings.NewReader(command), "")
	if err != nil {
		return anything
	}
	var s script
	for node := range syntax.Preorder(tree) {
		switch node := node.(type) {
		case *syntax.CallExpr:
			words := make([]string, len(node.Args))
			for i, word := range node.Args {
				words[i] = literal(word.Parts)
			}
			s.command(unwrap(words))
		case *syntax.Redirect:
			if target := literal(node.Word.Parts); slices.Contains([]string{">", ">>", ">|", "&>", "&>>"}, node.Op.String()) && !strings.HasPrefix(target, "/dev/") {
				s.write(target)
			}
		}
	}
	return s
}

// literal returns a word's text, with "*" for whatever is expanded.
func literal(parts []syntax.WordPart) string {
	var text strings.Builder
	for _, part := range parts {
		switch part := part.(type) {
		case *syntax.Lit:
			text.WriteString(part.Value)
		case *syntax.SglQuoted:
			text.WriteString(part.Value)
		case *syntax.DblQuoted:
			text.WriteString(literal(part.Parts))
		default:
			text.WriteString("*")
		}
	}
	return text.String()
}

// unwrap returns the command that a line really runs, as text.
func unwrap(words []string) string {
	for i, word := range words {
		words[i] = strings.Join(strings.Fields(word), "_")
	}
	line := strings.Join(words, " ")
	for range 2 { // a wrapper and the program behind it may each be given by path
		program, _, _ := strings.Cut(line, " ")
		line = line[strings.LastIndexByte(program, '/')+1:]
		line = line[len(wrapper().FindString(line)):]
	}
	return line
}

func (s *script) command(line string) {
	s.otherStatus = s.runs > 0
	s.contrived = s.contrived || strings.HasPrefix(line, "git stash")
	s.atomic = false
	fixes := rewrites().MatchString(line)
	switch roleOf(line) {
	case reads:
		s.mayWrite = s.mayWrite || fixes && strings.HasPrefix(line, "find") && !strings.Contains(line, "grep")
		return
	case acts:
		s.acts = true
	case moves:
		s.move(strings.Fields(line))
	case checks:
		s.checks = true
		s.mayWrite = s.mayWrite || fixes
	case tests:
		s.runs, s.otherStatus = s.runs+1, false
		s.mayWrite = s.mayWrite || fixes || relayed().MatchString(line)
	case asks:
		s.acts, s.mayTest = true, true
	case changes:
		s.mayWrite = true
	case unknown:
		s.mayWrite, s.mayTest = true, true
	}
	s.programs++
	s.atomic = atomic().MatchString(line)
}

// move notes the files that a command names. One that ends on no plain file name works on a
// folder, or on what is piped to it.
func (s *script) move(words []string) {
	for _, word := range words[1:] {
		if file().MatchString(strings.ToLower(word)) {
			s.writes = append(s.writes, word)
		}
		s.mayWrite = s.mayWrite || strings.Contains(word, "*.")
	}
	last := words[len(words)-1]
	s.write(last)
	s.mayWrite = s.mayWrite || path.Ext(last) == "" || last == "." || !file().MatchString(base(last)) && words[0] != "tee"
}

func (s *script) write(target string) {
	if strings.ContainsAny(path.Base(target), "*?{") {
		s.mayWrite = true
	} else {
		s.writes = append(s.writes, target)
	}
}
