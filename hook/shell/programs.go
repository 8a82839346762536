package shell

import "strings"

// program says what one program writes. Lists of options are space-separated, without dashes.
type program struct {
	values   string // options that take a value
	attached string // options that take only a value written on to them, as in -i.bak
	ordered  bool   // options end at the first operand

	writes bool   // it writes its operands
	op     Op     // how
	skip   int    // leading operands that are not files
	output string // options whose value is a file that it writes
	when   string // it writes only with one of these options
	unless string // it writes nothing with one of these

	wraps     bool   // its operands, after skip, are another command
	verbs     string // the subcommands with which it runs another command
	passes    bool   // it prints lines of its input
	generates bool   // what it prints is not the agent's own writing

	run func(*machine, *command) string // whatever the fields cannot say; returns what is printed
}

// lookup is the table of programs. To teach the gate a program, add a row to one of its parts.
// They are switches because a map would be built at the start of every hook call.
func lookup(name string) (program, bool) {
	for _, part := range [...]func(string) (program, bool){builtins, filePrograms, editors, interpreters, wrappers, listers, generators} {
		if p, ok := part(name); ok {
			return p, true
		}
	}
	return program{}, false
}

func builtins(name string) (p program, ok bool) {
	switch name {
	case "cd", "pushd":
		p.run = changeDir
	case "popd":
		p.run = popDir
	case "pwd":
		p.run = func(m *machine, _ *command) string { return m.dir + "\n" }
	case "echo":
		p.run = echo
	case "printf":
		p.run = printf
	case "read":
		p = program{values: "a d n N p t u", run: readLine}
	case "mapfile", "readarray":
		p = program{values: "d n O s u C c", run: readLines}
	case "shift":
		p.run = shift
	case "set":
		p.run = setParams
	case "unset":
		p.run = unset
	case "eval":
		p.run = evaluate
	case "trap":
		p.run = trap
	case "source", ".":
		p = program{ordered: true, run: sourceFile}
	case ":", "true", "false", "test", "[", "sleep":
		p.run = func(*machine, *command) string { return "" }
	default:
		return p, false
	}
	return p, true
}

func filePrograms(name string) (p program, ok bool) {
	switch name {
	case "rm", "grm", "unlink", "trash", "trash-put", "rimraf", "del-cli":
		p = program{writes: true, op: Remove, unless: "help dry-run"}
	case "mkdir":
		p = program{values: "m", run: mkdir}
	case "shred":
		p = program{values: "n s", writes: true}
	case "touch":
		p = program{values: "d r t date reference", writes: true, op: Touch, unless: "c no-create"}
	case "truncate":
		p = program{values: "s r size reference", writes: true, op: Replace}
	case "chmod", "chown", "chattr":
		p = program{writes: true, op: Chmod}
	case "cp", "gcp", "mv", "gmv", "ln", "ditto":
		p = program{values: "t S target-directory suffix", run: transfer}
	case "install", "ginstall":
		p = program{values: "t S m o g target-directory suffix mode owner group", unless: "d directory", run: transfer}
	case "rsync":
		p = program{values: "e f rsh filter exclude include exclude-from include-from files-from chmod", unless: "n dry-run list-only include include-from files-from", run: transfer}
	case "scp":
		p = program{values: "i o P F J", run: transfer}
	case "rename", "prename":
		p = program{values: "e E", unless: "n nono no-act dry-run", run: rename}
	case "tee", "gtee", "sponge":
		p.run = tee
	case "dd":
		p.run = dd
	case "sort", "shuf":
		p = program{values: "o k t S T output key", output: "o output", passes: true}
	case "uniq":
		p = program{values: "f s w skip-fields skip-chars check-chars", writes: true, skip: 1, passes: true}
	case "xxd":
		p = program{values: "c g l s o n R cols groupsize len seek name", writes: true, skip: 1}
	case "iconv", "base64", "uudecode":
		p = program{values: "o f t output", output: "o output"}
	case "openssl":
		p = program{values: "in out", output: "out"}
	case "gzip", "bzip2", "xz", "gunzip", "bunzip2", "unxz":
		p = program{unless: "c l t stdout list test", run: compress}
	case "tar", "gtar", "bsdtar":
		p = program{values: "f C T X file directory exclude strip-components", unless: "O to-stdout to-command", run: untar}
	case "unzip":
		p = program{values: "d P", unless: "l p t v c Z", run: unzip}
	case "curl":
		p = program{values: "o H d X u A e F T w m b c x output output-dir header data request referer proxy", run: curl}
	case "wget":
		p = program{values: "O P o T t U output-document directory-prefix header", unless: "spider", run: wget}
	default:
		return p, false
	}
	return p, true
}

