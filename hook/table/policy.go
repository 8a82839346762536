package table

// Policy is the compiled form of deputy.md. Its zero value is the default policy.
type Policy struct {
	Talk        Talk
	Gate        Gate
	Workers     Workers
	Tiers       []Tier
	Conventions []Convention
	Approval    Approval
	HouseRules  string
}

// HouseRulesLead introduces the house rules to the model.
const HouseRulesLead = "deputy: the house rules in deputy.md are:\n"

// Talk is how readily the router hints.
type Talk uint8

// The levels of Talk.
const (
	TalkNormal Talk = iota
	TalkQuiet
	TalkEager
	TalkOff
)

// GateMode is what the gate answers when the main agent writes application source.
type GateMode uint8

// The modes of the gate.
const (
	GateDeny GateMode = iota
	GateAsk
	GateWarn
	GateOff
)

// Stops reports whether the mode keeps an edit from going ahead by itself.
func (m GateMode) Stops() bool { return m == GateDeny || m == GateAsk }

// Gate holds the settings of the gate.
type Gate struct {
	Mode       GateMode
	Fallback   bool     // the commonest kinds of file are gated even where only a generalist could take them
	Gated      []string // further gated globs, relative to a root
	Pass       []string // globs that always pass; they win over Gated
	Roots      []Path   // further folders that count as the project
	SmallEdits int      // small edits that the main agent may make in a turn
}

// Cap bounds a worker. A zero field is unset.
type Cap struct {
	Calls   int
	Minutes int
}

// Workers holds the rules for every delegation.
type Workers struct {
	Cap           Cap  // the cap that the user set for briefs without one
	WarnOnly      bool // warn about a brief, and never change it
	NoHardStop    bool // never refuse a worker's calls
	SilentMinutes int  // silence after which the watchdog wakes the parent; 0 for the default
}

// Tier maps "fast", "default" or "powerful" to a model and a cap.
type Tier struct {
	Name   string
	Model  string
	Cap    Cap
	Agents []string // globs of the agent names that run on this tier
}

// Convention ties a file that workers should read to paths or task shapes.
type Convention struct {
	File   Path
	Paths  []string // globs, relative to the project root
	Shapes []string
}

// Approval says which delegations need the person's yes.
type Approval struct {
	Preapproved      []string // outward actions that need no yes: publish, send, charge, deploy
	Always           []string // outward actions asked about in every mode, headless included
	Budget           Cap      // the most that one task may be given
	LimitConnections bool     // policy has a list of connections, even an empty one
	Connections      []string // globs of the authorised MCP servers
}
