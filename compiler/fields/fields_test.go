package fields_test

import (
	"strings"
	"testing"

	"deputy/compiler/fields"
	"deputy/hook/token"
)

func TestPositive(t *testing.T) {
	for text, want := range map[string]string{
		"Tunes SQL. DO NOT USE FOR: redis, e.g. keys. Reads plans.": "Tunes SQL. Reads plans.",
		"Use for charts, not for maps.":                             "Use for charts,",
		"Tunes SQL. Don't use when:\n- redis\n- kafka\nReads plans": "Tunes SQL. Reads plans",
		"Tunes SQL. For caches, see cache-warden.":                  "Tunes SQL.",
		"Use when pages do not render or the cache is not found.":   "Use when pages do not render or the cache is not found.",
		"For teams that use SQL.":                                   "For teams that use SQL.",
	} {
		if kept, _ := fields.Positive(text); strings.Join(strings.Fields(kept), " ") != want {
			t.Errorf("%q keeps %q, want %q", text, kept, want)
		}
	}
}

func TestWordingsOfAnExclusion(t *testing.T) {
	for _, text := range []string{
		"Do **NOT** use for redis. SQL", "SQL. Doesn't handle redis.", "SQL. Won't cover redis.", "SQL, never for redis.", "SQL. Dont use for redis",
		"SQL. Not appropriate for redis.", "SQL. This isn't for redis.", "SQL. Avoid this skill for redis.", "SQL. Skip if it is redis.",
		"SQL, excluding redis.", "SQL. Non-goals: redis.", "Use cache-warden instead for redis. SQL", "Use cache-warden for redis instead. SQL",
		"For redis, prefer cache-warden. SQL", "Tunes stores (not for redis (any version)) that speak SQL.", "Not for redis; use it for SQL.",
		"**Do not use for:**\n- redis\nSQL", "Do not use for:\n1. kafka\n2. redis\nSQL", "Not for:\n• redis\nSQL", "Not for redis。SQL",
		"SQL. Do not\nuse for kafka\nand redis.", "Do not use for\nKafka,\nMongo or redis.\nSQL", "Not for redis\nSQL",
	} {
		if kept, _ := fields.Positive(text); strings.Contains(kept, "redis") || !strings.Contains(kept, "SQL") {
			t.Errorf("%q keeps %q", text, kept)
		}
	}
}

func weigh(texts ...fields.Text) fields.Weights {
	a := fields.NewAnalyser(token.Stem)
	return a.Weigh(a.Analyse(texts), fields.Specialists(func(string) float64 { return 0 }))
}

func TestExclusionsAttractNothing(t *testing.T) {
	w := weigh(fields.Text{
		Name: "tuner", Description: "Tunes SQL. Do not use for Redis or SQL dumps.",
		Body: "Redis is different.\n\n## When not to use\n\nKafka\n\n### Really\n\nPulsar\n\n## Steps\n\nDo not use this for:\n\n- Mongo\n\nVacuum first.",
	})
	for term, want := range map[string]bool{"sql": true, "vacuum": true, "redis": false, "kafka": false, "pulsar": false, "mongo": false} {
		if got := w[term] != nil; got != want {
			t.Errorf("%s is indexed: %t, want %t", term, got, want)
		}
	}
}

func TestFieldsAndRarity(t *testing.T) {
	w := weigh(
		fields.Text{Name: "a", Description: "Handles kafka topics", Body: "redis"},
		fields.Text{Name: "b", Description: "Handles redis eviction"},
		fields.Text{Name: "c", Body: "# Zebra\n\nHandles stripes"},
	)
	if redis := w["redis"]; redis[0].Weight >= redis[1].Weight {
		t.Errorf("a body counts as much as a description: %v", redis)
	}
	if w["handl"][0].Weight >= w["kafka"][0].Weight {
		t.Error("a word that every entry has counts as much as a rare one")
	}
	if w["kafka topic"] == nil || w["zebra"][0].Weight < w["kafka"][0].Weight {
		t.Error("a phrase is missing, or a body does not stand in for a missing description")
	}
}

func FuzzPositive(f *testing.F) {
	f.Add("SQL (not for redis). Do not use for:\n1. a\nb; use it for c")
	f.Fuzz(func(t *testing.T, text string) {
		kept, excluded := fields.Positive(text)
		if size := func(s string) int { return len(s) - strings.Count(s, "\n") }; size(kept)+size(excluded) != size(text) {
			t.Fatalf("%q and %q are not the whole text", kept, excluded)
		}
	})
}