func editors(name string) (p program, ok bool) {
	switch name {
	case "sed", "gsed":
		p = program{values: "e f l expression file", attached: "i I", run: sed}
	case "awk", "gawk", "mawk", "nawk":
		p = program{values: "f v F i e file include source assign", run: awk}
	case "ed", "red", "ex", "vi", "vim", "nvim":
		p = program{values: "c p u S i cmd", run: lineEditor}
	case "patch", "gpatch":
		p = program{values: "p i o d r F B z D V strip input output directory reject-file", unless: "dry-run C check", run: patchFiles}
	case "apply_patch", "applypatch":
		p.run = applyPatch
	case "git":
		p = program{values: "C c git-dir work-tree", ordered: true, run: git}
	case "yq", "tomlq", "xq", "jaq":
		p = program{values: "o p I", when: "i inplace in-place", run: yq}
	case "json":
		p = program{values: "f e c o", output: "f", when: "I in-place"}
	case "dasel":
		p = program{values: "f t v r w s o file", run: dasel}
	case "sd":
		p = program{values: "f n flags", writes: true, skip: 2, unless: "p preview"}
	case "rpl", "replace-in-file", "fastmod":
		p = program{writes: true, skip: 2, unless: "s dry-run dry"}
	case "comby":
		p = program{when: "i in-place", run: rewriteTree}
	case "ast-grep", "sg":
		p = program{values: "p r l c pattern rewrite lang config", when: "U update-all", run: rewriteTree}
	default:
		return p, false
	}
	return p, true
}

func interpreters(name string) (p program, ok bool) {
	switch strings.TrimRight(name, "0123456789.") {
	case "sh", "bash", "zsh", "dash", "ksh", "ash":
		p = program{values: "o O rcfile", ordered: true, unless: "n", run: subShell}
	case "python", "pypy", "py", "ipython":
		p = program{values: "c m W X", ordered: true, run: python}
	case "node", "nodejs", "tsx", "ts-node", "bun", "deno", "zx":
		p = program{values: "e pe r eval require import loader input-type", ordered: true, unless: "c check", run: node}
	case "ruby":
		p = program{values: "e r I C E", attached: "i F x W", ordered: true, unless: "c", run: ruby}
	case "perl":
		p = program{values: "e E I", attached: "i M m F x C", ordered: true, unless: "c", run: perl}
	case "php":
		p = program{values: "r d c", ordered: true, unless: "l", run: php}
	default:
		return p, false
	}
	return p, true
}

func wrappers(name string) (p program, ok bool) {
	switch name {
	case "sudo", "doas":
		p = program{values: "u g h p C user group", wraps: true}
	case "env", "cross-env":
		p = program{values: "u C S unset chdir split-string", run: withEnv}
	case "command":
		p = program{wraps: true, unless: "v V"}
	case "builtin", "exec", "nohup", "setsid", "busybox", "chronic", "unbuffer", "noglob", "shx":
		p = program{wraps: true}
	case "time", "nice", "ionice", "stdbuf", "caffeinate":
		p = program{values: "n c f o e t w", wraps: true}
	case "timeout", "gtimeout", "taskset":
		p = program{values: "s k signal kill-after", wraps: true, skip: 1}
	case "flock":
		p = program{values: "w E timeout", run: flock}
	case "watch":
		p = program{values: "n interval", run: watch}
	case "npx", "bunx", "pnpx", "uvx":
		p = program{values: "p package from with python", wraps: true}
	case "uv", "poetry", "pipenv", "pdm", "hatch", "rye", "pipx", "conda", "mamba", "pixi":
		p = program{values: "n p with python project group extra name", verbs: "run", generates: true}
	case "npm", "pnpm", "yarn", "bundle":
		p = program{values: "p package", verbs: "exec dlx x node tsx ts-node", generates: true}
	case "xargs", "gxargs":
		p = program{values: "I J n P L d s E a max-args max-procs delimiter arg-file", attached: "i", run: xargs}
	case "parallel":
		p = program{values: "j n I jobs", run: parallel}
	default:
		return p, false
	}
	p.ordered = true
	return p, true
}

func listers(name string) (p program, ok bool) {
	switch name {
	case "cat":
		p.run = cat
	case "head", "tail", "tac", "tr":
		p.passes = true
	case "basename", "dirname", "realpath", "readlink":
		p.run = pathPart
	case "cut":
		p = program{values: "d f c b", run: cut}
	case "which":
		p.run = which
	case "mktemp":
		p = program{values: "p suffix", run: mktemp}
	case "ls":
		p.run = list
	case "find", "gfind":
		p.run = find
	case "fd", "fdfind":
		p.run = fd
	case "grep", "egrep", "ggrep":
		p = program{values: "e f m A B C regexp include exclude exclude-dir", run: grep}
	case "rg", "ag":
		p = program{values: "e f m A B C g t T r regexp glob type type-not", run: grep}
	default:
		return p, false
	}
	return p, true
}
