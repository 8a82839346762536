package mph_test

import (
	"maps"
	"slices"
	"strconv"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"deputy/compiler/mph"
	"deputy/hook/index"
)

func TestHitsAndMissesMatchAMap(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		key := rapid.StringN(0, 4, mph.MaxKey)
		m := rapid.MapOf(key, rapid.StringN(1, 99, -1)).Draw(t, "map")
		dict, err := mph.FromMap(m)
		if err != nil {
			t.Fatal(err)
		}
		if slots := len(dict.Offsets) / 4; len(m) > 0 && slots != len(m) {
			t.Fatalf("%d slots for %d keys is not minimal", slots, len(m))
		}
		for _, k := range slices.AppendSeq(rapid.SliceOf(key).Draw(t, "others"), maps.Keys(m)) {
			if got := index.Get(&dict, k); got != m[k] {
				t.Fatalf("%q gives %q, want %q", k, got, m[k])
			}
		}
		if again, _ := mph.FromMap(m); again != dict {
			t.Fatal("the order of the records changed the result")
		}
	})
}

func words(n int) map[string]string {
	m := map[string]string{}
	for i := range n {
		m["word"+strconv.Itoa(i)] = strconv.Itoa(i)
	}
	return m
}

func TestManySimilarKeys(t *testing.T) {
	m := words(100000)
	dict, err := mph.FromMap(m)
	if err != nil {
		t.Fatal(err)
	}
	for key, want := range m {
		if index.Get(&dict, key) != want || index.Get(&dict, key+"x") != "" {
			t.Fatalf("wrong answer for %q or its neighbour", key)
		}
	}
}

func TestRefusals(t *testing.T) {
	for want, records := range map[string][]mph.Record{
		"two are the same":   {{Key: "a"}, {Key: "a"}},
		"limit of 255 bytes": {{Key: strings.Repeat("k", 256)}},
	} {
		if _, err := mph.Build(records); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

// TestDocumentedExample is the example in the comment of package index.
func TestDocumentedExample(t *testing.T) {
	dict, err := mph.FromMap(map[string]string{"sql": "\x00\x00\x28\x02\x00\x0a", "slow": "\x00\x00\x0f\x01\x00\x14"})
	if err != nil {
		t.Fatal(err)
	}
	scores := make([]int32, 3)
	for _, word := range []string{"slow", "sql", "unknown"} {
		index.Postings(index.Get(&dict, word)).AddTo(scores, 1)
	}
	if want := []int32{55, 20, 10}; !slices.Equal(scores, want) {
		t.Errorf("got %v, want %v", scores, want)
	}
}

func BenchmarkLookup(b *testing.B) {
	m := words(25000)
	dict, _ := mph.FromMap(m)
	sorted, asked := slices.Sorted(maps.Keys(m)), slices.Collect(maps.Keys(words(50000))) // half of them miss
	run := func(name string, has func(string) bool) {
		b.Run(name, func(b *testing.B) {
			for i := 0; b.Loop(); i++ {
				has(asked[i%len(asked)])
			}
		})
	}
	run("perfect-hash", func(key string) bool { return index.Get(&dict, key) != "" })
	run("map", func(key string) bool { return m[key] != "" })
	run("binary-search", func(key string) bool { _, ok := slices.BinarySearch(sorted, key); return ok })
}
