package outward

import (
	"slices"
	"strings"

	"deputy/hook/prose"
)

const (
	towards = "to|on|onto|in|into|at|against|via|through|across|from|over|by"
	// running are the things that a production system is made of, as against its source.
	running = "cluster|clusters|app|site|website|server|servers|service|services|database|db|deployment|fleet|stack|environment|env|namespace|traffic|dns|bucket|cdn|" +
		"hosts|nodes|pods|workspace|account|project|instance|instances|endpoint|gateway|store|storefront|slot|track|region|lambda|function|api|box|system|branch|channel"
	// sources are the things about production that stay in the repository.
	sources = "build|builds|bundle|code|ready|like|grade|quality|config|configs|configuration|settings|file|files|values|overlay|manifest|manifests|dockerfile|compose|" +
		"dependencies|logs|log|data|dump|snapshot|backup|metrics|incident|bug|issue|errors|mode|reload|preview|region|demo|docs|runbook|checklist|profile|readiness|copy|workflow|pipeline|section"
	venues = "npm|npmjs|jsr|pypi|rubygems|nuget|maven|packagist|hex|cocoapods|hackage|cran|conda|homebrew|aur|ppa|flathub|snapcraft|winget|chocolatey|" +
		"hub|dockerhub|ghcr|quay|registry|marketplace|gallery|testflight|play|store|steam|itch.io|huggingface|zenodo|kaggle|arxiv|" +
		"twitter|x|linkedin|facebook|instagram|tiktok|youtube|vimeo|twitch|reddit|subreddit|mastodon|bluesky|threads|pinterest|socials|social|" +
		"medium|substack|dev.to|hashnode|hacker|hn|hunt|lobsters|overflow|wikipedia|blog|wordpress|ghost|website|newsroom|forum|forums|discourse|statuspage|" +
		"shopify|spotify|etsy|ebay|amazon|craigslist|eventbrite|meetup|yelp|trustpilot|indeed|upstream|slideshare|figshare"
	channels = "slack|discord|teams|telegram|whatsapp|signal|sms|gmail|outlook|mailchimp|sendgrid|postmark|klaviyo|twilio|intercom|zendesk|freshdesk|hubspot|docusign|" +
		"channel|email|mail|text|phone|inbox|mailing"
	messages = "email|emails|mail|newsletter|campaign|message|messages|invite|invites|invitation|invitations|invoice|invoices|reminder|reminders|" +
		"notification|notifications|announcement|sms|text|texts|dm|dms|blast|digest|survey|apology|letter|letters|contract|proposal|quote|quotes|offer|offers|notice|notices|" +
		"outreach|reply|replies|followup|nda|receipt|receipts|note|notes|certificate|certificates|statement|statements|postcard|postcards|pitch|drip|sequence"
	outsiders = "customer|customers|client|clients|subscriber|subscribers|vendor|vendors|supplier|suppliers|leads|prospect|prospects|candidate|candidates|applicant|applicants|" +
		"investor|investors|attendees|partner|partners|maintainer|maintainers|press|journalist|journalists|contacts|recipients|testers|accountant|reporter|waitlist|donors|" +
		"speakers|guests|students|parents|winners|sponsors|organizers|recruiter|tenant|tenants|patients|buyer|buyers|seller|sellers|shoppers|landlord|contractor|contractors|" +
		"freelancer|affiliates|participants|volunteers|backers|community|signups|agency|lawyer|auditor|bank|registrar|merchants|followers|sender|requester|donor|investor|guest|speaker|attendee|subscriber|winner|sponsor|patient|student|participant|" +
		"registrant|registrants|recipient|affiliate|volunteer|backer|merchant|shopper|creators|influencers|drivers|residents|alumni|invitees|respondents|shareholders|interviewees|ticketholders|organiser|organisers|organizer|hires"
	people = outsiders + "|user|users|team|everyone|everybody|list|members|stakeholders|staff|employees|board|manager|owner|owners|admins|him|her|them|" +
		"support|legal|finance|accounting|sales|hr|call|oncall|person|people|author|authors|address|addresses|account|accounts"
	payments = "refund|refunds|payout|payouts|payroll|payment|payments|charge|charges|invoice|invoices|credit|credits|fee|fees|balance|deposit|deposits|funds|money|" +
		"transfer|transfers|reimbursement|reimbursements|purchase|commission|commissions|bonus|bonuses|salaries|wages|rent|donation|debit|debits|sepa|ach|usd|eur|gbp|dollars|euros|eth|btc|usdc|$"
	// internals are what programs send each other.
	internals = "event|events|topic|queue|bus|kafka|sns|mqtt|redis|broker|exchange|metrics|metric|port|ports|payload|json|request|requests|endpoint|header|observers|" +
		"listeners|config|socket|websocket|websockets|peers|nodes|artifact|artifacts|stdout|heartbeat|heartbeats|frames|packet|packets|traces|spans|bytes|sigterm|sigkill|sigint|sighup|goroutine|coverage"
	// studied are the things that turn "process the refunds" into work on data or code.
	studied = "logs|data|csv|pdf|pdfs|file|files|test|tests|screenshot|screenshots|page|errors|code|metrics|ids|examples|docs|logic|flow|handler|module|table|column|" +
		"model|form|component|template|report|stats|statistics|figures|totals|history|records|schema|provider|providers|webhook|webhooks|me|us|amounts|button"
)

