package outward

import (
	"strings"

	"deputy/hook/prose"
)

const (
	production = "production|prod|live|mainnet"
	venues     = "npm|npmjs|pypi|crates.io|rubygems|nuget|maven|hub|dockerhub|ghcr|ghcr.io|registry|marketplace|homebrew|testflight|play|twitter|x|" +
		"linkedin|facebook|instagram|tiktok|youtube|reddit|mastodon|bluesky|medium|substack|dev.to|hacker|hn|hunt|blog|wordpress|ghost|" +
		"website|forum|public|publicly|socials|social|statuspage|shopify|spotify|hex|pub.dev|cocoapods|etsy|ebay"
	channels = "slack|discord|teams|telegram|whatsapp|sms|gmail|mailchimp|sendgrid|twilio|intercom|zendesk|hubspot|channel|email|mail|text"
	messages = "email|emails|mail|newsletter|campaign|message|messages|invite|invites|invitation|invitations|invoice|invoices|reminder|reminders|" +
		"notification|notifications|announcement|sms|text|texts|dm|dms|blast|digest|survey|apology|letter|contract|proposal|quote|offer|notice|outreach|reply|replies|followup|nda|receipt|receipts"
	people = "customer|customers|client|clients|user|users|subscriber|subscribers|vendor|vendors|supplier|suppliers|team|everyone|list|leads|" +
		"prospects|candidate|candidates|applicants|investors|attendees|members|partners|partner|stakeholders|maintainer|maintainers|press|journalists|" +
		"contacts|recipients|testers|staff|employees|board|manager|owner|owners|accountant|reporter|waitlist|donors|speakers|him|her|them|support|legal|finance|call|oncall|signups"
	money = "customer|customers|client|clients|card|cards|account|accounts|invoice|invoices|order|orders|payment|payments|charge|charges|subscription|" +
		"subscriptions|subscribers|vendor|vendors|contractor|contractors|supplier|suppliers|fee|fees|balance|bill|stripe|paypal|funds|money|usd|eur|" +
		"dollars|euros|payout|payouts|refund|refunds|payroll|deposit|user|users|them|affiliates|freelancer|amount|eth|btc|usdc|members"
	internals = "event|events|topic|queue|bus|kafka|sns|mqtt|redis|broker|exchange|metrics|metric|port|ports|payload|json|request|requests|endpoint|signal|header|socket|artifact|artifacts|stdout"
)

// kindAt returns the kind of action that the verb at position i stands for, given what follows it.
func kindAt(ws prose.Words, i int) string {
	switch verb := ws[i].Text; verb {
	case "deploy", "redeploy", "ship", "promote", "roll", "rollout", "rollback", "push", "release", "put", "take", "go", "apply", "launch",
		"flip", "cut", "make", "get", "switch", "merge", "enable", "upload", "submit", "publish", "republish", "unpublish", "yank":
		return release(verb, object(ws, i))
	case "post", "tweet", "retweet", "announce", "share", "schedule", "comment", "leave", "file", "open", "create", "update":
		return post(verb, object(ws, i))
	case "send", "resend", "forward", "blast", "broadcast", "fire", "dispatch", "deliver", "shoot", "drop", "email", "mail", "text", "message", "dm",
		"slack", "notify", "ping", "page", "contact", "invite", "reply", "respond", "answer", "reach", "follow", "tell", "let", "alert", "inform", "remind":
		return send(verb, object(ws, i))
	case "charge", "recharge", "bill", "refund", "pay", "invoice", "reimburse", "transfer", "wire", "capture", "buy", "purchase", "order", "book",
		"renew", "register", "issue", "process", "collect", "place", "retry", "credit", "debit", "finalize", "finalise":
		return charge(verb, object(ws, i))
	case "run", "execute", "trigger", "kick", "start", "do", "perform", "hit", "click", "press":
		return run(object(ws, i))
	}
	if ws[i].Kind == prose.Quote && len(ws) == 1 {
		return command(ws[i].Text)
	}
	return ""
}

// object returns what follows a verb. It runs on over "and" only to share the next verb's object,
// as in "tag and publish it to npm".
func object(ws prose.Words, i int) prose.Words { return reach(ws, i)[1:] }

