package main

import (
	"runtime"

	"golang.org/x/sys/unix"
)

// askForHugePages spares a rebuild its page faults, which are a sixth of its time where the system gives
// huge pages only on request, as Ubuntu does. The request stays with the memory, which the heap then reuses.
func askForHugePages() {
	_ = unix.Madvise(make([]byte, firstHeap), unix.MADV_HUGEPAGE) // a system may have none
	runtime.GC()
}
