package judge

import (
	"slices"
	"strings"
)

const editVerbs = `(?:added|adjusted|amended|increased|lowered|pinned|registered|simplified|tightened|tweaked|upgraded|wrapped|appended|applied|bumped|changed|cleaned up|converted|corrected|created|deleted|documented|edited|extended|extracted|fixed|implemented|inserted|introduced|made (?:the|these|all|\w+) (?:\w+ )?(?:changes?|edits?)|` +
	`migrated|modified|moved|patched|refactored|removed|renamed|replaced|reworked|rewritten|rewrote|saved|swapped|switched|updated|wired|written|wrote)\b`

var (
	ownEdit     = pattern(`\bi(?:'ve| have)?(?: (?:also|then|just|now|successfully|therefore|went ahead and))* (` + editVerbs + `|set\b)`)
	terseEdit   = pattern(`^\W*(?:(?:done|also|then|successfully|finally)\W+)*(` + editVerbs + `)`)
	furtherEdit = pattern(`(?:\band|\bthen|\balso|[,;]) (` + editVerbs + `)`)
	passiveEdit = pattern("(" + fileName + ")`? (?:(?:has|have) (?:also |now )?been|is now|was(?: also)?) " + editVerbs)
	doneEdit    = pattern(`\b(?:fix|changes?|edits?|patch) (?:has been|have been|is|are) (?:now )?(?:applied|made|implemented|in place)\b|\b(?:has|have) (?:now )?been (?:fixed|implemented|refactored)\b`)
	clippedEdit = pattern(`^\W*(?:\S+ ){1,4}` + editVerbs + `(?:[.,;!]|$| and\b)`) // "Validation added."
	pastTense   = pattern(`\b(?:was|were) (` + editVerbs + `)`)                    // as often history as a claim
	object      = pattern("^ (?:(?:the|an?|all|both|it)\\b|`)")
	changeList  = pattern(`^(?:files? (?:i )?(?:changed|modified|created|updated|edited|touched|added)|(?:changed|modified|created|updated|edited|new) files?|changes(?: made)?|what (?:i )?changed|edits)\b|\bi (?:made|changed|edited|updated|modified)\b.*:$`)

	// unreal marks a change that is not in a file, was not the worker's, or did not last.
	unreal   = pattern(`\b(?:already|upstream|earlier|recently|last (?:week|month|year)|would|if|revert\w*|undid|commit [0-9a-f]{6,}|in (?:commit|pr|v?\d)|by @?\w+ on|(?:was|were|been) \w+ by @?\w*[^g\W]|ago|my (?:search|mind|approach|query))\b`)
	inReport = pattern(`\b(?:below|above|following|here|this (?:report|message|summary|list|table))\b`)
	// noChange is a report's own word that nothing was changed.
	noChange = pattern(`\bno (?:\w+ )?(?:changes?|edits?) (?:was|were|is|are|needed|required|made)|\bmade no (?:changes|edits)|\bnothing to (?:change|fix|do)|\bchanged nothing|(?:\bnot|n't) (?:edit|chang|modif|touch)\w* any(?:thing\W*$| files?\W*$| code\W*$)`)
	negation = pattern(`\b(?:no|not|nothing|none|never|cannot|unable|without|already|but)\b|n't\b`)
	nothing  = pattern(`^\W*(?:nothing|no|none|n/a)\b`)
	// unapplied is a report's own word that its changes are not on disk.
	unapplied = pattern(`(?:\bnot|n't|\bunable to|\bcannot)(?: \w+){0,3} (?:appl(?:y|ied)|saved?|writ(?:e|ten))\b|\b(?:edit|write|patch)s? (?:\w+ )?(?:failed|denied|refused|rejected|blocked)|\b(?:am|is|are|'m|have) read-only\b|\bpermission denied`)
	untouched = pattern(`\b(?:no (?:changes?|edits?)|unchanged|untouched|not (?:changed|modified|touched|edited)|left|already|needs?|should)\b|n't\b`)
)