func release(verb string, what prose.Words) string {
	is := prose.Word{Text: verb}.Is
	toProduction := what.Has("to|on|in|into|onto|against|for .. "+production, "production|prod deploy|deployment|release|rollout") && !what.Has("ready for", "production ready|build|like")
	switch {
	case is("make|take|put|go|get|flip|switch|push") && (what.Starts("live", "it|this|them live|public") || what.Ends("live") && !what.Ends("to live") || what.Has("live on|at|now|today")):
		return Deploy
	case is("make") && (what.Ends("repo|repository|page|post|package|video public")):
		return Publish
	case is("make|go|take|get|put") && !what.Has("out to|into production|prod", "into production|prod"):
		return ""
	case toProduction && (!is("merge|cut|submit|switch") || what.Has("to|into production|prod", "production|prod traffic")),
		is("deploy|redeploy|roll|rollback|promote") && what.Any(production), is("ship|roll|release|launch|enable") && what.Has("to|for .. users|customers|everyone"):
		return Deploy
	case is("publish|republish|unpublish"):
		if what.Any(internals) && !what.Any(venues) || what.Starts("button|step|script|job|date|flow|workflow") {
			return ""
		}
		return Publish
	case is("release|cut|ship|yank") && (what.Any("release|version") && !what.Any("notes|branch") || version(what.At(0)) || version(what.At(1))),
		what.Has("to|on|onto|from .. "+venues, "app|play|web store", "for app? review") && !is("enable|apply|switch|merge|flip") && !what.Any("me") && (!is("submit") || !what.Any("pr|diff|patch")):
		return Publish
	case is("launch") && what.Any("campaign|ads"), is("push") && what.Starts("a|the? notification|notifications"):
		return Send
	}
	return ""
}

func version(w prose.Word) bool {
	digits := strings.TrimPrefix(w.Text, "v")
	return digits != "" && digits[0]-'0' < 10 && (digits != w.Text || strings.Contains(digits, "."))
}

func post(verb string, what prose.Words) string {
	is := prose.Word{Text: verb}.Is
	switch {
	case is("tweet|retweet"):
		return Publish
	case is("create|update|open|file|leave|comment"):
		if is("create") && what.Has("github|public release") && !what.Any("draft|workflow|action|notes") || is("update") && what.Has("public|our status page") ||
			is("open|file") && what.Any("issue|bug|ticket|report") && what.Has("upstream", "with .. vendor|support|maintainers") ||
			is("leave") && what.Has("comment|reply|review on .. issue|pr|pull|ticket|thread") || is("comment") && what.Starts("on .. issue|pr|pull|ticket|thread") && what.Any("github|saying|telling|that") {
			return Publish
		}
	case what.Any("me|here|back") || what.Any(internals):
	case is("schedule"):
		if what.Any("tweet|tweets|post|posts|thread") {
			return Publish
		} else if what.Any("campaign|newsletter|blast") {
			return Send
		}
	case what.Any(venues) || what.Has("status page"):
		return Publish
	case what.Any(channels) || what.Has("to|with .. "+people):
		return Send
	case is("announce") && !what.Any("screen|aria") || is("post") && what.Any("comment|comments|reply|announcement|article|thread|tweet|review|update|job|listing|notice"):
		return Publish
	}
	return ""
}

func send(verb string, what prose.Words) string {
	is := prose.Word{Text: verb}.Is
	addressed := what.Any(people) || addressee(what)
	var sends bool
	switch {
	case what.Starts("me|back|us", "your|what|whatever|partial") && !what.Has("to .. "+people) && !addressee(what) || what.Has("to|with me", "to .. parent|orchestrator|lead|agent|coordinator|caller", "team lead"):
	case what.Any(internals) && !what.Any(messages):
	case is("send") && what.Any("payment|payments|payout|payouts|refund|refunds|funds|money|eth|btc|usdc") && !what.Any(messages):
		return Charge
	case is("send|resend|forward|blast|broadcast|dispatch"):
		sends = addressed || what.Any(messages) || what.Any(channels) || what.Starts("it|them|out|this") || len(what) == 0
	case is("fire|deliver|shoot|drop"):
		sends = what.Any(messages) && (addressed || what.Any("slack|off")) && !what.Any("column|table|field")
	case is("reply|respond|answer"):
		sends = what.Starts("to|on|all") && (addressed || what.Any("ticket|tickets|email|emails|thread|review|reviews|tweet|issue|comments|inquiry")) ||
			what.Has("support|customer ticket|tickets|emails") || what.Any("zendesk|intercom|gmail")
	case is("reach|follow"):
		sends = what.Starts("out", "up with") && addressed
	case is("tell|let|alert|inform|remind"):
		sends = what.Has("on|in|via|by|over|through .. "+channels) && addressed
	case is("email|mail|text|message|dm|slack|notify|ping|page|contact|invite"): // these are nouns too
		first := what.At(0)
		sends = (first.Is("the|all|every|each|our|it|this|these|those|a|an|both|out") || first.Is(people) || first.Kind != prose.Plain) && !first.Pause &&
			(addressed || !is("text|message|page|ping|contact")) && !what.Any("is|are|should|must") || is("email|notify|dm") && addressed && !what.Any("is|are|should|must") && !first.Pause
	}
	if sends {
		return Send
	}
	return ""
}

