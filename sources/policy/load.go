package policy

import (
	"errors"
	"os"
	"path/filepath"

	"deputy/hook/table"
	"deputy/sources/diag"
	"deputy/sources/textfile"
)

// Options says which files make up a policy. Folders are absolute.
type Options struct {
	ConfigDir string
	Root      string   // the project's root; "" for none
	Catalogs  []string // if any: read only the file of each folder, and trust it
	Public    bool     // leave out the examples learned from history
	// Personal reports whether a file's prose is to be left out. It may be nil.
	Personal func(path string) bool
	// Lenient makes a fault in the project's file, or in the length of house rules, cost only that
	// part. It is then among the policy's Faults.
	Lenient  bool
	LastGood string // the text that stands in for a project's file with a fault

	// Spell gives the compiled form of an absolute path. Without it, paths stay absolute.
	Spell func(abs string) table.Path
}

// Load reads and merges the files that exist. The error joins a diag.Problem for every fault.
func Load(options Options) (*Policy, error) {
	policy := &Policy{Digests: map[string]string{}}
	var failures []error
	for _, dir := range options.Catalogs {
		path := filepath.Join(dir, FileName)
		if _, err := os.Lstat(path); err != nil {
			policy.Consulted = append(policy.Consulted, path)
			path = ProjectFile(dir)
		}
		failures = append(failures, policy.addFile(path, options))
	}
	if len(options.Catalogs) > 0 {
		policy.Trusted = true
	} else {
		failures = append(failures, policy.addUser(options))
		policy.addProject(options)
		failures = append(failures, policy.addLearned(options))
	}
	if !options.Lenient {
		failures = append(failures, policy.Faults...)
	}
	if err := errors.Join(failures...); err != nil {
		return nil, err
	}
	return policy, nil
}

// ProjectFile returns where the policy of the project at root stands.
func ProjectFile(root string) string { return filepath.Join(root, ".claude", FileName) }

// read returns the text of a file, which is empty if there is none.
func (p *Policy) read(path string) (string, error) {
	p.Consulted = append(p.Consulted, path)
	text, err := textfile.Read(path)
	if err != nil && !textfile.Missing(err) {
		return "", textfile.Problem(path, err)
	}
	if text != "" && filepath.Base(path) == FileName {
		p.Digests[path] = digest(text)
	}
	return text, nil
}

func (p *Policy) parse(path string) (*File, error) {
	text, err := p.read(path)
	if err != nil {
		return nil, err
	}
	return Parse(path, text)
}

// addFile merges a file that the user wrote or named.
func (p *Policy) addFile(path string, options Options) error {
	file, err := p.parse(path)
	if err != nil {
		return err
	}
	if options.Personal != nil && options.Personal(path) && file.dropProse() {
		p.Notices = append(p.Notices, diag.Problem{Path: path, Cause: "its house rules, examples, phrases and reasons are left out: they are private", Fix: PrivateFix})
	}
	(&layer{Policy: p, Options: options}).apply(file)
	return nil
}

// PrivateFix is the advice that goes with whatever is kept out of source that gets committed.
const PrivateFix = "--private (or DEPUTY_PRIVATE=1) takes them in"

// dropProse keeps only settings and names, and reports whether there was more.
func (f *File) dropProse() bool {
	had := f.HouseRules != "" || len(f.Examples)+len(f.Shapes) > 0
	f.HouseRules, f.Examples = "", nil
	for i := range f.Shapes {
		f.Shapes[i].Says, f.Shapes[i].About = nil, ""
	}
	for i := range f.Rows {
		had, f.Rows[i].Reason = had || f.Rows[i].Reason != "", ""
	}
	return had
}

func (p *Policy) addUser(options Options) error {
	if options.ConfigDir == "" {
		return nil
	}
	return p.addFile(filepath.Join(options.ConfigDir, FileName), options)
}

func (p *Policy) addLearned(options Options) error {
	if options.ConfigDir == "" || options.Public {
		return nil
	}
	file, err := p.parse(filepath.Join(options.ConfigDir, ExamplesName))
	if err != nil {
		return err
	}
	for _, example := range file.Examples {
		example.Private = true
		p.Examples = append(p.Examples, example)
	}
	return nil
}

// addProject leaves the user's own policy whole if the project's file has a fault. The text that
// stands in for it is not trusted, since any edit withdraws that, and has no say on the gate or on
// workers, since it may have loosened those.
func (p *Policy) addProject(options Options) {
	if options.Root == "" || filepath.Dir(ProjectFile(options.Root)) == options.ConfigDir {
		p.MayRun = true
		return
	}
	request, err := p.request(options.Root)
	if p.MayRun = request.MayRun; err == nil && request.text != "" {
		err = p.grant(request, options, request.Trusted)
	}
	if err == nil {
		p.Trusted, p.ProjectText = request.Trusted, request.text
		return
	}
	p.Faults, p.ProjectText, request.text = append(p.Faults, err), options.LastGood, options.LastGood
	gate, workers := p.Table.Gate, p.Table.Workers
	_ = p.grant(request, options, false) // it had no fault when it was kept
	p.Table.Gate, p.Table.Workers = gate, workers
}

// grant merges a project's file, and notes in the request what of it needs trust.
func (p *Policy) grant(request *Request, options Options, trusted bool) error {
	l := &layer{Policy: p, Options: options, path: request.Path, line: 1, project: request.root, trusted: trusted}
	if l.escapes(request.Path) && !l.permits("read its policy from "+textfile.Real(request.Path)+", outside the project") {
		return nil
	}
	file, err := Parse(request.Path, request.text)
	if err == nil {
		l.apply(file)
		request.Wants = append(request.Wants, l.wants...)
	}
	return err
}
