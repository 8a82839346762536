package outward

import (
	"cmp"
	"slices"
	"strings"

	"deputy/hook/prose"
)

// kindOf returns the kind of action that a verb stands for with the given object, or "".
func kindOf(verb prose.Word, what prose.Words) string {
	switch class := classOf(verb.Text); {
	case class == other || what.Starts("of|nothing|no|none|nobody") || what.At(1).Is("is|are") && !what.At(0).Is("it|what|whatever|everything|that|which") || what.At(0).Pause && class != deploys && class != publishes:
		return ""
	case what.Has("company|corporate card", "card on file") || class == moves && what.Has("from|to|onto .. card|cards|"+outsiders) && money(what) && !what.Any("client|clients") && !what.Any("component|model|page|view"):
		return Charge
	case what.Has("by|via email|sms|text|phone|dm") && addressee(what) && !toParent(what) && !what.Has("by|via email|phone address|number|domain") && !verb.Is("list|order|get|merge|open"):
		return Send
	case verb.Is("return|send|credit|put") && what.Has("to|on|onto .. "+outsiders+"|their card|cards") && !what.Any(studied):
		return Charge
	case class == moves && !verb.Is("make|get|set|create|open|file|list|move|copy|add|return|call|switch|leave|drop|pin|point") && commandIn(means(what)) != "":
		return commandIn(means(what))
	case class == deploys:
		return when(!verb.Is("canary|hotfix|rollback") || inProduction(what), Deploy)
	case class == publishes:
		return when((!internal(what) || inPublic(what)) && !what.Any("screen|aria") && !toParent(what) && (determined(what) || !verb.Is("tweet")), Publish)
	case class == sends:
		return sent(what)
	case class == mails:
		return when(mailed(verb, what), Send)
	case class == addresses:
		return addressed(verb, what)
	case class == pays:
		return when(paid(what), Charge)
	case class == settles:
		return when(settled(verb, what), Charge)
	case class == moves:
		return cmp.Or(released(verb, what), moved(verb, what))
	case class == alters:
		return altered(what)
	}
	return started(what)
}

// means returns what follows "with" in "ship it with `eas update`".
func means(what prose.Words) prose.Words {
	if at := what.Index("with|using|via"); at >= 0 && what.At(at+1).Kind == prose.Quote {
		return what[at+1 : at+2]
	}
	return nil
}

func when(holds bool, kind string) string {
	if holds {
		return kind
	}
	return ""
}

func sent(what prose.Words) string {
	switch {
	case toParent(what) || internal(what) && !what.Any(messages) || what.Starts("for|is|vs|or|as"): // the last is a name
		return ""
	case money(what) && !what.Any(messages):
		return Charge
	case inProduction(what) && !what.Any(messages):
		return Deploy
	}
	return when(addressee(what) || what.Any(messages) || what.Any(channels) || inPublic(what) || len(what) == 0 ||
		len(what) == 1 && what.Any("it|them") || what.Starts("it|them|this out|now|to|off|from|today|tonight", "out"), Send)
}

func mailed(verb prose.Word, what prose.Words) bool {
	first := what.At(0)
	if toParent(what) || internal(what) || what[:min(len(what), 3)].Any("is|are|should|must") {
		return false
	}
	if what.Starts("it|them to|out") {
		return true
	}
	takesObject := len(what) > 0 && determined(what) && !first.Is("and|to|from|with|about|using|via") || what.At(1).Is(outsiders) && strings.HasSuffix(first.Text, "s") ||
		first.Is(people) && !what.At(1).Is("compatibility|support|library|config|settings")
	return takesObject && (addressee(what) || !verb.Is("text|message|page|ping|contact|pitch")) || verb.Is("email|notify|dm") && what.Any(outsiders) && !what.At(0).Is("client|clients")
}

