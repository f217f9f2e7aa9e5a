// Package cache keeps what one run of the program can save the next: task
// records, the blobs they produced, and the hashes of files on disk.
//
// On disk it is one checksummed index, replaced atomically, and pack files that
// only their creator appends to. Processes can therefore share a cache with no
// lock: the last index saved wins, and whatever is missing or damaged is a miss.
package cache

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"sync"

	lru "github.com/hashicorp/golang-lru/v2"

	"github.com/playsite/playsite/site/tools/digest"
)

const (
	indexName = "playsite.index"
	// maxIdle is how many whole builds a record outlives without being used, which
	// lets work survive a short visit to another branch.
	maxIdle = 8
)

// Cache is safe for concurrent use.
type Cache struct {
	dir    string
	recent *lru.Cache[digest.Sum, []byte]

	mu      sync.Mutex
	index   index
	packs   map[string]*os.File
	writing *os.File
	written int64
	changed bool
	whole   bool // all that the portal needs has been used since the last save
}

// Open loads the cache in dir, or starts an empty one.
func Open(dir string) (*Cache, error) {
	if err := os.MkdirAll(dir, 0o755); err != nil {
		return nil, fmt.Errorf("cannot make the cache folder (choose another with --cache): %w", err)
	}
	c := &Cache{dir: dir, recent: newRecentFiles(), packs: map[string]*os.File{}}
	if !c.load() {
		c.Reset()
	}
	return c, nil
}

func (c *Cache) load() bool {
	data, err := os.ReadFile(filepath.Join(c.dir, indexName))
	if err != nil || c.index.decode(data) != nil {
		return false
	}
	c.openPacks()
	return true
}

// Reset forgets everything.
func (c *Cache) Reset() {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.index = index{map[string]*record{}, map[digest.Sum]location{}, map[string]*stampedSum{}}
}

// UsedWhole says that all that the portal needs has just been used. Only then does what
// went unused grow older: a command that needs one theme says nothing about the rest.
func (c *Cache) UsedWhole() {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.whole = true
}

// Save evicts what is unused and writes the index, if anything has changed.
// No task may be running, for its blobs have no record yet.
func (c *Cache) Save() error {
	c.mu.Lock()
	defer c.mu.Unlock()
	if !c.changed {
		return nil
	}
	if c.whole {
		c.age()
	}
	c.dropUnusedBlobs()
	if err := c.compact(); err != nil {
		return cannotWrite(err)
	}
	if err := c.replaceIndex(c.index.encode()); err != nil {
		return cannotWrite(err)
	}
	c.changed, c.whole = false, false
	c.removeUnusedFiles()
	return nil
}

func (c *Cache) dropUnusedBlobs() {
	live := make(map[digest.Sum]bool, len(c.index.Blobs))
	for _, record := range c.index.Records {
		live[record.Data] = true
		for _, sum := range record.Blobs {
			live[sum] = true
		}
	}
	maps.DeleteFunc(c.index.Blobs, func(sum digest.Sum, _ location) bool { return !live[sum] })
}

// age forgets the records and the hashes that have long gone unused.
func (c *Cache) age() {
	for name, record := range c.index.Records {
		record.Idle++
		if record.used {
			record.Idle, record.used = 0, false
		}
		if record.Idle > maxIdle {
			delete(c.index.Records, name)
		}
	}
	// Hashes of files that this run did not look at may serve another command,
	// so they go only once they far outnumber the rest.
	unused := 0
	for _, known := range c.index.Sums {
		if !known.used {
			unused++
		}
	}
	if 4*unused > 3*len(c.index.Sums) {
		maps.DeleteFunc(c.index.Sums, func(_ string, known *stampedSum) bool { return !known.used })
	}
}

func (c *Cache) replaceIndex(content io.Reader) error {
	file, err := c.create()
	if err != nil {
		return err
	}
	_, err = io.Copy(file, content)
	err = errors.Join(err, file.Close())
	if err == nil {
		err = os.Rename(file.Name(), filepath.Join(c.dir, indexName))
	}
	if err != nil {
		_ = os.Remove(file.Name())
	}
	if errors.Is(err, fs.ErrNotExist) {
		return nil // another process saved meanwhile and swept our file away; its index serves as well
	}
	return err
}

// Close releases the cache's files without saving.
func (c *Cache) Close() {
	c.mu.Lock()
	defer c.mu.Unlock()
	for _, pack := range c.packs {
		_ = pack.Close()
	}
}

func cannotWrite(err error) error { return fmt.Errorf("cannot write to the cache: %w", err) }