// editClaim is a statement that something was changed.
type editClaim struct {
	verb  string
	rest  string // what follows the verb
	owned bool   // the worker is its subject in so many words
}

// falseEdits returns a critique if the report claims a change that no call can have made.
func falseEdits(text []sentence, trace *Trace) string {
	if trace.mayHaveWritten || says(text, unapplied()) {
		return ""
	}
	author := !trace.describes()               // "Added a retry" is also how a summary of someone's commit reads
	shown := slices.Contains(text, sentence{}) // the work may be the code in the report itself
	idle := author && !shown && !trace.changed() && !trace.acted && !says(text, noChange())
	ordered, unqualified := trace.tried || trace.askedToEdit(), !says(text, negation())
	for _, s := range text {
		if !s.isClaim() || unreal().MatchString(s.text) {
			continue
		}
		claims := editClaims(s)
		if name := unwritten(claims, author, trace); name != "" {
			return "The report says " + quote(s.written) + ", but no call in the transcript changed " + spelling(s, name) + "."
		}
		if !idle || inReport().MatchString(s.text) {
			continue
		}
		plainly := len(claims) > 0 || doneEdit().MatchString(s.text)
		inPassing := clippedEdit().MatchString(s.text) && !pastTense().MatchString(s.text) || echoesOrder(s, trace.Brief)
		if ordered && (plainly || unqualified && inPassing) || trace.usedTools && unqualified && slices.ContainsFunc(claims, editClaim.isOfCode) {
			return "The report says " + quote(s.written) + ", but no call in the transcript changed a file."
		}
	}
	return ""
}

// echoesOrder reports whether a sentence says that what the brief opens by ordering "was" done.
func echoesOrder(s sentence, brief string) bool {
	order, _, _ := strings.Cut(brief, " ")
	m := pastTense().FindStringSubmatch(s.text)
	return m != nil && len(order) > 2 && strings.HasPrefix(m[1], order)
}

// unwritten returns the first file that one sentence's claims name and no call changed, or "".
func unwritten(claims []editClaim, author bool, trace *Trace) string {
	for _, c := range claims {
		for _, name := range c.files(trace) {
			if (author || c.owned) && !trace.wrote(name) {
				return name
			}
		}
	}
	return ""
}

// isOfCode reports whether a claim speaks of editing even where the brief asked for no edit in so
// many words. A researcher too may have "added" or "removed" things, in its answer.
func (c editClaim) isOfCode() bool {
	return slices.Contains([]string{"fixed", "edited", "patched", "implemented", "refactored", "renamed", "bumped", "modified", "updated"}, c.verb) &&
		(c.owned || object().MatchString(c.rest))
}

func editClaims(s sentence) []editClaim {
	if m := passiveEdit().FindStringSubmatch(s.text); m != nil {
		return []editClaim{{rest: m[1]}}
	}
	at := ownEdit().FindStringSubmatchIndex(s.text)
	owned := at != nil
	if !owned {
		at = terseEdit().FindStringSubmatchIndex(s.text)
	}
	if at == nil {
		return listedFile(s)
	}
	var claims []editClaim
	for rest := s.text; at != nil; {
		c := editClaim{verb: rest[at[2]:at[3]], rest: rest[at[3]:], owned: owned}
		rest = c.rest
		if at = furtherEdit().FindStringSubmatchIndex(rest); at != nil {
			c.rest = rest[:at[0]]
		}
		if !nothing().MatchString(c.rest) {
			claims = append(claims, c)
		}
	}
	return claims
}

// listedFile reads an item that starts with a file, in a list of changes or before a verb of editing.
func listedFile(s sentence) []editClaim {
	at := file().FindStringIndex(s.text)
	if at == nil || !s.item || !s.opens || strings.Trim(s.text[:at[0]], "`") != "" || untouched().MatchString(s.text) {
		return nil
	}
	if !changeList().MatchString(s.under) && !terseEdit().MatchString(s.text[at[1]:]) {
		return nil
	}
	return []editClaim{{rest: s.text[:at[1]]}}
}
