package main

import (
	"os"
	"runtime"
	"runtime/debug"
	"runtime/metrics"
)

// firstHeap is how far the heap may grow before any garbage is collected. Most rebuilds need no more.
const firstHeap = 72 << 20

// paceCollector spares a small heap from being collected after every image or two.
// A large one is collected a little sooner than usual, since it decides the peak of memory.
func paceCollector(struct{}) {
	if os.Getenv("GOGC") != "" {
		return
	}
	const smallest = 4 << 20 // the runtime takes no heap for smaller
	const leastPercent = 80
	live := []metrics.Sample{{Name: "/gc/heap/live:bytes"}}
	metrics.Read(live)
	percentToFill := 100*firstHeap/max(int64(live[0].Value.Uint64()), smallest) - 100
	debug.SetGCPercent(int(max(percentToFill, leastPercent)))
	runtime.AddCleanup(new([32]byte), paceCollector, struct{}{}) // runs after the next pass
}
