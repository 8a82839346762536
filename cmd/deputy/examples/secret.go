package examples

import (
	"regexp"
	"slices"
	"strings"
	"sync"
	"unicode"
)

// Losing an innocent example costs little and keeping a secret costs much, so these rules are broad.
var (
	// Any word can be a password or a token, so to speak of one is enough.
	alwaysSecret = pattern(`pas+ ?(w[or]{1,2}d|wd|phrase|code)|\b(pwd?|p/w|psk|creds|credential|mnemonic|cv[vc]|ssn|iban|passport|wi-?fi|decrypt|keystore)s?\b`,
		`(token|secret|\b(api|access|private|encryption|licen[cs]e)[ -]?key)\b|\b(pin (code|number)|(my|the|card|sim) pin)\b|maiden name|social security`,
		`\b(seed|recovery|backup|wallet|vault|security|access|door|unlock|verification|sms) (phrase|word|code|answer)s?\b`,
		`\b(log ?|sign ?|get )in (with|as|using)\b|\buse \S+ to (log ?|sign ?|get )in`,
		`passwort|kennwort|wachtwoord|mot de passe|contrase[nñ]a|\b(senha|clave|has[lł]o)\b|парол|密码|密碼|パスワード|비밀번호`)
	// These words have innocent senses, so they need a value.
	credential  = `(\w*(key|token|secret|pass)|pin|auth|authorization|authenticate|bearer|cookie|log ?[io]n|sign ?in|t?otp|[2m]fa|salt|unlock|combination)s?`
	speaksOfOne = pattern(`\b(` + credential + `|username|admin|root|account|card|licen[cs]e|(id|tax|insurance) number)\b`)
	givesOne    = pattern(`\b` + credential + `( (for|to|of|on)( \S+){1,3})?["' ]*(=|:|>|(is|was)\b)|\bcode( is|:)? \d{3}|\buser[:=]? ?\w+,? (\S+ )?\pL+\d`)
	valueLike   = pattern(`\d{4}|\d\d[ -]\d\d|\pL{3}\d|\d\pL{3}|\pL\d+\pL|[\pL\d][!@#$%^&*+][\pL\d]|\S / \S|(\w+-){3}\w`)

	shaped = pattern(
		// Addresses and headers.
		`://[^\s/]*@|\S:\S+@\w|@\S+ ?[/:] ?\S+[!#$%&*\d]|(?i:[?&#][\w-]*(key|sig|signature|auth|code|sid|session)=|\bbearer \S)`,
		// Commands.
		`\s(-[uU] ?|--user[ =])\S+[:%]\S|\s-[\w-]*(key|pass|auth)[ =]\S|(?i:identified by)|\bAUTH \S`,
		`\b(mysql\w*|mariadb|mongo\w*|sqlcmd|sshpass|redis-cli|ldap\w+|openssl|login|(un)?zip|7z)\b.*\s-[pPakw]`,
		// Keys by their start, then UUIDs, hex and codes in groups.
		`-----(BEGIN|END) |\b(eyJ|AKIA|ASIA|AIza|([sprw]k|gh[pousr]|github_pat|glpat|xox[a-z]|xapp|hf|npm|pypi|whsec|shpat|gsk)[-_])[\w-]{12}`,
		`(?i:[\da-f]{8}(-[\da-f]{4}){3}|[\da-f]{20}|\b[\da-f]{5}-[\da-f]{5}\b)|(\b[A-Z\d]{4,6}-){2}[A-Z\d]{4}|(\b\w{4}-){3}\w{4}\b|(\b[A-Z\d]{4} ){3}[A-Z\d]{4}\b`,
		// What password rules make people write: a word with digits or signs.
		`\b[A-Z][a-z]+\w*([!@#$%&*]\w*\d|\d\w*[!@#$%&*]|[!#$%&*][A-Z])|[A-Za-z]{3}\d[a-z]{2}|\b[A-Z][a-z]*\d[a-z]+\d|\b[A-Za-z]{5,}\d\d+\b`,
		// IBANs and IDs with letters, then cards, even if one is mistyped or part of it reads as a date.
		`(?i:\b[a-z]{2}\d\d ?[a-z]{4} ?\d{4}|\b[a-z]{2}( ?\d\d){3} ?[a-d]\b)|\b\d{7,8}-?[A-Z]\b|\b[A-Z]{5}\d{4}[A-Z]\b`,
		`\d([\s\pZ\p{Pd}/_]{0,3}\d){12}`)
	date       = pattern(`\b20\d\d-[01]\d-[0-3]\d`)
	longNumber = pattern(`\d([ .-]?\d){8}`)

	keyLike   = pattern(`[A-Za-z\d+/_-]{16,}|[A-Za-z\d]{12,}|(\b[a-z]{4} ){3}[a-z]{4}\b`)
	wordPart  = pattern(`[A-Z]?[a-z]+|[A-Z]+|\d+`)
	unsayable = pattern(`[b-df-hj-np-tv-xz]{7}`)
	camelHump = pattern(`([a-z])([A-Z])`)
)

// pattern joins alternatives, and compiles them only if a command needs them.
func pattern(alternatives ...string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(strings.Join(alternatives, "|")) })
}

// holdsSecret reports whether a text may hold a password, a key, or a card, account or ID number.
func holdsSecret(text string) bool {
	// DB_PASS and apiKey are spoken as "db pass" and "api key".
	spoken := strings.ToLower(strings.ReplaceAll(camelHump().ReplaceAllString(text, "$1 $2"), "_", " "))
	return alwaysSecret().MatchString(spoken) || givesOne().MatchString(spoken) ||
		speaksOfOne().MatchString(spoken) && valueLike().MatchString(text) ||
		shaped().MatchString(text) || longNumber().MatchString(date().ReplaceAllString(text, "date")) ||
		slices.ContainsFunc(keyLike().FindAllString(text, -1), looksRandom) || listsWords(text)
}

// looksRandom tells a key from a name or a path, which is made of a few parts that can be said.
func looksRandom(run string) bool {
	const shortestPart, longestWord = 3, 20
	parts := wordPart().FindAllString(run, -1)
	letters := len(strings.Join(parts, ""))
	return len(parts) > 4 && letters < shortestPart*len(parts) || unsayable().MatchString(strings.ReplaceAll(run, " ", "")) ||
		slices.ContainsFunc(parts, func(part string) bool { return len(part) >= longestWord })
}

// listsWords finds a recovery phrase: twelve short words in a row with no grammar between them.
func listsWords(text string) bool {
	const shortestPhrase = 12
	grammar := strings.Fields("the and for with are not but from should was its your does how why would these them has")
	run := 0
	for _, word := range strings.FieldsFunc(strings.ToLower(text), func(r rune) bool { return unicode.IsSpace(r) || strings.ContainsRune(",.)0123456789", r) }) {
		if len(word) < 3 || len(word) > 8 || strings.ContainsFunc(word, func(r rune) bool { return r < 'a' || r > 'z' }) || slices.Contains(grammar, word) {
			run = 0
		} else if run++; run == shortestPhrase {
			return true
		}
	}
	return false
}
