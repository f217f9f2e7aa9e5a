package workers_test

import (
	"errors"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/playsite/playsite/site/tools/workers"
)

func TestWorkWithinWorkSharesTheTurns(t *testing.T) {
	var running, done atomic.Int64
	part := func(int) error {
		defer running.Add(-1)
		if running.Add(1) > int64(workers.Count()) {
			return errors.New("more parts are running than there are turns")
		}
		time.Sleep(time.Millisecond)
		done.Add(1)
		return nil
	}
	var all sync.WaitGroup
	for range 5 {
		all.Go(func() {
			workers.InTurn(func() {
				if err := workers.Each(4, func(int) error { return workers.Each(3, part) }); err != nil {
					t.Error(err)
				}
			})
		})
	}
	all.Wait()
	if done.Load() != 5*4*3 {
		t.Errorf("%d parts were done", done.Load())
	}
}

func TestAPanicInAPartIsTheCallers(t *testing.T) {
	err := workers.Guard(func() error {
		return workers.Each(50, func(i int) error { return make([]error, 40)[i] })
	})
	if err == nil || !strings.Contains(err.Error(), "index out of range") || !strings.Contains(err.Error(), "workers/workers_test.go") {
		t.Errorf("the error is %v", err)
	}
}
