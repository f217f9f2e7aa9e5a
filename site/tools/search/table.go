package search

import (
	"maps"
	"slices"
)

// shardSize balances the bytes of one look-up against the length of the list of shards.
const shardSize = 10_000

// Store publishes one file of the index, and gives the hash that names it.
type Store func(data []byte) string

// Table is sorted lines, each a key, a space and a value, cut into shards.
type Table struct {
	Starts []string `json:"starts"` // each shard's first key
	Shards []string `json:"shards"`
}

func writeTable(rows map[string]*row, store Store) (table Table, keys []string) {
	table = Table{Starts: []string{}, Shards: []string{}}
	keys = slices.Sorted(maps.Keys(rows))
	var shard []byte
	for i, key := range keys {
		if len(shard) == 0 {
			table.Starts = append(table.Starts, key)
		}
		shard = append(shard, key+" "...)
		shard = append(shard, rows[key].value...)
		shard = append(shard, '\n')
		if i+1 == len(keys) || len(shard)+len(rows[keys[i+1]].value) > shardSize {
			table.Shards = append(table.Shards, store(shard))
			shard = make([]byte, 0, shardSize)
		}
	}
	return table, keys
}

type row struct {
	value []byte
	last  int // the latest entry in it, counted from 1
}

func rowOf(rows map[string]*row, key string) *row {
	r := rows[key]
	if r == nil {
		r = &row{}
		rows[key] = r
	}
	return r
}
