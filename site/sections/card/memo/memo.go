// Package memo remembers what many cards share and is costly to work out, such
// as a parsed template or decoded art. A key holds the hash of the content, and a
// file is only ever read as the content of that hash, so an answer is never stale.
package memo

import (
	"math"
	"sync"

	"github.com/hashicorp/golang-lru/v2/simplelru"
)

// Table holds results up to a budget, past which it forgets those unused for longest.
// It is safe for concurrent use.
type Table[K comparable, V any] struct {
	Budget int

	mu      sync.Mutex
	spent   int
	results *simplelru.LRU[K, *result[V]]
}

type result[V any] struct {
	cost int

	mu    sync.Mutex
	known bool
	value V
}

// Get gives the result for a key, working it out once however many ask at a time.
// A failure is neither remembered nor shared, since it may be one reader's alone.
func (t *Table[K, V]) Get(key K, cost int, work func() (V, error)) (V, error) {
	r := t.place(key, cost)
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.known {
		return r.value, nil
	}
	value, err := work()
	if err == nil {
		r.value, r.known = value, true
	}
	return value, err
}

func (t *Table[K, V]) place(key K, cost int) *result[V] {
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.results == nil {
		refund := func(_ K, r *result[V]) { t.spent -= r.cost }
		t.results, _ = simplelru.NewLRU(math.MaxInt, refund) // any size above zero is valid
	}
	if r, ok := t.results.Get(key); ok {
		return r
	}
	for t.spent+cost > t.Budget && t.results.Len() > 0 {
		t.results.RemoveOldest()
	}
	r := &result[V]{cost: cost}
	t.results.Add(key, r)
	t.spent += cost
	return r
}
