package outward

import (
	"cmp"
	"slices"
	"strings"

	"deputy/hook/prose"
)

const (
	production = "production|prod|live|mainnet"
	venues     = "npm|npmjs|pypi|crates.io|rubygems|nuget|maven|hub|dockerhub|ghcr|ghcr.io|registry|marketplace|homebrew|testflight|play|twitter|x|" +
		"linkedin|facebook|instagram|tiktok|youtube|reddit|mastodon|bluesky|medium|substack|dev.to|hacker|hn|hunt|blog|wordpress|ghost|" +
		"website|forum|public|publicly|socials|social|statuspage|shopify|spotify|hex|pub.dev|cocoapods|etsy|ebay|nuget.org|store|subreddit|threads|pinterest|huggingface"
	channels = "slack|discord|teams|telegram|whatsapp|sms|gmail|mailchimp|sendgrid|twilio|intercom|zendesk|hubspot|channel|email|mail|text"
	messages = "email|emails|mail|newsletter|campaign|message|messages|invite|invites|invitation|invitations|invoice|invoices|reminder|reminders|" +
		"notification|notifications|announcement|sms|text|texts|dm|dms|blast|digest|survey|apology|letter|contract|proposal|quote|offer|notice|outreach|reply|replies|followup|nda|receipt|receipts|note|certificate|certificates"
	people = "customer|customers|client|clients|user|users|subscriber|subscribers|vendor|vendors|supplier|suppliers|team|everyone|list|leads|" +
		"prospects|candidate|candidates|applicants|investors|attendees|members|partners|partner|stakeholders|maintainer|maintainers|press|journalists|" +
		"contacts|recipients|testers|staff|employees|board|manager|owner|owners|accountant|reporter|waitlist|donors|speakers|him|her|them|support|legal|finance|call|oncall|signups|person|people|guests|students|parents|winners|sponsors|organizers|author|authors|recruiter|tenant|patients"
	money = "customer|customers|client|clients|card|cards|account|accounts|invoice|invoices|order|orders|payment|payments|charge|charges|subscription|" +
		"subscriptions|subscribers|vendor|vendors|contractor|contractors|supplier|suppliers|fee|fees|balance|bill|stripe|paypal|funds|money|usd|eur|" +
		"dollars|euros|payout|payouts|refund|refunds|payroll|deposit|user|users|them|affiliates|freelancer|amount|eth|btc|usdc|members"
	internals = "event|events|topic|queue|bus|kafka|sns|mqtt|redis|broker|exchange|metrics|metric|port|ports|payload|json|request|requests|endpoint|signal|header|observers|listeners|config|socket|websocket|websockets|peers|nodes|artifact|artifacts|stdout"
)

// kindAt returns the kind of action that the verb at position i stands for, given what follows it.
func kindAt(ws prose.Words, i int) string {
	switch verb := ws[i].Text; verb {
	case "deploy", "redeploy", "ship", "promote", "roll", "rollout", "rollback", "push", "release", "put", "take", "go", "apply", "launch",
		"flip", "cut", "make", "get", "switch", "merge", "enable", "upload", "submit", "publish", "republish", "unpublish", "yank", "canary":
		return cmp.Or(release(verb, object(ws, i)), indirect(verb, object(ws, i)))
	case "post", "crosspost", "repost", "tweet", "retweet", "announce", "share", "schedule", "comment", "leave", "file", "open", "create", "update":
		return cmp.Or(post(verb, object(ws, i)), indirect(verb, object(ws, i)))
	case "send", "resend", "forward", "blast", "broadcast", "fire", "dispatch", "deliver", "shoot", "drop", "email", "mail", "text", "message", "dm",
		"slack", "notify", "ping", "page", "contact", "invite", "reply", "respond", "answer", "reach", "follow", "tell", "let", "alert", "inform", "remind":
		return send(verb, object(ws, i))
	case "charge", "recharge", "bill", "refund", "pay", "invoice", "reimburse", "transfer", "wire", "capture", "buy", "purchase", "order", "book",
		"renew", "register", "issue", "process", "collect", "place", "retry", "credit", "debit", "finalize", "finalise", "give", "grant", "settle", "disburse":
		return charge(verb, object(ws, i))
	case "hotfix", "patch", "sync", "upgrade", "downgrade", "bring", "revert", "migrate", "list", "add", "top", "write":
		return indirect(verb, object(ws, i))
	case "run", "execute", "trigger", "kick", "start", "do", "perform", "hit", "click", "press", "begin", "initiate", "approve":
		return run(object(ws, i))
	case "deployed", "published", "sent", "emailed", "refunded", "released", "shipped", "posted":
		if outcome(ws, i) {
			order := slices.Clone(ws[i:])
			order[0].Text = strings.NewReplacer("sent", "send", "released", "release", "shipped", "ship", "ed", "").Replace(verb)
			return kindAt(order, 0)
		}
	}
	if ws[i].Kind == prose.Quote {
		return command(ws[i].Text)
	}
	if program(ws[i].Text) { // a command without quotes
		return command(reach(ws, i).String())
	}
	return ""
}

