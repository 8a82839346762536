package router

import (
	"strconv"

	"deputy/hook/index"
	"deputy/hook/table"
	"deputy/hook/token"
)

// ExampleKey is the key under which Catalog.Examples holds a prompt: a hash of its words, so that
// letter case and punctuation make no difference and the table holds no prompt.
func ExampleKey(prompt string) string {
	var sum uint64
	for s := token.Scan(prompt); s.Next(); {
		sum = 31*sum + index.Hash(s.Word())
	}
	if sum == 0 {
		sum = index.Hash(prompt)
	}
	return strconv.FormatUint(sum, 36)
}

// maxExample is the length in bytes of the longest prompt that is compared with the examples.
const maxExample = 4096

// recall answers a prompt that is, word for word, one of the user's examples. What is learned from
// examples is only ever likely; for the example itself the user has given the answer.
func (r *Router) recall(d *Decision, prompt string) bool {
	if r.catalog.Personal == nil || len(prompt) > maxExample {
		return false
	}
	switch class := index.Get(&r.catalog.Examples, ExampleKey(prompt)); class {
	case "":
		return false
	case table.SilenceClass:
		d.Silence = LikeOrdinary
	default:
		d.Row, d.Shapes = nil, [3]Shape{{class, 1}}
		r.applyRubric(&d.Ranking)
		d.Picks = Picks(d.Candidates)
	}
	return true
}
