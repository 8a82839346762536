package policy

import (
	"errors"
	"os"
	"path/filepath"

	"deputy/hook/table"
	"deputy/sources/textfile"
)

// Options says which files make up a policy. Folders are absolute.
type Options struct {
	ConfigDir string
	Root      string   // the project's root; "" for none
	Catalogs  []string // if any: read only the file of each folder, and trust it
	Public    bool     // leave out the examples learned from history

	// Spell gives the compiled form of an absolute path. Without it, paths stay absolute.
	Spell func(abs string) table.Path
}

// Load reads and merges the files that exist. The error joins a diag.Problem for every fault.
func Load(options Options) (*Policy, error) {
	policy := &Policy{}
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
		failures = append(failures, policy.addUser(options), policy.addProject(options), policy.addLearned(options))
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
	if err == nil {
		(&layer{Policy: p, Options: options}).apply(file)
	}
	return err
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

func (p *Policy) addProject(options Options) error {
	if options.Root == "" || filepath.Dir(ProjectFile(options.Root)) == options.ConfigDir {
		return nil
	}
	request, err := p.request(options.Root)
	if err != nil || request.text == "" {
		return err
	}
	p.Trusted = request.Trusted
	return p.grant(request, options, request.Trusted)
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
