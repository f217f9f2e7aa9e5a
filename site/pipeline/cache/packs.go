package cache

import (
	"errors"
	"io"
	"maps"
	"os"
	"path/filepath"
	"slices"

	"github.com/playsite/playsite/site/tools/digest"
)

// ErrDamaged means that a blob on disk is not what was stored. Reset mends it.
var ErrDamaged = errors.New("the cache is damaged")

const (
	packPattern = "playsite-*.pack"
	maxPacks    = 16
)

type location struct {
	_      struct{} `cbor:",toarray"`
	Pack   string
	Offset int64
	Size   int64
}

// Put stores a blob.
func (c *Cache) Put(data []byte) (digest.Sum, error) {
	sum := digest.Of(data)
	c.mu.Lock()
	defer c.mu.Unlock()
	if _, ok := c.index.Blobs[sum]; ok {
		return sum, nil
	}
	if err := c.append(sum, data); err != nil {
		return sum, cannotWrite(err)
	}
	return sum, nil
}

// Get reads a blob back, and checks it.
func (c *Cache) Get(sum digest.Sum) ([]byte, error) {
	c.mu.Lock()
	at := c.index.Blobs[sum]
	pack := c.packs[at.Pack]
	c.mu.Unlock()
	data, err := readBlob(pack, at, sum)
	if err != nil {
		c.mu.Lock()
		defer c.mu.Unlock()
		if c.index.Blobs[sum] == at {
			delete(c.index.Blobs, sum) // so that Put stores it afresh
		}
	}
	return data, err
}

func readBlob(pack *os.File, at location, sum digest.Sum) ([]byte, error) {
	data := make([]byte, at.Size)
	if _, err := io.ReadFull(io.NewSectionReader(pack, at.Offset, at.Size), data); err != nil || digest.Of(data) != sum {
		return nil, ErrDamaged
	}
	return data, nil
}

func (c *Cache) create() (*os.File, error) {
	if err := os.MkdirAll(c.dir, 0o755); err != nil {
		return nil, err
	}
	return os.CreateTemp(c.dir, packPattern)
}

func (c *Cache) append(sum digest.Sum, data []byte) error {
	if c.writing == nil {
		pack, err := c.create()
		if err != nil {
			return err
		}
		c.writing, c.written = pack, 0
		c.packs[filepath.Base(pack.Name())] = pack
	}
	if _, err := c.writing.WriteAt(data, c.written); err != nil {
		return err
	}
	c.index.Blobs[sum] = location{Pack: filepath.Base(c.writing.Name()), Offset: c.written, Size: int64(len(data))}
	c.written += int64(len(data))
	return nil
}

// openPacks opens every pack now, so that it stays readable if another process
// removes it, and forgets the blobs of those already gone.
func (c *Cache) openPacks() {
	for name := range c.liveBytes() {
		if pack, err := os.Open(filepath.Join(c.dir, filepath.Base(name))); err == nil {
			c.packs[name] = pack
		}
	}
	maps.DeleteFunc(c.index.Blobs, func(_ digest.Sum, at location) bool { return c.packs[at.Pack] == nil })
}

func (c *Cache) liveBytes() map[string]int64 {
	live := map[string]int64{}
	for _, at := range c.index.Blobs {
		live[at.Pack] += at.Size
	}
	return live
}

// compact moves blobs out of packs that are mostly waste, too many, or removed
// by another process. It keeps the cache within twice the size of what is live.
func (c *Cache) compact() error {
	live := c.liveBytes()
	largest := slices.Max(append(slices.Collect(maps.Values(live)), 0))
	leaving := map[string]bool{}
	for name, size := range live {
		info, err := os.Stat(filepath.Join(c.dir, name))
		if err != nil || 2*size < info.Size() || len(live) > maxPacks && size < largest {
			leaving[name] = true
		}
	}
	c.writing = nil
	if len(leaving) == 0 {
		return nil
	}
	for sum, at := range maps.Clone(c.index.Blobs) {
		if !leaving[at.Pack] {
			continue
		}
		data, err := readBlob(c.packs[at.Pack], at, sum)
		if err != nil {
			delete(c.index.Blobs, sum)
			continue
		}
		if err := c.append(sum, data); err != nil {
			return err
		}
	}
	return nil
}

// removeUnusedFiles is best effort: what it cannot remove now, a later run will.
func (c *Cache) removeUnusedFiles() {
	live := c.liveBytes()
	for name, pack := range c.packs {
		if _, ok := live[name]; !ok {
			_ = pack.Close()
			delete(c.packs, name)
		}
	}
	entries, _ := os.ReadDir(c.dir)
	for _, entry := range entries {
		if ours, _ := filepath.Match(packPattern, entry.Name()); ours && c.packs[entry.Name()] == nil {
			_ = os.Remove(filepath.Join(c.dir, entry.Name()))
		}
	}
}