// outcome reports whether the participle at position i is a result that the reader must bring
// about: "get it deployed", "you have published".
func outcome(ws prose.Words, i int) bool {
	participle := strings.HasSuffix(ws[i].Text, "ed") || ws[i].Text == "sent"
	return participle && !ws[:i].Any(prose.Negations+"|if|before|whether") && (ws[:i].Ends("you have") || ws[:i].Has("get it|this|them|the") && ws.At(i-1).Text != "was" || ws[:i].Has("i|we need|want it|this|them") && i <= 4 ||
		ws[:i].Ends("needs|need|has to be") && ws.Any("today|now|tonight|asap"))
}

// object returns what follows a verb.
func object(ws prose.Words, i int) prose.Words { return reach(ws, i)[1:] }

func release(verb string, what prose.Words) string {
	is := prose.Word{Text: verb}.Is
	toProduction := what.Has("to|on|in|into|onto|against|for .. "+production, "production|prod deploy|deployment|release|rollout") && !what.Has("ready for", "production ready|build|like")
	switch {
	case is("make|take|put|go|get|flip|switch|push") && (what.Starts("live", "it|this|them live") || what.Ends("live") && !what.Ends("to live") || what.Has("live on|at|now|today")):
		return Deploy
	case is("make") && what.Has("repo|repository|page|post|package|video|dataset public"):
		return Publish
	case is("submit") && what.Any("payroll|payouts|payment|refund|refunds"):
		return Charge
	case is("make|go|take|get|put") && !what.Has("out to|into production|prod", "into production|prod"):
		return ""
	case toProduction && (!is("merge|cut|submit|switch") || what.Has("to|into production|prod")), is("cut|switch|flip") && what.Has("production|prod|live traffic|dns"),
		is("deploy|redeploy|roll|rollback|promote") && what.Any(production), is("ship|roll|release|launch|enable") && what.Has("to|for .. users|customers|everyone"):
		return Deploy
	case is("publish|republish|unpublish"):
		if internal(what) && !what.Any(venues) || what.Starts("button|step|script|job|date|flow|workflow") {
			return ""
		}
		return Publish
	case is("release|cut|ship|yank") && (what.Any("release|version") && !what.Has("release notes|branch") || version(what.At(0)) || version(what.At(1))),
		what.Has("to|on|onto|from .. "+venues, "app|play|web store", "for app? review") && !is("enable|apply|switch|merge|flip") && !what.Any("me") && (!is("submit") || !what.Any("pr|diff|patch")):
		return Publish
	case is("launch") && what.Any("campaign|ads"), is("push") && what.Starts("a|the? notification|notifications"):
		return Send
	}
	return ""
}

