// Package harness is what the benchmarks share. A failure ends them.
package harness

import (
	"cmp"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"time"
)

// Check panics on an error, so that what is deferred is done.
func Check(err error) {
	if err != nil {
		log.Panic(err)
	}
}

// Must is Check for a call that gives a value.
func Must[T any](value T, err error) T {
	Check(err)
	return value
}

// Median is zero for no values.
func Median[T cmp.Ordered](values []T) (median T) {
	if len(values) == 0 {
		return median
	}
	return slices.Sorted(slices.Values(values))[len(values)/2]
}

// Ran is a command that has ended well.
type Ran struct {
	*os.ProcessState
	Output    string
	Wall, CPU time.Duration
}

// Run runs a command in a folder.
func Run(dir string, words ...string) Ran {
	cmd, start := exec.Command(words[0], words[1:]...), time.Now()
	cmd.Dir = dir
	output, err := cmd.CombinedOutput()
	if err != nil {
		log.Panicf("%s: %v\n%s", cmd, err, output)
	}
	state := cmd.ProcessState
	return Ran{state, string(output), time.Since(start), state.UserTime() + state.SystemTime()}
}

// Remove removes some of a folder's files and folders.
func Remove(dir string, names ...string) {
	for _, name := range names {
		Check(os.RemoveAll(filepath.Join(dir, name)))
	}
}

// Weight is the bytes of all the files under a name.
func Weight(name string) (size int64) {
	Check(filepath.Walk(name, func(_ string, info os.FileInfo, err error) error {
		if err == nil && !info.IsDir() {
			size += info.Size()
		}
		return err
	}))
	return size
}
