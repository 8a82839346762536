package terms

// negation follows one clause to find what the person does not want: "don't add tests", "no need
// for a review". A negative that describes a symptom ("the rows don't render") negates nothing.
type negation struct {
	state   negationState
	subject bool // the clause has named something, so that a "don't" is no longer an order
}

type negationState uint8

const (
	affirmed    negationState = iota
	afterDo                   // an opening "do", which "not" would make an order
	afterNot                  // "no", "not" or a descriptive "don't", which "need" and its kin would complete
	negatedRest               // up to the end of the clause
)

// negates takes the next word of the clause and reports whether it is negated.
func (n *negation) negates(word string) bool {
	before := n.state
	if before == negatedRest && word != "but" && word != "just" && word != "instead" {
		return true
	}
	n.state = affirmed
	switch word {
	case "dont", "never":
		if n.state = afterNot; !n.subject {
			n.state = negatedRest
		}
	case "skip", "forget", "nevermind":
		if !n.subject {
			n.state = negatedRest
		}
	case "do", "lets":
		if !n.subject {
			n.state = afterDo
		}
	case "not", "no":
		if n.state = afterNot; word == "not" && before == afterDo {
			n.state = negatedRest
		}
	case "need", "want", "bother", "worry", "care", "asking", "interested", "looking":
		if n.subject = true; before == afterNot {
			n.state = negatedRest
		}
	case "but", "just", "so":
		n.subject = false
	case "please", "pls", "and", "ok", "okay", "nope", "nah", "also", "actually", "yeah", "yes":
	default:
		n.subject = true
	}
	return false
}
