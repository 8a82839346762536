package transcript

import (
	"bytes"
	"encoding/json"
	"strings"
	"testing"
)

// BenchmarkScan compares reading entries with merely finding the lines, on rows like a worker's.
func BenchmarkScan(b *testing.B) {
	source, _ := json.Marshal(strings.Repeat("\tif err := run(ctx, \"build\"); err != nil {\n\t\treturn err\n\t}\n", 60))
	result := `{"type":"user","message":{"content":[{"type":"tool_result","content":` + string(source) + `}]},"toolUseResult":{"stdout":` + string(source) + "}}\n"
	data := []byte(strings.Repeat(session+"\n"+result, 1000))
	b.Run("lines", func(b *testing.B) {
		b.SetBytes(int64(len(data)))
		for b.Loop() {
			for line := range bytes.Lines(data) {
				_ = line
			}
		}
	})
	b.Run("entries", func(b *testing.B) {
		b.SetBytes(int64(len(data)))
		for b.Loop() {
			if err := Scan(bytes.NewReader(data), func(*Entry) {}); err != nil {
				b.Fatal(err)
			}
		}
	})
}