func addressed(verb prose.Word, what prose.Words) string {
	head := what[:min(len(what), 6)]
	switch {
	case toParent(what):
	case verb.Is("reply|respond|answer|comment"):
		if inPublic(what) && !verb.Is("comment") || verb.Is("comment") && what.Starts("on .. issue|pr|pull|ticket|thread") && (what.Any("github|saying|telling|that") || inPublic(what)) {
			return Publish
		}
		return when(byChannel(what) || what.Has("support|customer ticket|tickets|emails") || what.Starts("publicly|politely|personally|directly? to|on|all") &&
			(addressee(what) || what.Any("ticket|tickets|email|emails|thread|review|reviews|tweet|issue|comments|inquiry|inquiries")), Send)
	case verb.Is("reach|follow"):
		return when(what.Starts("out|up") && what.Any("to|with") && addressee(what), Send)
	case verb.Is("write"):
		return when((what.Starts("back? to the|our|each|all|every? "+people) || what.Starts("back? to .. "+outsiders)) && !what.Any("table|list|file|database"), Send)
	case verb.Is("accept|decline|rsvp|confirm"):
		return when(head.Any("invite|invitation|booking|reservation|meeting") && (byChannel(what) || what.Any(outsiders)) && !what.Any("that|whether|is|are"), Send)
	case verb.Is("request"), verb.Is("let") && !what.Any("know"):
	default:
		return when(byChannel(what) && addressee(what) || what[:min(len(what), 3)].Any(outsiders) || verb.Is("let") && what.Any("everyone|list"), Send)
	}
	return ""
}

func paid(what prose.Words) bool {
	first := what.At(0)
	if what.Starts("attention|close|special|particular|down|off|up|by|time|vs|or|is|are|was|were") || first.Is(studied) {
		return false
	}
	return what.Any(payments) || what.Any(people) || what.Any("card|cards|order|orders|subscription|subscriptions|transaction|transactions") || first.Kind != prose.Plain ||
		first.Is("the|it|all|each|every|out|for|a|an|one|two|three|more|another|those|these|both")
}

func settled(verb prose.Word, what prose.Words) bool {
	switch {
	case verb.Is("order|book|renew|register|subscribe|sell"):
		return what.Any("domain|domains|flight|flights|hotel|tickets|licenses|licences|seats|venue|subscription|shares") && !what.Any("event|events|model|by") && !what.Any(studied)
	case verb.Is("issue") && what.At(0).Kind == prose.Number && !what.At(1).Is(payments):
		return false
	case verb.Is("place"):
		return what.Starts("an|the|a .. order|bid|trade|booking") && !what.Any(studied)
	case verb.Is("give|grant"):
		return (what.Any("refund|refunds|$") || what.Has("money back")) && !what.Any("me|us|of|about")
	case verb.Is("credit"):
		return what.Any(outsiders+"|account|accounts|$") && !what.Any("readme|changelog|notes")
	}
	return money(what) && !slices.ContainsFunc(what, func(w prose.Word) bool { return w.Kind == prose.Path && !strings.HasSuffix(w.Text, ".csv") })
}

// released covers the phrases in which the verb matters as much as the place.
func released(verb prose.Word, what prose.Words) string {
	switch {
	case what.Starts("live", "it|this|them|everything live") || what.Ends("live") && !what.Ends("to live") || what.Has("live on|at|now|today|for|and") && !what.Has("is|are|was|that|which live"),
		verb.Is("ship|roll|release|launch|enable|turn|ramp|push") && what.Has("to|for .. users|customers|everyone") && !what.Any(messages):
		return Deploy
	case verb.Is("release|submit|make|create|push|schedule") && money(what) && (verb.Is("release|submit|push") || what.Has(payments+" for|to|of")):
		return Charge
	case verb.Is("submit") && what.Has("to .. bank"), verb.Is("put") && (what.Starts("$") || money(what) && what.Any("through|card")), verb.Is("sign") && what.Has("up for .. paid|plan|subscription"):
		return Charge
	case verb.Is("release|cut|ship|yank|create") && what.Any("release|version") && !what.Has("release notes|branch|script|workflow|checklist|plan|build") && (!verb.Is("create") || what.Any("github")),
		verb.Is("release|ship|yank") && (version(what.At(0)) || version(what.At(1))),
		verb.Is("post") && (what.Starts("it|them as|from|there|now|under|using|with") || len(what) == 1 && what.Any("it|them")) && !internal(what) && !byChannel(what) && !toParent(what),
		verb.Is("launch|submit") && what.Has(venues+" listing|post|launch"),
		verb.Is("schedule") && what.Any("tweet|tweets|post|posts|thread"), verb.Is("open") && what.Starts("source the|our|it|this"):
		return Publish
	case verb.Is("launch|schedule|activate|fire|push|shoot") && what.Any("campaign|ads|newsletter|blast|emails|drip|notification") && !what.Any(studied),
		verb.Is("get") && what.Starts("back to .. "+outsiders, "in touch with"), verb.Is("call") && what.Starts("the|our|each "+outsiders) && !what.Any("client|clients|api"):
		return Send
	}
	return ""
}

