package transcript

// cursor walks one line of JSON in a single pass. Nearly all of a transcript is long strings, and
// leaping from quote to quote over them is several times faster than a parser that reads each byte.
type cursor struct {
	text   []byte
	at     int
	broken bool
}

// peek returns the next byte that is not space, or 0 at the end.
func (c *cursor) peek() byte {
	for ; c.at < len(c.text); c.at++ {
		if b := c.text[c.at]; b > ' ' {
			return b
		}
	}
	return 0
}

func (c *cursor) fail() {
	c.at, c.broken = len(c.text), true
}

// enter steps into an object or an array, and skips a value of any other type.
func (c *cursor) enter(bracket byte) bool {
	if c.peek() != bracket {
		c.value()
		return false
	}
	c.at++
	return true
}

// more reports whether the object or array has another element, and leaves it if not.
func (c *cursor) more() bool {
	switch c.peek() {
	case ',':
		c.at++
	case '}', ']':
		c.at++
		return false
	case 0:
		c.fail()
		return false
	}
	return true
}

// key returns a member's name and moves to its value.
func (c *cursor) key() []byte {
	name := c.word()
	if c.peek() != ':' {
		c.fail()
		return nil
	}
	c.at++
	return name
}

// word returns a string that needs no unescaping, or nil for a value of another type.
func (c *cursor) word() []byte {
	if v := c.value(); len(v) >= 2 && v[0] == '"' {
		return v[1 : len(v)-1]
	}
	return nil
}

func (c *cursor) truth() bool { return string(c.value()) == "true" }

// value returns the next value whole.
func (c *cursor) value() Value {
	first := c.peek()
	start := c.at
	switch first {
	case '"':
		c.skipString()
	case '{', '[':
		c.skipNested()
	default:
		for c.at < len(c.text) && !endsScalar(c.text[c.at]) {
			c.at++
		}
		if c.at == start {
			c.fail()
		}
	}
	if c.broken {
		return nil
	}
	return c.text[start:c.at]
}

func endsScalar(b byte) bool { return b == ',' || b == '}' || b == ']' || b <= ' ' }

func (c *cursor) skipString() {
	end := closingQuote(c.text[c.at+1:])
	if end < 0 {
		c.fail()
		return
	}
	c.at += end + 2
}

func (c *cursor) skipNested() {
	for depth := 0; c.at < len(c.text); {
		switch c.text[c.at] {
		case '"':
			c.skipString()
			continue
		case '{', '[':
			depth++
		case '}', ']':
			depth--
		}
		if c.at++; depth == 0 {
			return
		}
	}
	c.fail()
}
