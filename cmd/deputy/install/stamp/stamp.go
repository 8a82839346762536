// Package stamp tells whether files have changed, without reading them.
package stamp

import (
	"crypto/sha256"
	"encoding/hex"
	"strconv"
	"time"
)

// Stamp is what changes about a file or a folder when its content does. It is zero for a path at
// which nothing can be found.
type Stamp struct {
	Inode    uint64 `json:"inode"`
	Size     int64  `json:"size"`
	Modified int64  `json:"modified"` // in nanoseconds
	Changed  int64  `json:"changed"`  // unlike Modified, no program can set it back
}

// Sheet stamps each path once, for the readings that follow one moment.
type Sheet struct {
	start  time.Time
	stamps map[string]Stamp
}

// NewSheet returns a sheet for files that are read from now on.
func NewSheet() *Sheet { return &Sheet{start: time.Now(), stamps: map[string]Stamp{}} }

// Sum digests the stamps of some paths. It is not settled if one of them changed so near the
// sheet's start, or after it, that a reading may have missed the change.
func (s *Sheet) Sum(paths []string) (sum string, settled bool) {
	text := make([]byte, 0, 64*len(paths))
	settled = true
	for _, path := range paths {
		stamp, ok := s.stamps[path]
		if !ok {
			stamp = Of(path)
			s.stamps[path] = stamp
		}
		settled = settled && !s.recent(stamp)
		text = strconv.AppendUint(text, stamp.Inode, 16)
		for _, n := range [...]int64{stamp.Size, stamp.Modified, stamp.Changed} {
			text = strconv.AppendInt(append(text, ' '), n, 16)
		}
		text = append(text, '\n')
	}
	digest := sha256.Sum256(text)
	return hex.EncodeToString(digest[:]), settled
}

// Settle waits until no path stamped so far can change again and keep its stamp. A sync usually
// follows an edit at once, and this wait is far shorter than compiling twice.
func (s *Sheet) Settle() {
	for _, stamp := range s.stamps {
		if s.recent(stamp) {
			time.Sleep(time.Until(time.Unix(0, stamp.Changed).Add(stamp.tick())))
		}
	}
	s.start = time.Now()
}

// recent reports whether a path may have changed again unseen. A time in the future comes from
// another machine's clock and says nothing.
func (s *Sheet) recent(stamp Stamp) bool {
	changed, tick := time.Unix(0, stamp.Changed), stamp.tick()
	return changed.After(s.start.Add(-tick)) && changed.Before(time.Now().Add(tick))
}

// tick is the longest step of the file system's clock, which on old ones counts whole seconds.
func (s Stamp) tick() time.Duration {
	if s.Changed%int64(time.Second) == 0 {
		return 2 * time.Second
	}
	return 20 * time.Millisecond
}
