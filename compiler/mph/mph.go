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
	"slices"

	"deputy/hook/index"
	"deputy/hook/table"
)

// MaxKey is the length in bytes of the longest key.
const MaxKey = math.MaxUint8

const (
	keysPerBucket = 2
	maxSeed       = 1 << 20
)

// Record is a key with its value.
type Record struct {
	Key, Value string
}

// FromMap builds the dictionary that holds the pairs of m.
func FromMap(m map[string]string) (table.Dict, error) {
	records := make([]Record, 0, len(m))
	for key, value := range m {
		records = append(records, Record{key, value})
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
		size += 1 + len(r.Key) + len(r.Value)
	}
	if size > math.MaxInt32 {
		return table.Dict{}, fmt.Errorf("the records take %d bytes, over the limit of 2 GiB", size)
	}
	seeds, owners, ok := place(hashes)
	if !ok {
		return table.Dict{}, fmt.Errorf("no perfect hash for %d keys: two are the same or hash alike", len(records))
	}
	offsets, packed := make([]byte, 4, 4*len(records)+4), make([]byte, 0, size)
	for _, owner := range owners {
		r := records[owner-1]
		packed = append(append(append(packed, byte(len(r.Key))), r.Key...), r.Value...)
		offsets = binary.LittleEndian.AppendUint32(offsets, uint32(len(packed)))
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
