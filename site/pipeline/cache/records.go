package cache

import (
	"fmt"

	"github.com/playsite/playsite/site/tools/digest"
)

// record is the stored result of one task. Its data is a blob, so that saving the
// index does not write every record again.
type record struct {
	_     struct{} `cbor:",toarray"`
	Data  digest.Sum
	Blobs []digest.Sum // kept for as long as the record is
	Idle  int

	used  bool
	value any // the data, once it is decoded
}

// Recall gives the value stored under name, if it is a T and its blobs are all still there.
func Recall[T any](c *Cache, name string) (*T, bool) {
	stored, known := c.use(name)
	if value, ok := known.(*T); ok || stored == nil {
		return value, ok
	}
	value := new(T)
	if data, err := c.Get(stored.Data); err != nil || decode(data, value) != nil {
		return nil, false
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	stored.value = value
	return value, true
}

func (c *Cache) use(name string) (stored *record, value any) {
	c.mu.Lock()
	defer c.mu.Unlock()
	stored, ok := c.index.Records[name]
	if !ok {
		return nil, nil
	}
	for _, sum := range stored.Blobs {
		if _, ok := c.index.Blobs[sum]; !ok {
			return nil, nil
		}
	}
	stored.used = true
	return stored, stored.value
}

// Keep stores a value under name, in place of any earlier one. It gives the value
// as Recall would, so that a fresh result and a stored one cannot differ.
func Keep[T any](c *Cache, name string, value T, blobs []digest.Sum) (kept *T, err error) {
	var sum digest.Sum
	kept = new(T)
	withEncoded(value, func(data []byte) {
		if err := decode(data, kept); err != nil {
			panic(fmt.Errorf("%s cannot be stored: %w", name, err))
		}
		sum, err = c.Put(data)
	})
	c.mu.Lock()
	defer c.mu.Unlock()
	if err == nil {
		c.index.Records[name] = &record{Data: sum, Blobs: blobs, used: true, value: kept}
		c.changed = true
	}
	return kept, err
}
