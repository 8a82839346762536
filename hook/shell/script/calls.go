package script

import (
	"slices"
	"strings"
)

// call is a function or method with its arguments, or a plain member.
type call struct {
	receiver value
	name     string
	args     []value
	bare     bool // nothing stands before the name
}

func (c call) arg(i int) value { return argument(c.args, i) }

// onPath reports whether the receiver is a path, as in Path("a").unlink().
func (c call) onPath() bool { return len(c.receiver.texts) > 0 }

// library reports whether the call goes to a module for files or processes, or to a function
// imported from one, so that os.remove is told from list.remove.
func (c call) library() bool { return c.bare || c.receiver.module }

func isModule(word string) bool {
	return oneOf(word, "os", "io", "codecs", "shutil", "subprocess", "fs", "fsp", "fse", "fs-extra", "promises", "child_process", "process",
		"Deno", "Bun", "File", "FileUtils", "IO", "Copy", "Dir", "urllib", "fileinput")
}

func callsBare(word string) bool {
	return oneOf(word, "open", "write", "unlink", "delete", "rename", "rm", "rm_f", "rm_r", "rm_rf", "mv", "cp", "cp_r", "copy", "move", "touch", "system", "chdir", "glob")
}

// action is the table of the calls that change files. It returns nil for any other name.
func action(name string) func(*evaluator, call) {
	switch strings.TrimSuffix(name, "Sync") {
	case "open", "fopen", "new":
		return (*evaluator).open
	case "write_text", "write_bytes", "spew", "spew_utf8":
		return func(e *evaluator, c call) { e.write(c.receiver) }
	case "writeFile", "appendFile", "createWriteStream", "outputFile", "writeJson", "writeJSON", "outputJson", "writeTextFile",
		"file_put_contents", "write_file", "append_file", "binwrite":
		return func(e *evaluator, c call) { e.write(c.arg(0)) }
	case "write", "truncate":
		return (*evaluator).writeMethod
	case "urlretrieve":
		return func(e *evaluator, c call) { e.write(argument(c.args, 1, "filename")) }
	case "input", "FileInput":
		return (*evaluator).fileInput
	case "touch":
		return func(e *evaluator, c call) { e.runOn(c, "touch", 1) }
	case "unlink", "remove", "rm", "rmdir", "rmtree", "remove_tree", "rm_f", "rm_r", "rm_rf", "delete":
		return (*evaluator).remove
	case "rename", "move", "mv":
		return func(e *evaluator, c call) { e.runOn(c, "mv", 2) }
	case "replace":
		return (*evaluator).replace
	case "copy", "copy2", "copyfile", "copyFile", "copytree", "cp", "cp_r":
		return func(e *evaluator, c call) { e.runOn(c, "cp", 2) }
	case "symlink", "ln_s":
		return func(e *evaluator, c call) { e.runOn(c, "ln", 2) }
	case "chdir":
		return func(e *evaluator, c call) { e.runOn(c, "cd", 1) }
	case "system", "popen", "Popen", "run", "call", "check_call", "check_output", "exec", "execFile", "spawn", "shell_exec":
		return (*evaluator).spawn
	}
	return nil
}

// mayAct spares a program that has no word from the table the reading.
func mayAct(language Language, source string) bool {
	if language > JavaScript && (strings.Contains(source, "`") || strings.Contains(source, "$^I")) {
		return true
	}
	for at := 0; at < len(source); at++ {
		n := wordLength(source[at:])
		if n > 1 && action(source[at:at+n]) != nil {
			return true
		}
		at += n
	}
	return false
}

func (e *evaluator) writeMethod(c call) {
	switch {
	case oneOf(c.receiver.name, "nbformat", "nbf", "jupytext"):
		e.write(c.arg(1))
	case c.onPath():
		e.write(c.receiver)
	case oneOf(c.receiver.name, "File", "IO", "Bun") || strings.HasPrefix(c.name, "truncate") && c.library():
		e.write(c.arg(0))
	}
}

