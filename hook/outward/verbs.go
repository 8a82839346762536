package outward

import "strings"

// class is what a verb does to its object, as far as that matters here. Few verbs are outward by
// themselves; for the rest, the object has to say where the thing goes.
type class uint8

const (
	other     class = iota
	deploys         // outward unless it is rehearsed
	publishes       // the same, unless the object is a message between programs
	sends           // outward with a message, a channel or a person
	mails           // the same, but the word is as often a noun
	addresses       // outward with a channel, or with people outside
	pays            // outward with any object, but the word is as often a noun
	settles         // outward with money
	moves           // outward with a destination
	alters          // outward when it is done to something that is running in production
	runs            // outward with an outward job or command
)

func classOf(verb string) class {
	switch verb {
	case "deploy", "redeploy", "rollout", "rollback", "canary", "hotfix":
		return deploys
	case "publish", "republish", "unpublish", "tweet", "retweet", "crosspost", "repost", "announce", "livestream":
		return publishes
	case "send", "resend", "forward", "blast", "broadcast", "dispatch", "circulate", "distribute", "fax":
		return sends
	case "email", "mail", "text", "sms", "message", "dm", "slack", "whatsapp", "notify", "ping", "page", "contact", "invite", "phone", "pitch":
		return mails
	case "tell", "let", "alert", "inform", "remind", "warn", "ask", "thank", "chase", "nudge", "reply", "respond", "answer", "reach", "follow", "write",
		"request", "apologise", "apologize", "confirm", "comment", "rsvp", "accept", "decline":
		return addresses
	case "charge", "recharge", "bill", "rebill", "refund", "pay", "repay", "invoice", "reimburse", "debit", "buy", "purchase", "donate", "tip":
		return pays
	case "transfer", "wire", "credit", "capture", "collect", "issue", "process", "retry", "finalize", "finalise", "settle", "disburse", "remit", "reverse",
		"void", "give", "grant", "top", "withdraw", "order", "book", "renew", "register", "subscribe", "place", "sell":
		return settles
	case "ship", "promote", "roll", "push", "release", "put", "take", "get", "go", "make", "set", "apply", "launch", "flip", "cut", "switch", "turn", "merge", "land",
		"enable", "activate", "upload", "submit", "post", "share", "schedule", "sync", "copy", "move", "bring", "list", "yank", "deprecate", "fire", "shoot", "drop",
		"deliver", "leave", "file", "open", "create", "raise", "shift", "point", "route", "ramp", "mirror", "pin",
		"add", "return", "call", "sign", "continue", "proceed", "advance", "expand", "widen", "graduate", "repeat":
		return moves
	case "update", "upgrade", "downgrade", "patch", "revert", "migrate", "replace", "swap", "restart", "scale", "rotate", "install", "provision", "restore", "change", "bump":
		return alters
	case "run", "rerun", "execute", "trigger", "kick", "start", "do", "perform", "hit", "click", "press", "begin", "initiate", "approve", "complete", "finish", "carry", "resume":
		return runs
	}
	return other
}

// base returns the verb of which a word is the participle or the gerund, or "".
func base(word string) string {
	switch word {
	case "sent":
		return "send"
	case "paid":
		return "pay"
	case "notified":
		return "notify"
	}
	stem, ok := strings.CutSuffix(word, "ing")
	if !ok {
		stem, ok = strings.CutSuffix(word, "ed")
	}
	if !ok || len(stem) < 3 {
		return ""
	}
	switch {
	case classOf(stem) != other:
		return stem
	case classOf(stem+"e") != other:
		return stem + "e"
	case stem[len(stem)-1] == stem[len(stem)-2] && classOf(stem[:len(stem)-1]) != other: // shipped
		return stem[:len(stem)-1]
	}
	return ""
}
