package workers

import (
	"context"
	"crypto/tls"
	"errors"
	"fmt"
	"net"
	"net/http"
	"net/url"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/shirou/gopsutil/v4/process"
)

// Quiet is the silence after which a worker is measured.
const Quiet = time.Minute

// probeTimeout is how long a host has to answer.
const probeTimeout = 15 * time.Second

// Verdict is what the evidence says of a worker.
type Verdict string

// The verdicts.
const (
	Active      Verdict = "active"      // it has been heard from lately
	Waiting     Verdict = "waiting"     // on the person
	Working     Verdict = "working"     // its call has a process or a connection
	Hung        Verdict = "hung"        // nothing is at work on its call
	Unreachable Verdict = "unreachable" // the host that it fetches does not answer
	Unknown     Verdict = "unknown"     // too little evidence
)

// Finding is a verdict with its evidence.
type Finding struct {
	Verdict  Verdict `json:"verdict"`
	Evidence string  `json:"evidence"`
}

func tooLittle(why string) Finding { return Finding{Unknown, "too little evidence: " + why} }

// Measure judges a worker. Silence alone is never a verdict. Only with probe does it send anything
// to the host being fetched.
func (l *Live) Measure(ctx context.Context, now time.Time, probe bool) Finding {
	switch {
	case l.waiting:
		return Finding{Waiting, "its call waits for the user's permission"}
	case now.Sub(l.Active) < Quiet:
		return Finding{Verdict: Active}
	case !l.readable:
		return tooLittle("its transcript cannot be read")
	case l.Pending == nil:
		return tooLittle("no call is pending, so it is waiting for the model")
	}
	family, err := familyOf(ctx, l.client)
	if err != nil {
		return tooLittle("the client's processes cannot be seen")
	}
	if l.Pending.Tool == "Bash" || l.Pending.Tool == "PowerShell" {
		return l.measureCommand(ctx, family[1:])
	}
	if address, err := url.Parse(l.Pending.Subject); err == nil && (address.Scheme == "http" || address.Scheme == "https") {
		return measureFetch(ctx, family, address, probe)
	}
	return tooLittle("a call of " + l.Pending.Tool + " has no process or host to measure")
}

// familyOf returns the client and all the processes below it.
func familyOf(ctx context.Context, client int) ([]*process.Process, error) {
	all, err := process.ProcessesWithContext(ctx)
	if err != nil {
		return nil, err
	}
	var family []*process.Process
	children := map[int32][]*process.Process{}
	for _, p := range all {
		if int(p.Pid) == client && client != 0 {
			family = append(family, p)
		} else if parent, err := p.PpidWithContext(ctx); err == nil && parent != p.Pid {
			children[parent] = append(children[parent], p)
		}
	}
	if len(family) == 0 {
		return nil, process.ErrorProcessNotRunning
	}
	for i := 0; i < len(family); i++ {
		family = append(family, children[family[i].Pid]...)
	}
	return family, nil
}

// measureCommand looks for the shell that runs the pending command. The client has other children,
// so only one with that command in its arguments counts.
func (l *Live) measureCommand(ctx context.Context, children []*process.Process) Finding {
	unquoted := strings.NewReplacer(`'`, "", `"`, "", `\`, "", " ", "", "\n", "", "\t", "") // the client quotes it for the shell
	command, unclear := unquoted.Replace(l.Pending.Subject), false
	for _, p := range children {
		line, err := p.CmdlineWithContext(ctx)
		if strings.Contains(unquoted.Replace(line), command) {
			return Finding{Working, fmt.Sprintf("its command is running as process %d", p.Pid)}
		}
		// A process that began with the call may be its command in another spelling.
		created, _ := p.CreateTimeWithContext(ctx)
		unclear = unclear || err != nil || time.UnixMilli(created).Sub(l.Pending.Since).Abs() < 5*time.Second && !strings.Contains(line, "hook watch")
	}
	if unclear {
		return tooLittle("a child process began with the call, but it does not show the command")
	}
	return Finding{Hung, "no child process of the client is running its command"}
}

func measureFetch(ctx context.Context, family []*process.Process, address *url.URL, probe bool) Finding {
	ctx, cancel := context.WithTimeout(ctx, probeTimeout)
	defer cancel()
	name := address.Hostname()
	if proxy, _ := http.ProxyFromEnvironment(&http.Request{URL: address}); proxy != nil {
		return tooLittle("the connection to " + name + " goes through a proxy")
	}
	ips, err := net.DefaultResolver.LookupHost(ctx, name)
	if err != nil {
		return Finding{Unreachable, "the name " + name + " does not resolve"}
	}
	switch open, err := connected(ctx, family, ips, address.Port()); {
	case open:
		return Finding{Working, "a connection to " + name + " is open"}
	case err != nil:
		return tooLittle("the client's connections cannot be seen")
	case !probe:
		return tooLittle("no connection to " + name + " is open; --probe asks whether that host answers")
	case !answers(ctx, address):
		return Finding{Unreachable, name + " does not answer within 15 s"}
	}
	return Finding{Hung, name + " answers, but the client has no connection to it"}
}

// connected reports whether a process has a connection to one of the addresses. Without a port
// either of the web's will do, because the client turns http into https.
func connected(ctx context.Context, family []*process.Process, ips []string, port string) (bool, error) {
	for i, p := range family {
		connections, err := p.ConnectionsWithContext(ctx)
		if err != nil && i == 0 { // a child may just have ended
			return false, err
		}
		for _, c := range connections {
			to := strconv.Itoa(int(c.Raddr.Port))
			if c.Status == "ESTABLISHED" && (to == port || port == "" && (to == "80" || to == "443")) &&
				slices.ContainsFunc(ips, func(ip string) bool { return net.ParseIP(ip).Equal(net.ParseIP(c.Raddr.IP)) }) {
				return true, nil
			}
		}
	}
	return false, nil
}

// answers asks for the head of the host's root, so that no path, query or password is repeated,
// and follows no redirect.
func answers(ctx context.Context, address *url.URL) bool {
	request, err := http.NewRequestWithContext(ctx, http.MethodHead, address.Scheme+"://"+address.Host+"/", nil)
	if err != nil {
		return false
	}
	response, err := (&http.Transport{DisableKeepAlives: true}).RoundTrip(request)
	if err != nil {
		var untrusted *tls.CertificateVerificationError
		return errors.As(err, &untrusted) // it did answer
	}
	return response.Body.Close() == nil
}
