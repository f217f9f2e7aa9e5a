package cache

import (
	"time"

	"github.com/playsite/playsite/site/tools/digest"
)

// A file could change again within the resolution of its times, which is two
// seconds on FAT, so a younger file is hashed every time.
const settleTime = 2 * time.Second

// stamp is what the file system says of a file without reading it.
type stamp struct {
	_        struct{} `cbor:",toarray"`
	Size     int64
	Modified int64
	Changed  int64
	Inode    uint64
}

type stampedSum struct {
	_     struct{} `cbor:",toarray"`
	Stamp stamp
	Sum   digest.Sum
	used  bool
}

// SumFile hashes a file, or recalls its hash when its stamp has not changed.
func (c *Cache) SumFile(path string) (sum digest.Sum, size int64, err error) {
	current, err := stampOf(path)
	if err != nil {
		return digest.Sum{}, 0, err
	}
	c.mu.Lock()
	known := c.index.Sums[path]
	if known != nil {
		known.used = true
	}
	c.mu.Unlock()
	if known != nil && known.Stamp == current {
		return known.Sum, current.Size, nil
	}

	settled := time.Since(time.Unix(0, max(current.Modified, current.Changed))) > settleTime
	sum, size, err = c.hashFile(path, current.Size)
	if err != nil {
		return digest.Sum{}, 0, err
	}
	// The stamp stands for the hash only if the file kept still while it was read.
	if after, _ := stampOf(path); settled && after == current {
		c.remember(path, current, sum)
	}
	return sum, size, nil
}

// Wrote notes the hash of a file that this program has just written.
func (c *Cache) Wrote(path string, sum digest.Sum) {
	if current, err := stampOf(path); err == nil {
		c.remember(path, current, sum)
	}
}

func (c *Cache) remember(path string, current stamp, sum digest.Sum) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.index.Sums[path] = &stampedSum{Stamp: current, Sum: sum, used: true}
	c.changed = true
}
