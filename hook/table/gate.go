package table

// Owner says who takes one kind of source file.
type Owner struct {
	Kind      string   // as package source names it
	Experts   []string // the writing agents that are more qualified for it than the main agent, best first
	Able      []string // further writing agents that can take it, best first
	Skills    []string // the skills that are named after it
	Skill     string   // a skill for such files in general, or ""
	TestSkill string   // the same for their tests
}
