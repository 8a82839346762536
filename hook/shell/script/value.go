package script

import (
	"slices"

	"deputy/hook/shell/partial"
)

// value is what an expression may be.
type value struct {
	texts  []string // the strings that it may be; none if it is unknown
	items  []value  // the elements of a list, or the key and value of a pair
	name   string   // the identifier that it was last reached by: "path" for os.path
	module bool     // it is a library for files or processes
	key    string   // the keyword with which it is passed
}

func textOf(texts ...string) value { return value{texts: texts[:min(len(texts), maxChoices)]} }

// choices returns the strings that the value may be, with an unknown one if there are none.
func (v value) choices() []string {
	if len(v.texts) == 0 {
		return []string{partial.Unknown}
	}
	return v.texts
}

// elements returns what a loop over the value sees. A glob stands for all that it matches.
func (v value) elements() []value {
	if v.items != nil {
		return v.items
	}
	return []value{v}
}

func (v value) item(i int) value { return nth(v.items, i) }

func nth(values []value, i int) value {
	if i < 0 || i >= len(values) {
		return value{}
	}
	return values[i]
}

// mapped applies f to each string that the value may be.
func (v value) mapped(f func(string) string) value {
	texts := make([]string, len(v.texts))
	for i, text := range v.texts {
		texts[i] = f(text)
	}
	return textOf(texts...)
}

// union is a value that may be any of the given ones.
func union(values ...value) value {
	var all value
	for _, v := range values {
		all.texts = append(all.texts, v.texts[:min(len(v.texts), maxChoices-len(all.texts))]...)
		if all.items == nil {
			all.items = v.items
		}
	}
	return all
}

// combined applies f to every pair of strings that two values may be.
func combined(a, b value, f func(a, b string) string) value {
	var texts []string
	tries := 0
	for _, x := range a.choices() {
		for _, y := range b.choices() {
			if tries++; tries > maxChoices {
				return textOf(texts...)
			}
			if len(x)+len(y) <= maxLength {
				texts = append(texts, f(x, y))
			}
		}
	}
	return textOf(texts...)
}

func concatenated(a, b value) value {
	if a.items != nil && b.items != nil && len(a.items)+len(b.items) <= maxChoices {
		return value{items: slices.Concat(a.items, b.items)}
	}
	return combined(a, b, func(a, b string) string { return a + b })
}