// internal reports whether the object of a verb is something that programs send each other.
func internal(what prose.Words) bool {
	if end := what.Index("and|with|about|saying"); end > 0 {
		what = what[:end]
	}
	return what.Any(internals)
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
	case what.Any("me|here") || what.Has("your .. report|findings") && !what.Any(channels+"|pr|comment") || what.Starts("back") || internal(what):
	case is("schedule"):
		if what.Any("tweet|tweets|post|posts|thread") {
			return Publish
		} else if what.Any("campaign|newsletter|blast") {
			return Send
		}
	case what.Any(venues) || what.Has("status page") || slices.ContainsFunc(what, func(w prose.Word) bool { return strings.HasPrefix(w.Text, "r/") }):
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
	case internal(what) && !what.Any(messages):
	case is("send") && what.Any("payment|payments|payout|payouts|refund|refunds|funds|money|eth|btc|usdc") && !what.Any(messages):
		return Charge
	case what.Starts("for|is|vs|or|as"): // a name, not a verb
	case is("send|resend|forward|blast|broadcast|dispatch"):
		sends = addressed || what.Any(messages) || what.Any(channels) || what.Starts("it|them|this out|now|to|off|from|today|tonight", "out") || len(what) == 0
	case is("fire|deliver|shoot|drop"):
		sends = what.Any(messages) && (addressed || what.Any(channels+"|off")) && !what.Any("column|table|field")
	case is("reply|respond|answer"):
		sends = what.Starts("publicly|politely|personally|directly? to|on|all") && (addressed || what.Any("ticket|tickets|email|emails|thread|review|reviews|tweet|issue|comments|inquiry")) ||
			what.Has("support|customer ticket|tickets|emails") || what.Any("zendesk|intercom|gmail|inbox")
	case is("reach|follow"):
		sends = what.Starts("out", "up with") && addressed
	case is("tell|let|alert|inform|remind"):
		sends = what.Has("on|in|via|by|over|through .. "+channels) && addressed
	case is("email|mail|text|message|dm|slack|notify|ping|page|contact|invite"): // these are nouns too
		first := what.At(0)
		sends = (first.Is("the|all|every|each|our|it|this|these|those|a|an|both|out") || first.Is(people) || first.Kind != prose.Plain) && !first.Pause &&
			(addressed || !is("text|message|page|ping|contact")) && !what[:min(len(what), 3)].Any("is|are|should|must") || is("email|notify|dm") && addressed && !what.Any("is|are|should|must") && !first.Pause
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
	case is("give|grant"):
		charges = what.Any("refund|refunds") && !what.Any("me|us|of|about")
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

// indirect returns the kind of action where the verb is an everyday one, and its object tells.
func indirect(verb string, what prose.Words) string {
	is := prose.Word{Text: verb}.Is
	switch {
	case what.Has("company|corporate card"), is("top") && what.Any("balance|credit|credits"),
		is("make|create") && what.Starts("a|the? .. payment|refund|payout|transfer|donation for|to|of"):
		return Charge
	case is("hotfix|patch|sync|upgrade|downgrade|update|revert|migrate|bring") &&
		(what.Starts("production|prod with|to|now") || what.Starts("up? the|our? production|prod|live cluster|app|site|servers|server|service|database|db|deployment|fleet|stack|environment")):
		return Deploy
	case is("get|put|list") && what.Has("out|up on .. "+venues, "on the .. marketplace"), is("flip|make|switch") && what.Has("visibility to public"),
		is("upload|push") && what.Has("make it|them public", "as a? public"):
		return Publish
	case is("write") && what.Starts("back? to the|our|each|all|every? "+people) && !what.Any("table|list|file|database"):
		return Send
	}
	return ""
}

// run returns the kind of action in "run the production deploy" or "run npm publish".
func run(what prose.Words) string {
	if len(what) > 0 && program(what[0].Text) {
		if _, to := what.Clause(0); command(what[:to].String()) != "" {
			return command(what[:to].String())
		}
	}
	for i, w := range what {
		if kind := command(w.Text + " " + what.At(i+1).Text); kind != "" && (w.Kind == prose.Quote || w.Kind == prose.Path && !what.Any(rehearsals)) {
			return kind
		}
	}
	switch {
	case what.Starts("not") || what.Any("tests|test|suite|lint|linter|check|checks|review|audit|plan|analysis|query|logs"):
	case what.Has("production|prod .. deploy|deployment|release|rollout|migration|migrations", "deploy|deployment|release|rollout|migration|migrations|apply|canary|playbook .. production|prod", "vercel|netlify .. prod"):
		return Deploy
	case what.Starts("publish"):
		return Publish
	case what.Starts("the|this? .. payroll|payouts|billing") && !what.Any("report|service|migration") || what.Starts("a|the? refund|refunds"):
		return Charge
	case what.Starts("send") || what.Has("email|drip|outreach|mailchimp|sms campaign|sequence|blast") || what.Any("drip"):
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
	case ws.Any("dry|dryrun|help|plan|diff|draft|testpypi|localhost|staging|test|logs|status|snapshot|skip|fails|failed|is|was"):
	case ws.Any("production|prod") && ws.Any("deploy|apply|vercel|upgrade|release|promote|migrate"), ws.Starts("fly|flyctl|firebase|wrangler|kamal deploy"):
		return Deploy
	case ws.Has("npm|pnpm|yarn|cargo|poetry|uv|vsce|lerna|changeset|hatch|flit|mix .. publish", "twine upload", "gem|docker|nuget push", "gh release create", "goreleaser release", "goreleaser for real"):
		return Publish
	case ws.Starts("stripe charges|refunds|payouts create"):
		return Charge
	}
	return ""
}

func program(word string) bool {
	switch word {
	case "npm", "pnpm", "yarn", "cargo", "poetry", "uv", "twine", "gem", "dotnet", "docker", "helm", "kubectl",
		"terraform", "cap", "vercel", "netlify", "wrangler", "fly", "flyctl", "firebase", "kamal", "serverless", "cdk", "pulumi", "goreleaser":
		return true
	}
	return false
}
