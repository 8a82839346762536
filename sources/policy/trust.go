package policy

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/natefinch/atomic"

	"deputy/hook/host"
	"deputy/sources/internal/checkout"
	"deputy/sources/textfile"
)

// TrustFix is the advice that goes with whatever is withheld from a project.
const TrustFix = `run "deputy trust" in the project to allow it`

// Request is a project's file as it stands, and what it needs trust for.
type Request struct {
	Path    string `json:"path"`
	Hash    string `json:"hash"` // SHA-256 of the text; "" if there is none
	Trusted bool   `json:"trusted"`
	Wants   []Want `json:"wants"`
	root    string // the checkout that holds the file
	text    string
}

// Want is one thing that a project's file may do only once it is trusted.
type Want struct {
	Line   int    `json:"line"`
	Action string `json:"action"`
}

// Inspect returns what the file of the project at options.Root wants, given the user's own policy.
func Inspect(options Options) (*Request, error) {
	policy := &Policy{}
	if err := policy.addUser(options); err != nil {
		return nil, err
	}
	request, err := policy.request(options.Root)
	if err != nil {
		return nil, err
	}
	return request, policy.grant(request, options, true)
}

// request reads a project's file once, so that what is hashed is what is parsed. A worktree without
// one has its main checkout's, and what is approved there is approved in the worktree.
func (p *Policy) request(root string) (*Request, error) {
	main := checkout.Confirmed(root)
	if _, err := os.Lstat(ProjectFile(root)); textfile.Missing(err) && main != root {
		p.Consulted, root = append(p.Consulted, ProjectFile(root)), main
	}
	request := &Request{Path: ProjectFile(root), Wants: []Want{}, root: root}
	var err error
	if request.text, err = p.read(request.Path); err != nil || request.text == "" {
		return request, err
	}
	request.Hash = digest(request.text)
	request.Trusted = p.approved(request.Hash, root) || p.approved(request.Hash, main)
	return request, nil
}

func (p *Policy) approved(hash, root string) bool {
	path := recordPath(root)
	if path == "" {
		return false
	}
	text, _ := p.read(path) // a record that cannot be read approves nothing
	return text == record(hash, root)
}

// Approve trusts the content that was inspected, in that project alone.
func (r *Request) Approve() error {
	path := recordPath(r.root)
	if path == "" {
		return errors.New("nowhere to record trust: set HOME or XDG_DATA_HOME")
	}
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		return err
	}
	if err := atomic.WriteFile(path, strings.NewReader(record(r.Hash, r.root))); err != nil {
		return err
	}
	r.Trusted = true
	return nil
}

// Revoke withdraws trust from the project at root and from its main checkout, and reports whether
// there was any.
func Revoke(root string) (revoked bool, err error) {
	for _, root := range []string{root, checkout.Confirmed(root)} {
		if err := os.Remove(recordPath(root)); err == nil {
			revoked = true
		} else if !textfile.Missing(err) {
			return revoked, err
		}
	}
	return revoked, nil
}

func record(hash, root string) string { return fmt.Sprintf("%s %q\n", hash, textfile.Real(root)) }

// recordPath gives each project a file of its own, so that approvals need no lock.
func recordPath(root string) string {
	if host.DataDir() == "" {
		return ""
	}
	return filepath.Join(host.DataDir(), "trust", digest(textfile.Real(root)))
}

func digest(text string) string { return fmt.Sprintf("%x", sha256.Sum256([]byte(text))) }