// inProduction reports whether the words name the running production system as a place.
func inProduction(what prose.Words) bool {
	for i, w := range what {
		next := what.At(i + 1)
		if !w.Is("production|prod|live|mainnet") || !next.Pause && (next.Is(sources) || next.Kind == prose.Path && !strings.Contains(next.Text, ".co")) || what[:i].Ends("ready for", "is|are|was|whats") {
			continue
		}
		named := what[i+1 : min(i+4, len(what))].Any(running)
		if w.Text != "live" && (i == 0 || what[i-1].Is("back") || what[max(0, i-4):i].Any(towards) || next.Is("deploy|deployment|release|rollout")) || named && (!what[:i].Any("for|about|of") || next.Is("traffic")) {
			return true
		}
	}
	return false
}

// inPublic reports whether the words name a place that anybody can see.
func inPublic(what prose.Words) bool {
	governed := -1 // the last word that the latest preposition can govern
	for i, w := range what {
		near := i <= governed
		if w.Is(towards + "|as") {
			governed = i + 5
		}
		switch {
		case w.Is("publicly"), near && (strings.HasPrefix(w.Text, "r/") || venueSite(w) || what[i:].Starts("update server|feed|channel")):
			return true
		case w.Is("public"):
			code := what.At(i + 1).Is("api|apis|method|methods|function|functions|class|interface|field|fields|folder|directory|dir|key|keys|schema|header|headers|types|module|subnet|assets|surface")
			if !code && !what.Any("method|methods|function|functions|class|field|fields|constructor|member|members|struct|property|type") {
				return true
			}
		case near && (w.Is(venues) && !what.At(i+1).Is(sources+"|folder|directory|module|package|component|model|class") || what[i:].Starts("status page", "github pages", "app review", "job board|boards")):
			// Our own code has stores, hubs and registries too.
			if !w.Is("store|hub|registry|gallery|play|x|threads|overflow|website|blog|social|hex|medium") || w.Kind == prose.Name || what.At(i-1).Kind == prose.Name && w.Text != "store" || what.At(i-1).Is("our|company|online|app|web|docker|npm") || what[:i].Ends("out|up on the") {
				return true
			}
		}
	}
	return false
}

// venueSite reports whether a word is the web address of a venue, known by its first label.
func venueSite(w prose.Word) bool {
	if w.Kind != prose.Path {
		return false
	}
	site, _, _ := strings.Cut(strings.ToLower(w.Text), "/")
	name, ending, _ := strings.Cut(site, ".")
	return prose.Word{Text: ending}.Is("com|org|io|dev") && prose.Word{Text: name}.Is(venues+"|crates|pub|docker")
}

// byChannel reports whether the words name a way of reaching people.
func byChannel(what prose.Words) bool {
	return what.Has(towards+" .. "+channels) && !what.Has(channels+" template|templates|field|column|module|service|address|input|box|file|editor|adapter|client|integration", "plain text", "to text")
}

// addressee reports whether the words hold an address, or name someone to write to.
func addressee(what prose.Words) bool {
	for i, w := range what {
		if w.Kind == prose.Path && strings.Contains(w.Text[1:], "@") || w.Kind == prose.Name && (i == 0 || what[i-1].Is("to")) {
			return true
		}
	}
	return what.Any(people)
}

// toName reports whether something goes to a place with a proper name.
func toName(what prose.Words) bool {
	for i, w := range what {
		if (w.Kind == prose.Name || w.Kind == prose.Path && (strings.HasSuffix(w.Text, ".org") || strings.HasSuffix(w.Text, ".com"))) && (what[:i].Ends("to|on", "to|on the|our")) {
			return true
		}
	}
	return false
}

// determined reports whether the words open as an object does. That tells a verb from a noun that
// is spelled the same: "tweet the link", but "tweet analysis".
func determined(what prose.Words) bool {
	return len(what) == 0 || what[0].Kind != prose.Plain || what[0].Pause || version(what[0]) ||
		what[0].Is("the|all|every|each|our|my|your|their|it|them|this|that|these|those|a|an|both|out|any|anyone|everything|about|to|now|today|todays|and|main|master|from|with|using|via")
}

// toParent reports whether the thing goes to whoever launched the worker, or to another worker.
func toParent(what prose.Words) bool {
	return what.Starts("me|us", "back to|with|when|once|a|the|your|what", "your|what|whatever|partial") && !what.Has("to .. "+outsiders, "as a comment|reply") && !inPublic(what) && !byChannel(what) && !slices.ContainsFunc(what, func(w prose.Word) bool { return strings.Contains(w.Text, "@") }) ||
		what.Has("to|with me", "to .. parent|orchestrator|lead|agent|coordinator|caller", "team lead", "other agent|agents", "in your .. report|reply|answer|message") || what.Ends("here")
}

// internal reports whether the object of a verb is something that programs send each other.
func internal(what prose.Words) bool {
	if end := what.Index("and|with|about|saying|for"); end > 0 {
		what = what[:end]
	}
	return what.Any(internals) && !what.Has("pull|merge|support request|requests") && !what.Any(outsiders)
}

// money reports whether the object of a verb is a sum of money.
func money(what prose.Words) bool {
	if end := what.Index("in|from|into|and|using|with|so|for"); end > 0 {
		what = what[:end]
	}
	return what[:min(len(what), 7)].Any(payments) && !what.Any(studied) && !what.Has("order|list|number of")
}

func version(w prose.Word) bool {
	digits := strings.TrimPrefix(w.Text, "v")
	return digits != "" && digits[0]-'0' < 10 && (digits != w.Text || strings.Contains(digits, "."))
}
