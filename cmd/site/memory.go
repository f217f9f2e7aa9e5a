package main

import (
	"os"
	"runtime"
	"runtime/debug"
)

// deferFirstCollection lets the heap reach about 40 MB before the garbage collector
// first runs. A rebuild keeps most of what it allocates, so early passes free little.
func deferFirstCollection() {
	if os.Getenv("GOGC") == "" {
		usual := debug.SetGCPercent(1000)
		runtime.AddCleanup(new([32]byte), func(percent int) { debug.SetGCPercent(percent) }, usual)
	}
}
