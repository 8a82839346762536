package script

import "strings"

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
		"Deno", "Bun", "File", "FileUtils", "IO", "Copy", "Dir")
}

func callsBare(word string) bool {
	return oneOf(word, "open", "write", "unlink", "delete", "rename", "rm", "rm_f", "rm_r", "rm_rf", "mv", "cp", "cp_r", "copy", "move", "touch", "system", "chdir", "glob")
}

// act is the table of the calls that change files.
func (e *evaluator) act(c call) {
	switch name := strings.TrimSuffix(c.name, "Sync"); name {
	case "open", "fopen", "new":
		e.open(c)
	case "write_text", "write_bytes", "spew", "spew_utf8":
		e.write(c.receiver)
	case "writeFile", "appendFile", "createWriteStream", "outputFile", "writeJson", "writeJSON", "outputJson", "writeTextFile",
		"file_put_contents", "write_file", "append_file", "binwrite":
		e.write(c.arg(0))
	case "write", "truncate":
		switch {
		case oneOf(c.receiver.name, "nbformat", "nbf", "jupytext"):
			e.write(c.arg(1))
		case c.onPath():
			e.write(c.receiver)
		case oneOf(c.receiver.name, "File", "IO", "Bun") || name == "truncate" && c.library():
			e.write(c.arg(0))
		}
	case "urlretrieve":
		e.write(argument(c.args, 1, "filename"))
	case "input", "FileInput":
		if argument(c.args, 1, "inplace").name == "True" || argument(c.args, 1, "inplace").name == "1" {
			e.write(union(argument(c.args, 0, "files").elements()...))
		}
	case "touch":
		e.runOn(c, "touch", 1)
	case "unlink", "remove", "rm", "rmdir", "rmtree", "remove_tree", "rm_f", "rm_r", "rm_rf", "delete":
		if !c.onPath() || len(c.arg(0).texts) == 0 {
			e.runOn(c, "rm", 1)
		}
	case "rename", "move", "mv":
		e.runOn(c, "mv", 2)
	case "replace": // also a method of strings, which takes two arguments
		if c.receiver.name == "os" || c.onPath() && len(c.args) == 1 && e.Language == Python {
			e.runOn(c, "mv", 2)
		}
	case "copy", "copy2", "copyfile", "copyFile", "copytree", "cp", "cp_r":
		e.runOn(c, "cp", 2)
	case "chdir":
		e.runOn(c, "cd", 1)
	case "system", "popen", "Popen", "run", "call", "check_call", "check_output", "exec", "execFile", "spawn", "shell_exec":
		if c.library() {
			e.spawn(c)
		}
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
	words := c.arg(0).items
	switch {
	case words != nil:
	case c.arg(1).items != nil && e.Language == JavaScript && !strings.HasPrefix(c.name, "exec") || strings.HasPrefix(c.name, "execFile"):
		words = append([]value{c.arg(0)}, c.arg(1).items...)
	case len(c.arg(1).texts) > 0:
		words = c.args
	}
	// A command that runs in another folder is followed by a way back.
	if dir := union(argument(c.args, -1, "cwd"), argument(c.arg(len(c.args)-1).items, -1, "cwd")); dir.texts != nil || hasKey(c.args, "cwd") {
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

func hasKey(args []value, key string) bool {
	for _, arg := range args {
		if arg.key == key {
			return true
		}
	}
	return false
}

func (e *evaluator) shell(command value) {
	for _, text := range command.texts {
		e.effects = append(e.effects, Effect{Shell, []string{text}})
	}
}
