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
// for each, as [table.Kind.Key] spells it.
const AbsentFile = "absent"

// Lacks reports whether an entry was found not to be installed when the session started.
func (c *Call) Lacks(kind table.Kind, name string) bool {
	if c.absent == nil && c.Set.Manifest != "" {
		text, _ := disk.Read(ledger.Open(c.SessionID).Path(AbsentFile))
		c.absent = strings.Split(text, "\n")
	}
	return len(c.absent) > 0 && slices.Contains(c.absent, kind.Key(name))
}

// RunsAs reports whether the session was started as an agent, which may be named without its plugin.
func (c *Call) RunsAs(agent string) bool {
	return c.AgentType != "" && (agent == c.AgentType || strings.HasSuffix(agent, ":"+c.AgentType))
}

// launchRules are the client's tool rules that bear on what the main agent may launch.
type launchRules struct {
	refused []string   // none of these may cover an agent
	limits  [][]string // one of each list must
}

// CanLaunch reports whether the main agent has the Agent tool, and may launch this agent with it.
func (c *Call) CanLaunch(agent string) bool {
	if c.rules == nil {
		c.rules = c.readRules()
	}
	covered := func(rules []string) bool {
		return slices.ContainsFunc(rules, func(rule string) bool { return table.Covers(rule, agent) })
	}
	return !c.Lacks(table.Agent, agent) && !covered(c.rules.refused) &&
		!slices.ContainsFunc(c.rules.limits, func(limit []string) bool { return !covered(limit) })
}

func (c *Call) readRules() *launchRules {
	split := func(lists ...string) (rules []string) {
		for _, list := range lists {
			rules = append(rules, table.ToolRules(list)...)
		}
		return rules
	}
	refused, _ := c.flag("--disallowedTools", "--disallowed-tools")
	if settings, _ := c.flag("--settings"); len(settings) > 0 {
		text := settings[0]
		if !strings.HasPrefix(strings.TrimSpace(text), "{") {
			text, _ = disk.Read(partial.Join(c.StartDir(), text))
		}
		for _, rule := range gjson.Get(text, "permissions.deny").Array() {
			refused = append(refused, rule.Str)
		}
	}
	r := &launchRules{refused: slices.Concat(c.Denied, split(refused...))}
	if tools, limited := c.flag("--tools"); limited && !slices.Contains(tools, "default") {
		r.limits = append(r.limits, split(tools...))
	}
	if c.AgentType == "" {
		return r
	}
	defined, _ := c.flag("--agents")
	if own := gjson.Get(append(defined, "")[0], gjson.Escape(c.AgentType)); own.Exists() {
		if tools := own.Get("tools"); tools.Exists() {
			r.limits = append(r.limits, split(tools.Raw))
		}
		r.refused = append(r.refused, split(own.Get("disallowedTools").Raw)...)
		return r
	}
	for i := range c.Catalog.Entries {
		if e := &c.Catalog.Entries[i]; e.Launches != "" && c.RunsAs(e.Name) {
			r.limits = append(r.limits, []string{e.Launches})
		}
	}
	return r
}
