// Package mph builds the minimal perfect hashes that package index reads.
//
// The method is hash and displace (Belazzougui, Botelho and Dietzfelbinger, "Hash, displace, and
// compress", 2009): keys fall into small buckets, and each bucket, largest first, searches for a
// seed that sends its keys to free slots. Buckets of one key take the slots that are left.
package mph

import (
	"encoding/binary"
	"fmt"
	"math"
	"math/bits"
	"slices"

	"deputy/hook/index"
	"deputy/hook/table"
)

// MaxKey is the length in bytes of the longest key.
const MaxKey = math.MaxUint8

const (
	keysPerBucket = 3
	maxSeed       = 1 << 20
)

// Record is a key with its value.
type Record struct {
	Key, Value string
	Uses       int // how often the key is likely to be asked for; the commonest are stored first
}

// FromMap builds the dictionary that holds the pairs of m.
func FromMap(m map[string]string) (table.Dict, error) {
	records := make([]Record, 0, len(m))
	for key, value := range m {
		records = append(records, Record{Key: key, Value: value})
	}
	return Build(records)
}

// Build packs records, whose keys must differ. Their order does not affect the result.
func Build(records []Record) (table.Dict, error) {
	if len(records) == 0 {
		return table.Dict{}, nil
	}
	hashes := make([]uint64, len(records))
	size := 0
	for i, r := range records {
		if len(r.Key) > MaxKey {
			return table.Dict{}, fmt.Errorf("the key %.40q is over the limit of %d bytes", r.Key, MaxKey)
		}
		hashes[i] = index.Hash(r.Key)
		size += 4 + len(r.Key) + len(r.Value)
	}
	if size > math.MaxUint32>>index.TagBits {
		return table.Dict{}, fmt.Errorf("the records take %d bytes, over the limit of 256 MiB", size)
	}
	seeds, owners, ok := place(hashes)
	if !ok {
		return table.Dict{}, fmt.Errorf("no perfect hash for %d keys: two are the same or hash alike", len(records))
	}
	var byUse [bits.UintSize + 1][]int // slots, by the order of magnitude of their use
	for slot, owner := range owners {
		rank := bits.LeadingZeros(uint(records[owner-1].Uses))
		byUse[rank] = append(byUse[rank], slot)
	}
	offsets, packed := make([]byte, 4*len(records)), make([]byte, 0, size)
	for _, slot := range slices.Concat(byUse[:]...) {
		r, tag := records[owners[slot]-1], uint32(hashes[owners[slot]-1])&index.TagMask
		binary.LittleEndian.PutUint32(offsets[4*slot:], uint32(len(packed))<<index.TagBits|tag)
		packed = append(append(packed, byte(len(r.Key))), r.Key...)
		packed = append(binary.AppendUvarint(packed, uint64(len(r.Value))), r.Value...)
	}
	return table.Dict{Seeds: string(seeds), Offsets: string(offsets), Records: string(packed)}, nil
}

// place returns the packed seeds and, for each slot, the number of its key counting from 1.
func place(hashes []uint64) (seeds []byte, owners []int32, ok bool) {
	buckets := make([][]int32, len(hashes)/keysPerBucket+1)
	largest := 0
	for key, hash := range hashes {
		b := index.Bucket(hash, len(buckets))
		buckets[b] = append(buckets[b], int32(key))
		largest = max(largest, len(buckets[b]))
	}
	seeds, owners = make([]byte, 4*len(buckets)), make([]int32, len(hashes))
	free := 0
	for size := largest; size > 0; size-- {
		for b, keys := range buckets {
			if len(keys) != size {
				continue
			}
			var seed uint32
			if size == 1 {
				free += slices.Index(owners[free:], 0)
				seed, owners[free] = index.Direct|uint32(free), keys[0]+1
			} else if seed, ok = displace(keys, hashes, owners); !ok {
				return nil, nil, false
			}
			binary.LittleEndian.PutUint32(seeds[4*b:], seed)
		}
	}
	return seeds, owners, true
}

// displace finds the first seed that gives each key a free slot, and takes those slots.
func displace(keys []int32, hashes []uint64, owners []int32) (uint32, bool) {
	for seed := range uint32(maxSeed) {
		placed := 0
		for _, key := range keys {
			slot := index.Slot(hashes[key], seed, len(owners))
			if owners[slot] != 0 {
				break
			}
			owners[slot] = key + 1
			placed++
		}
		if placed == len(keys) {
			return seed, true
		}
		for _, key := range keys[:placed] {
			owners[index.Slot(hashes[key], seed, len(owners))] = 0
		}
	}
	return 0, false
}
