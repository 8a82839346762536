package transcript

import (
	"bytes"
	"encoding/binary"
	"math/bits"
)

// crowded is the distance between quotes below which a search for each costs more than reading on.
const crowded = 32

// closingQuote returns the index of the first quote that is not escaped, or -1. Where quotes are
// crowded, as in short strings and in JSON inside JSON, it reads eight bytes at a time. Where they
// are rare, it leaps from one to the next.
func closingQuote(text []byte) int {
	for at, limit := 0, crowded/2; ; {
		// Until the eight bytes before are known, they count as backslashes, which settles nothing.
		for before := ^uint64(0); at < limit && at+8 <= len(text); at += 8 {
			word := binary.LittleEndian.Uint64(text[at : at+8])
			quotes, slashes := marks(word, '"'), marks(word, '\\')
			afterOne := (slashes<<8 | before>>56) &^ (slashes<<16 | before>>48)
			for doubtful := quotes &^ afterOne; doubtful != 0; doubtful &= doubtful - 1 {
				if i := at + bits.TrailingZeros64(doubtful)/8; !endsInEscape(text[:i]) {
					return i
				}
			}
			if before = slashes; quotes != 0 {
				limit = at + crowded
			}
		}
		next := bytes.IndexByte(text[at:], '"')
		if next < 0 {
			return -1
		}
		if at += next; !endsInEscape(text[:at]) {
			return at
		}
		if at++; next < crowded/4 {
			limit = at + crowded
		}
	}
}

// marks sets the top bit of each of the eight bytes that equals b, and no other bit.
func marks(word uint64, b byte) uint64 {
	const ones, low = 0x0101010101010101, 0x7f7f7f7f7f7f7f7f
	x := word ^ ones*uint64(b)
	return ^(x&low + low | x | low)
}

// endsInEscape reports whether text ends in an odd number of backslashes.
func endsInEscape(text []byte) bool {
	odd := false
	for i := len(text) - 1; i >= 0 && text[i] == '\\'; i-- {
		odd = !odd
	}
	return odd
}
