package gate

import (
	"cmp"
	"os"
	"slices"

	"deputy/hook/call"
	"deputy/hook/event"
	"deputy/hook/gate/disk"
	"deputy/hook/gate/guard"
	"deputy/hook/shell"
	"deputy/hook/shell/partial"
)

// Writes returns the files inside the project that a tool call would create, change, move or
// delete, as slash-separated paths relative to the root of their checkout. A part of a name that
// is not known is spelled *. Folders of build output are not looked into, and a call past a limit
// has no writes.
func Writes(c *call.Call) []string {
	var names []string
	effects, err := effectsOf(c, false)
	if len(effects.Writes) > 0 {
		p := projectOf(c)
		err = p.search(effects.Writes, func(file string, _ *shell.Write) bool {
			if name, ok := p.locate(file); ok {
				names = append(names, partial.Show(name))
			}
			return true
		})
	}
	if err != nil {
		event.Complain(err.Error())
		return nil
	}
	slices.Sort(names)
	return slices.Compact(names)
}

// effectsOf reads a tool call. With onlyGuard, a command that cannot concern the gate itself is
// left unread.
func effectsOf(c *call.Call, onlyGuard bool) (effects shell.Effects, err error) {
	dir := disk.Slashed(cmp.Or(c.Cwd, c.StartDir(), partial.Unknown), c.Cwd)
	switch c.Tool {
	case "Write", "Edit", "MultiEdit":
		effects.Writes = fileWrite(dir, c.Input.Text("file_path"))
	case "NotebookEdit":
		effects.Writes = fileWrite(dir, c.Input.Text("notebook_path"))
	case "Bash", "Monitor":
		if onlyGuard && !guard.Concerns(string(c.Input)) && !guard.Inside(c.Cwd) {
			return effects, nil
		}
		root := func() string { return disk.Slashed(checkout(c), c.Cwd) }
		effects, err = shell.Analyze(c.Input.Text("command"), shell.Env{Dir: dir, Lookup: os.LookupEnv, Root: root})
	}
	for i, w := range effects.Writes {
		effects.Writes[i].Path, effects.Writes[i].From = disk.Slashed(w.Path, dir), disk.Slashed(w.From, dir)
	}
	return effects, err
}

func fileWrite(dir, name string) []shell.Write {
	if name == "" {
		return nil
	}
	return []shell.Write{{Path: partial.Join(dir, name)}}
}
