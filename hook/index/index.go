// Package index reads the packed dictionaries that the compiler builds.
//
// A table.Dict with n keys and b buckets is three strings, all little-endian:
//
//	Seeds    b uint32s. A key's hash picks a bucket. A seed with its top bit set is the slot of
//	         the bucket's only key; any other seed is mixed with the hash to give the slot.
//	Offsets  n uint32s, one a slot: where its record starts, then four bits of its key's hash.
//	Records  each the key's length in one byte, the key, the value's length as a varint, the value.
//
// Every hash leads to some slot, so a look-up ends by comparing the key.
//
// A hook call pays for each stretch of its tables that it touches, far more than for the look-up.
// So the four bits turn most misses away before they reach a record, and the records of common
// terms stand together at the front.
//
// Most values are postings: three bytes each, a uint16 that numbers a document or a class, then
// an int8 weight. With three specialists, the records
//
//	"sql"   -> (0, 40) (2, 10)
//	"slow"  -> (0, 15) (1, 20)
//
// score the prompt "slow sql" as 55, 20 and 10.
package index

import "deputy/hook/table"

// Direct marks a seed that is itself a slot.
const Direct = 1 << 31

// The low bits of an offset repeat those of its key's hash.
const (
	TagBits = 4
	TagMask = 1<<TagBits - 1
)

// Hash is FNV-1a with a final mix, which spreads short keys over the high bits too.
func Hash(key string) uint64 {
	h := uint64(14695981039346656037)
	for i := range len(key) {
		h = (h ^ uint64(key[i])) * 1099511628211
	}
	return (h ^ h>>29) * 0xbf58476d1ce4e5b9
}

// Bucket picks one of n buckets for a hash.
func Bucket(hash uint64, n int) int { return int((hash >> 32) * uint64(n) >> 32) }

// Slot picks one of n slots for a hash under its bucket's seed.
func Slot(hash uint64, seed uint32, n int) int {
	h := hash ^ uint64(seed)*0x9e3779b97f4a7c15
	return Bucket((h^h>>32)*0x94d049bb133111eb, n)
}

// Get returns the value of key, or "" if there is none.
func Get(d *table.Dict, key string) string { return Find(d, key, Hash(key)) }

// Find is [Get] for a key whose hash is already known.
func Find(d *table.Dict, key string, hash uint64) string {
	if d.Seeds == "" {
		return ""
	}
	seed := word(d.Seeds, Bucket(hash, len(d.Seeds)/4))
	slot := int(seed &^ Direct)
	if seed&Direct == 0 {
		slot = Slot(hash, seed, len(d.Offsets)/4)
	}
	offset := word(d.Offsets, slot)
	if offset&TagMask != uint32(hash)&TagMask {
		return ""
	}
	if found, value := Record(d.Records[offset>>TagBits:]); found == key {
		return value
	}
	return ""
}

// Record returns the record that a string starts with.
func Record(s string) (key, value string) {
	at, size := 1+int(s[0]), 0
	key = s[1:at]
	for shift := 0; ; shift += 7 {
		size |= int(s[at]&0x7f) << shift
		if at++; s[at-1] < 0x80 {
			return key, s[at : at+size]
		}
	}
}

func word(s string, i int) uint32 {
	s = s[4*i : 4*i+4]
	return uint32(s[0]) | uint32(s[1])<<8 | uint32(s[2])<<16 | uint32(s[3])<<24
}

// Postings is a packed list of weighted documents or classes.
type Postings string

// MaxID is the highest number that a posting can hold.
const MaxID = 1<<16 - 1

// AppendPosting packs one posting.
func AppendPosting(to []byte, id int, weight int8) []byte {
	return append(to, byte(id), byte(id>>8), byte(weight))
}

// Len is the number of postings.
func (p Postings) Len() int { return len(p) / 3 }

// At returns the i-th posting.
func (p Postings) At(i int) (id int, weight int32) {
	p = p[3*i : 3*i+3]
	return int(p[0]) | int(p[1])<<8, int32(int8(p[2]))
}

// Weight returns the weight of one document or class, or 0.
func (p Postings) Weight(id int) int32 {
	for i := range p.Len() {
		if at, weight := p.At(i); at == id {
			return weight
		}
	}
	return 0
}

// AddTo adds each weight, multiplied by times, to its score, and returns the highest of those scores.
func (p Postings) AddTo(scores []int32, times int32) (highest int32) {
	for ; len(p) >= 3; p = p[3:] {
		score := &scores[int(p[0])|int(p[1])<<8]
		*score += times * int32(int8(p[2]))
		highest = max(highest, *score)
	}
	return highest
}
