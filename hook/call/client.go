package call

import (
	"os"
	"slices"
	"strconv"
	"strings"

	"github.com/tidwall/gjson"

	"deputy/hook/gate/disk"
	"deputy/hook/ledger"
	"deputy/hook/shell/partial"
	"deputy/hook/table"
)

// ClientID returns the process id of the client that runs this hook, or 0.
func ClientID() int {
	id, _ := strconv.Atoi(os.Getenv("CLAUDE_PID"))
	return id
}

// flag returns the values that the client's command line gives an option, and whether it has it.
// No event says as much. The line is read when it is first needed.
func (c *Call) flag(names ...string) (values []string, given bool) {
	if id := ClientID(); c.Args == nil && id > 0 {
		c.Args = append([]string{}, commandLine(id)...)
	}
	taking := false
	for _, arg := range c.Args {
		name, value, joined := strings.Cut(arg, "=")
		switch {
		case arg == "--":
			return values, given
		case slices.Contains(names, name):
			if given, taking = true, !joined; joined {
				values = append(values, value)
			}
		case strings.HasPrefix(arg, "-"):
			taking = false
		case taking:
			values = append(values, arg)
		}
	}
	return values, given
}

// Teammate returns the id of a teammate that has a pane, and so a client, of its own, and the
// session that launched it. For any other caller the id is "".
func (c *Call) Teammate() (id, parent string) {
	ids, _ := c.flag("--agent-id")
	parents, _ := c.flag("--parent-session-id")
	return append(ids, "")[0], append(parents, "")[0]
}

// IsWorker reports whether the caller was launched by another agent.
func (c *Call) IsWorker() bool {
	if c.AgentID != "" {
		return true
	}
	id, _ := c.Teammate()
	return id != ""
}

// AbsentFile lists, in a session's ledger, what a prebuilt hook names and the session lacks: a line
// "kind name" for each.
const AbsentFile = "absent"

// Lacks reports whether an entry was found not to be installed when the session started.
func (c *Call) Lacks(kind table.Kind, name string) bool {
	if c.absent == nil && c.Set.Manifest != "" {
		text, _ := disk.Read(ledger.Open(c.SessionID).Path(AbsentFile))
		c.absent = strings.Split(text, "\n")
	}
	return len(c.absent) > 0 && slices.Contains(c.absent, kind.String()+" "+name)
}

// CanLaunch reports whether the main agent has the Agent tool, and may launch this agent with it.
func (c *Call) CanLaunch(agent string) bool {
	covers := func(rule string) bool { return table.Covers(rule, agent) }
	inList := func(list string) bool { return slices.ContainsFunc(table.ToolRules(list), covers) }
	refused, _ := c.flag("--disallowedTools", "--disallowed-tools")
	settings, _ := c.flag("--settings")
	for _, text := range settings[:min(1, len(settings))] {
		if !strings.HasPrefix(strings.TrimSpace(text), "{") {
			text, _ = disk.Read(partial.Join(c.StartDir(), text))
		}
		for _, rule := range gjson.Get(text, "permissions.deny").Array() {
			refused = append(refused, rule.Str)
		}
	}
	tools, limited := c.flag("--tools")
	if limited && !slices.Contains(tools, "default") && !slices.ContainsFunc(tools, inList) {
		return false
	}
	if c.Lacks(table.Agent, agent) || slices.ContainsFunc(c.Denied, covers) || slices.ContainsFunc(refused, inList) {
		return false
	}
	if defined, _ := c.flag("--agents"); c.AgentType != "" && len(defined) > 0 {
		if own := gjson.Get(defined[0], gjson.Escape(c.AgentType)); own.Exists() {
			tools := own.Get("tools")
			return (!tools.Exists() || inList(tools.Raw)) && !inList(own.Get("disallowedTools").Raw)
		}
	}
	return c.AgentType == "" || !slices.ContainsFunc(c.Catalog.Entries, func(e table.Entry) bool {
		return e.Launches != "" && (e.Name == c.AgentType || strings.HasSuffix(e.Name, ":"+c.AgentType)) && !covers(e.Launches)
	})
}
