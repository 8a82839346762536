package tune

import (
	"os"
	"strconv"
	"sync"
)

var M = map[string]float64{}
var mu sync.Mutex

func P(name string, d float64) float64 {
	mu.Lock()
	defer mu.Unlock()
	if v, ok := M[name]; ok {
		return v
	}
	if s := os.Getenv("T_" + name); s != "" {
		d, _ = strconv.ParseFloat(s, 64)
	}
	M[name] = d
	return d
}
