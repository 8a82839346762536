package transcript

import "bytes"

const (
	// MaxText is how much of each string is kept in a row too long to be read in place.
	MaxText = 128 << 10
	// MaxRow is the size past which a row is lost, even with its strings cut.
	MaxRow = 8 << 20
)

// shrinker copies a row piece by piece, cutting each string at MaxText. A row that holds an image
// or a whole file stays valid JSON, so the call or the result that it records is not lost.
type shrinker struct {
	row      []byte
	inString bool
	escaped  bool // the last piece ended on the backslash of an escape
	room     int  // what is left of MaxText for the current string
}

func (s *shrinker) write(piece []byte) {
	for len(piece) > 0 && len(s.row) < MaxRow {
		if s.inString {
			piece = s.writeString(piece)
			continue
		}
		end := bytes.IndexByte(piece, '"') + 1
		if s.inString, s.room = end > 0, MaxText; end == 0 {
			end = len(piece)
		}
		s.row, piece = append(s.row, piece[:end]...), piece[end:]
	}
}

// writeString takes what belongs to the current string, and returns the rest of the piece.
func (s *shrinker) writeString(piece []byte) []byte {
	if s.escaped {
		s.keep(piece[:1])
		s.escaped, piece = false, piece[1:]
	}
	end := closingQuote(piece)
	if end < 0 {
		s.keep(piece)
		s.escaped = endsInEscape(piece)
		return nil
	}
	if s.keep(piece[:end]); endsInEscape(s.row) {
		s.row = s.row[:len(s.row)-1] // the cut fell inside an escape
	}
	s.row, s.inString = append(s.row, '"'), false
	return piece[end+1:]
}

func (s *shrinker) keep(text []byte) {
	n := min(len(text), s.room)
	s.row, s.room = append(s.row, text[:n]...), s.room-n
}
