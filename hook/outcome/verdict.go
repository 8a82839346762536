// Package outcome acts on how workers fared: it tells the parent of a report that was rejected or
// never came, and puts a task that keeps failing to the person. `deputy hook evaluate` reaches the
// verdicts; the ledger carries them here.
package outcome

import "deputy/hook/ledger"

// The verdicts on a report.
const (
	Accepted  = "accepted"
	Unchecked = "unchecked" // there was nothing to hold it against, or the user's checks could not run
	SentBack  = "sent-back" // the worker has the critique, and has not reported again
	Corrected = "corrected" // the second report passed
	Rejected  = "rejected"  // the second report failed too
)

// Untold is what the parent has heard of a new verdict.
const Untold = "nothing"

// Failure says why a worker that has ended did not do its task, or is "" if it did.
func Failure(w *ledger.Worker) string {
	switch {
	case w.State == ledger.CutOff:
		return "It reached its turn limit before it finished."
	case w.State == ledger.Killed:
		return "It was stopped before it finished."
	case w.State == ledger.Failed:
		return "It stalled or broke off before it finished."
	case w.Verdict == Rejected, w.Verdict == SentBack && w.State.Ended():
		return w.Critique
	}
	return ""
}
