// Package memo remembers what many cards share and is costly to work out, such
// as a parsed template or decoded art. Keys hold the hash of the content, so an
// answer is never stale.
package memo

import "sync"

// Table holds results up to a budget, past which it starts afresh. It is safe for concurrent use.
type Table[K comparable, V any] struct {
	Budget int

	mu      sync.Mutex
	spent   int
	results map[K]func() (V, error)
}

// Get gives the result for a key, working it out once however many ask at a time.
// A failure is not remembered.
func (t *Table[K, V]) Get(key K, cost int, work func() (V, error)) (V, error) {
	t.mu.Lock()
	result, known := t.results[key]
	if !known {
		if t.spent += cost; t.results == nil || t.spent > t.Budget {
			t.results, t.spent = map[K]func() (V, error){}, cost
		}
		result = sync.OnceValues(work)
		t.results[key] = result
	}
	t.mu.Unlock()

	value, err := result()
	if err != nil {
		t.mu.Lock()
		defer t.mu.Unlock()
		delete(t.results, key)
	}
	return value, err
}
