package policy

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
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
	Path    string   `json:"path"`
	Hash    string   `json:"hash"`    // SHA-256 of the text; "" if there is none
	Trusted bool     `json:"trusted"` // this very content is approved
	MayRun  bool     `json:"mayRun"`  // the checkout is approved, which the user's own checks need
	Checks  []string `json:"checks"`  // the commands of those checks
	Fault   error    `json:"-"`       // why the file cannot be approved, if it cannot
	Wants   []Want   `json:"wants"`
	root    string   // the checkout that holds the file
	text    string
}

// Want is one thing that a project's file may do only once it is trusted.
type Want struct {
	Line   int    `json:"line"`
	Action string `json:"action"`
}

// Inspect returns what the file of the project at options.Root wants, given the user's own policy.
func Inspect(options Options) (*Request, error) {
	policy := &Policy{Digests: map[string]string{}}
	if err := policy.addUser(options); err != nil {
		return nil, err
	}
	request, err := policy.request(options.Root)
	for _, check := range policy.Checks {
		request.Checks = append(request.Checks, check.Run)
	}
	if err == nil {
		err = policy.grant(request, options, true)
	}
	if err != nil {
		request.Fault, request.Hash, request.Trusted = err, "", false
	}
	return request, nil
}

// request reads a project's file once, so that what is hashed is what is parsed. A worktree without
// one has its main checkout's, and what is approved there is approved in the worktree.
func (p *Policy) request(root string) (*Request, error) {
	own, main := root, checkout.Confirmed(root)
	if _, err := os.Lstat(ProjectFile(root)); textfile.Missing(err) && main != root {
		p.Consulted, root = append(p.Consulted, ProjectFile(root)), main
	}
	request := &Request{Path: ProjectFile(root), Wants: []Want{}, Checks: []string{}, root: root}
	var err error
	if request.text, err = p.read(request.Path); request.text != "" {
		request.Hash = digest(request.text)
	}
	for _, root := range slices.Compact([]string{own, main}) {
		hash, found := p.approval(root)
		request.MayRun, request.Trusted = request.MayRun || found, request.Trusted || hash != "" && hash == request.Hash
	}
	return request, err
}

// approval returns the hash of the content that was approved in a checkout, "" if it had none, and
// whether the checkout is approved at all.
func (p *Policy) approval(root string) (hash string, found bool) {
	path := recordPath(root)
	if path == "" {
		return "", false
	}
	text, _ := p.read(path) // a record that cannot be read approves nothing
	if hash, _, _ = strings.Cut(text, " "); text != record(hash, root) {
		return "", false
	}
	return hash, true
}

// Approve trusts the checkout, and in it alone the content that was inspected.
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
	r.Trusted, r.MayRun = r.Hash != "", true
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
