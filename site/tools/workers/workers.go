// Package workers shares the processors among all that the program does.
//
// There is one turn for each processor. A piece of work waits for a turn, and its
// parts spread only over turns that nobody is using. So work within work never
// runs more at once, or holds more memory, than the machine has processors for.
package workers

import (
	"fmt"
	"path"
	"runtime"
	"sync"
	"sync/atomic"
)

var turns = make(chan struct{}, runtime.GOMAXPROCS(0))

// Count is the number of turns.
func Count() int { return cap(turns) }

// InTurn waits for a turn, and does some work in it. The work must not wait for another.
func InTurn(work func()) {
	turns <- struct{}{}
	defer endTurn()
	work()
}

func endTurn() { <-turns }

// Each does some work for each number below a count: itself, and in any turns that
// are free. It stops at the first error. A panic in any part is the caller's.
func Each(count int, work func(i int) error) error {
	var next atomic.Int64
	var failure atomic.Pointer[error]
	doNext := func() (more bool) {
		i := int(next.Add(1)) - 1
		if i >= count || failure.Load() != nil {
			return false
		}
		if err := Guard(func() error { return work(i) }); err != nil {
			failure.CompareAndSwap(nil, &err)
		}
		return true
	}

	var helpers sync.WaitGroup
	for more := true; more; more = doNext() {
		for spare := count - int(next.Load()) - 1; spare > 0 && takeFreeTurn(); spare-- {
			helpers.Go(func() {
				defer endTurn()
				for more := true; more; {
					more = doNext()
				}
			})
		}
	}
	helpers.Wait()

	first := failure.Load()
	if first == nil {
		return nil
	}
	if p, panicked := (*first).(*Panic); panicked { //nolint:errorlint // only Guard's own
		panic(p)
	}
	return *first
}

// Together is Each for some functions.
func Together(parts ...func()) {
	_ = Each(len(parts), func(i int) error {
		parts[i]()
		return nil
	})
}

func takeFreeTurn() bool {
	select {
	case turns <- struct{}{}:
		return true
	default:
		return false
	}
}

// Panic is a fault in the program.
type Panic struct {
	Value any
	Place string // the file and line of our source
}

func (p *Panic) Error() string { return fmt.Sprintf("%v, in %s", p.Value, p.Place) }

// placeOfPanic is for a deferred function to call.
func placeOfPanic() string {
	const deferred = 2 // the frames of this function and of its caller
	for skip := deferred; ; skip++ {
		_, file, line, ok := runtime.Caller(skip)
		if dir := path.Base(path.Dir(file)); !ok || dir != "runtime" && dir != "sync" {
			return fmt.Sprintf("%s/%s:%d", dir, path.Base(file), line)
		}
	}
}

// Guard gives some work's error or, if it panics, a *Panic.
func Guard(work func() error) (err error) {
	defer func() {
		switch value := recover().(type) {
		case nil:
		case *Panic:
			err = value
		default:
			err = &Panic{value, placeOfPanic()}
		}
	}()
	return work()
}
