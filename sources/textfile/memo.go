package textfile

import (
	"runtime"
	"sync"
	"sync/atomic"
)

// Memo remembers what was read from each path. The zero value is ready, and safe for concurrent use.
type Memo[T any] struct { //nolint:forbidigo // a type parameter
	lock    sync.Mutex
	results map[string]func() (T, error)
}

// Get returns the result of load(path), which it calls only the first time.
func (m *Memo[T]) Get(path string, load func(string) (T, error)) (T, error) {
	m.lock.Lock()
	result, ok := m.results[path]
	if !ok {
		if m.results == nil {
			m.results = map[string]func() (T, error){}
		}
		result = sync.OnceValues(func() (T, error) { return load(path) })
		m.results[path] = result
	}
	m.lock.Unlock()
	return result()
}

// Parallel calls read for each number below n, on enough goroutines to hide the wait for the disk.
func Parallel(n int, read func(i int)) {
	var next atomic.Int64
	var readers sync.WaitGroup
	for range min(n, 2*runtime.GOMAXPROCS(0)) {
		readers.Go(func() {
			for i := int(next.Add(1)); i <= n; i = int(next.Add(1)) {
				read(i - 1)
			}
		})
	}
	readers.Wait()
}