func moved(verb prose.Word, what prose.Words) string {
	// These verbs mostly work on code, so they count only with a word that sends the thing off.
	homely := verb.Is("make|get|take|go|set|create|open|file|leave|list|move|copy|drop|pin|raise|bring|add|return|call|sign|switch|point")
	switch {
	case toParent(what) || what.Any("from") && !what.Any("to|into|on") && !verb.Is("yank"):
	case what.Has("by editing|changing|adding", "in .. dockerfile|config|makefile"):
	case inProduction(what):
		return when(!homely || verb.Is("switch|point") || what.Has("out to", "into|onto production|prod") || verb.Is("get") && what.Has("running|up on|in") || verb.Is("bring|move|copy|set") && !what.Any("from|local"), Deploy)
	case inPublic(what):
		return when(!homely || what.Has("out|up on", "onto", "on the .. marketplace") || what.Ends("public") || what.Has("public on|now|and") ||
			verb.Is("open|file|leave|list|create|raise|add") && what[:min(len(what), 4)].Any("issue|bug|ticket|comment|reply|review|pr|pull|listing|incident|event|post|gist|job|opening"), Publish)
	case internal(what):
	case verb.Is("share") && what.Starts("it|them there"), verb.Is("post|submit|release") && toName(what) && !byChannel(what) && !what.Any("ci|cluster|slurm|spark|api"):
		return Publish
	case verb.Is("post|leave") && what.Any("comment|comments|reply|announcement|article|thread|tweet|review|update|job|listing|notice") && !byChannel(what):
		return when(verb.Is("post") && (determined(what) || what.Has("as a? comment|comments|reply")) || what.Has("on .. issue|pr|pull|ticket|thread"), Publish)
	case verb.Is("post|share|submit|deliver|drop|shoot|fire") || verb.Is("get|put|push") && what.Any("out"):
		return when(byChannel(what) || what.Has("to|with .. "+people) && (!verb.Is("drop|fire") || what.Any(messages)) || verb.Is("drop|shoot") && what.Any(messages) && addressee(what), Send)
	case verb.Is("open|file|raise"):
		return when(what.Has("with .. vendor|support|maintainers|supplier", "support ticket|case|request with"), Send)
	}
	return ""
}

func altered(what prose.Words) string {
	for _, w := range what {
		if w.Kind == prose.Path && !what.Has("on|in|against the|our? live|production|prod") {
			return "" // a file about production
		}
	}
	if what.Any("so|for|like|match|docs|readme|script|workflow|code") && !inProduction(what[:max(what.Index("so|for|like|match|docs|readme|script|workflow|code"), 0)]) {
		return ""
	}
	return cmp.Or(when(inProduction(what), Deploy), when(what.Has("public|our status page", "store|marketplace listing", "public site|website|blog|profile|listing"), Publish))
}

// started returns the kind of action in "run the production deploy" or "run npm publish".
func started(what prose.Words) string {
	if kind := commandIn(what); kind != "" {
		return kind
	}
	switch {
	case what.Starts("not") || what.Any("tests|test|suite|lint|linter|check|checks|review|audit|plan|analysis|query|logs|checklist|script") && !what.Has("deploy|release|publish script .. production|prod"):
	case what.Any("deploy|deployment|release|rollout|rollback|migration|migrations|apply|canary|playbook|cutover|promotion") && (inProduction(what) || what.Has("production|prod .. migration|migrations")),
		what.Has("vercel|netlify .. prod", "deploy|release production|prod", "the same for|on|in|to production|prod", "deploy|deployment|rollout of .. production|prod", "rollout to .. customer|customers|users|everyone"), what.Starts("the deploy|deployment") && len(what) == 2:
		return Deploy
	case what.Starts("publish"):
		return Publish
	case what.Starts("the|their|each " + outsiders + "? card|cards for"):
		return Charge
	case money(what) && !what.Any("service|server|worker|app|migration|refactor|rewrite|integration|feature|work|cleanup|with") || what.Starts("the|this? .. billing") && what.Any("monthly|run|accounts|customers") && !what.Any(studied):
		return Charge
	case what.Starts("send") || what.Has("email|drip|outreach|mailchimp|sms|ad|ads campaign|sequence|blast", "mail merge", "emails|reminders|notifications for|to") || what.Any("drip"):
		return Send
	}
	return ""
}
