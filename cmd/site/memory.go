package main

import (
	"os"
	"runtime"
	"runtime/debug"
	"runtime/metrics"
)

// heapRoom is the least that may be allocated between two passes of the garbage collector.
const heapRoom = 40 << 20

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
	debug.SetGCPercent(int(max(leastPercent, 100*heapRoom/max(live[0].Value.Uint64(), smallest))))
	runtime.AddCleanup(new([32]byte), paceCollector, struct{}{}) // runs after the next pass
}