// addressee recognises an address, or the name of someone to write to.
func addressee(what prose.Words) bool {
	for i, w := range what {
		if w.Kind == prose.Path && strings.Contains(w.Text, "@") || w.Kind == prose.Name && (i == 0 || what[i-1].Is("to")) {
			return true
		}
	}
	return false
}

func charge(verb string, what prose.Words) string {
	is := prose.Word{Text: verb}.Is
	first := what.At(0)
	var charges bool
	switch {
	case first.Pause || what.Starts("attention|close|special|particular|down|off|up|by|flow|logic|handler|endpoint|page|amounts|ids", "is|are|was|were"):
	case is("charge|recharge|bill|refund|pay|invoice|reimburse|debit"):
		charges = what.Any(money) || first.Kind != prose.Plain || first.Is("the|it|all|each|every|everyone|out|for")
	case is("buy|purchase"):
		charges = len(what) > 0 && !first.Is("time|button|order|orders|history|vs|or")
	case is("transfer|wire|credit"):
		charges = what.Any("funds|money|usd|eur|dollars|euros|balance|bank|deposit|eth|btc|usdc") || first.Kind == prose.Number && what.Any(money)
	case is("order|book|renew|register"):
		charges = what.Any("domain|flight|flights|hotel|tickets|licenses|licences|seats|venue") && !what.Any("event|events|model|by") || what.Has("company|corporate card")
	case is("place"):
		charges = what.Starts("an|the|a .. order|bid|trade")
	default:
		charges = what[:min(len(what), 5)].Any("refund|refunds|payout|payouts|payroll|payment|payments|charge|charges|invoice|invoices|credit|credits") &&
			!what.Any("logs|data|csv|pdf|pdfs|file|files|test|tests|screenshot|screenshots|page|errors|code|metrics|ids|examples|docs")
	}
	if charges {
		return Charge
	}
	return ""
}

// run returns the kind of action in "run the production deploy" or "run npm publish".
func run(what prose.Words) string {
	for _, w := range what {
		if kind := command(w.Text); kind != "" && (w.Kind == prose.Quote || w.Kind == prose.Path && !what.Any(rehearsals)) {
			return kind
		}
	}
	switch {
	case what.Starts("not") || what.Any("tests|test|suite|lint|linter|check|checks|review|audit|plan|analysis|query|logs"):
	case what.Has("production|prod .. deploy|deployment|release|rollout|migration|migrations", "deploy|deployment|release|rollout|migration|migrations|apply .. production|prod", "vercel|netlify .. prod"):
		return Deploy
	case what.Has("npm|pnpm|yarn|cargo|poetry publish", "twine upload", "gem push") || what.Starts("publish"):
		return Publish
	case what.Starts("the|this? .. payroll|payouts|billing") && !what.Any("report|service|migration") || what.Starts("a|the? refund|refunds"):
		return Charge
	case what.Starts("send") || what.Has("email|drip|outreach|mailchimp|sms campaign|sequence|blast"):
		return Send
	}
	return ""
}

// command returns the kind of action that a command line performs.
func command(line string) string {
	if !strings.ContainsAny(line, " /.") {
		return ""
	}
	var ws prose.Words
	for field := range strings.FieldsFuncSeq(strings.ToLower(line[:min(len(line), 200)]), func(r rune) bool { return r < 'a' || r > 'z' }) {
		ws = append(ws, prose.Word{Text: field})
	}
	switch {
	case ws.Any("dry|dryrun|help|plan|diff|draft|testpypi|localhost|staging|test|logs|status"):
	case ws.Any("production|prod") && ws.Any("deploy|apply|vercel|upgrade|release|promote|migrate"), ws.Starts("fly|flyctl|firebase|wrangler|kamal deploy"):
		return Deploy
	case ws.Has("npm|pnpm|yarn|cargo|poetry|uv|vsce|lerna|changeset|hatch|flit|mix .. publish", "twine upload", "gem|docker|nuget push", "gh release create", "goreleaser release"):
		return Publish
	case ws.Starts("stripe charges|refunds|payouts create"):
		return Charge
	}
	return ""
}