func (e *evaluator) fileInput(c call) {
	if oneOf(argument(c.args, 1, "inplace").name, "True", "1") {
		e.write(union(argument(c.args, 0, "files").elements()...))
	}
}

// remove leaves aside a list's method, which is given the name.
func (e *evaluator) remove(c call) {
	if !c.onPath() || len(c.arg(0).texts) == 0 {
		e.runOn(c, "rm", 1)
	}
}

// replace leaves aside a string's method, which takes two arguments.
func (e *evaluator) replace(c call) {
	if c.receiver.name == "os" || c.onPath() && len(c.args) == 1 && e.Language == Python {
		e.runOn(c, "mv", 2)
	}
}

func (e *evaluator) write(file value) {
	if len(file.texts) > 0 {
		e.effects = append(e.effects, Effect{Write, file.texts})
	}
}

func (e *evaluator) open(c call) {
	file, mode := argument(c.args, 0, "file"), argument(c.args, 1, "mode")
	switch {
	case e.Language == Perl:
		e.perlOpen(c)
		return
	case c.onPath():
		file, mode = c.receiver, argument(c.args, 0, "mode")
	case !c.library():
		return
	}
	for _, letters := range mode.texts {
		if letters, _, _ = strings.Cut(letters, ":"); strings.ContainsAny(letters, "wax+") {
			e.write(file)
			return
		}
	}
	if oneOf(mode.name, "O_WRONLY", "O_RDWR", "O_CREAT") {
		e.write(file)
	}
}

// perlOpen reads open(F, ">", $file) and open(F, ">$file").
func (e *evaluator) perlOpen(c call) {
	for _, mode := range c.arg(1).texts {
		if !strings.HasPrefix(mode, ">") && !strings.HasPrefix(mode, "+") {
			continue
		}
		if len(c.args) > 2 {
			e.write(c.arg(2))
			return
		}
		e.write(textOf(strings.TrimLeft(mode, "+<> ")))
	}
}

// runOn records a library call, or a path's method, as the program that does the same to its
// first operands.
func (e *evaluator) runOn(c call, program string, operands int) {
	args := c.args
	if c.onPath() {
		args = append([]value{c.receiver}, args...)
	} else if !c.library() || len(args) == 0 {
		return
	}
	for _, first := range union(args[0].elements()...).choices() {
		run := []string{program, "--", first}
		if operands == 2 {
			run = append(run, nth(args, 1).choices()[0])
		}
		e.effects = append(e.effects, Effect{Run, run})
	}
}

func (e *evaluator) spawn(c call) {
	if !c.library() {
		return
	}
	words := c.arg(0).items
	switch {
	case words != nil:
	case c.arg(1).items != nil && e.Language == JavaScript && !strings.HasPrefix(c.name, "exec") || strings.HasPrefix(c.name, "execFile"):
		words = append([]value{c.arg(0)}, c.arg(1).items...)
	case len(c.arg(1).texts) > 0:
		words = c.args
	}
	// A command that runs in another folder is followed by a way back.
	if dir := union(argument(c.args, -1, "cwd"), argument(c.arg(len(c.args)-1).items, -1, "cwd")); dir.texts != nil || slices.ContainsFunc(c.args, func(arg value) bool { return arg.key == "cwd" }) {
		e.effects = append(e.effects, Effect{Run, []string{"pushd", dir.choices()[0]}})
		defer func() { e.effects = append(e.effects, Effect{Run, []string{"popd"}}) }()
	}
	if words == nil {
		e.shell(c.arg(0))
		return
	}
	var run []string
	for _, word := range words {
		run = append(run, word.choices()[0])
	}
	e.effects = append(e.effects, Effect{Run, run})
}

func (e *evaluator) shell(command value) {
	for _, text := range command.texts {
		e.effects = append(e.effects, Effect{Shell, []string{text}})
	}
}
