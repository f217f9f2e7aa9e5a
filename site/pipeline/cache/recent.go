package cache

import (
	"os"

	lru "github.com/hashicorp/golang-lru/v2"

	"github.com/playsite/playsite/site/tools/digest"
	"github.com/playsite/playsite/site/tools/workers"
)

// A file is hashed, searched for keys, searched for names and parsed, all within a moment.
// Holding the last few small ones in memory has each read from disk once.

// LargestShared is the size of the largest file that is held.
const LargestShared = 512 << 10

func newRecentFiles() *lru.Cache[digest.Sum, []byte] {
	const perWorker = 16
	recent, _ := lru.New[digest.Sum, []byte](perWorker * workers.Count()) // which fails only for no room
	return recent
}

// ReadFile gives a file's content, unless it no longer has a hash. A small one's is shared, and must not be modified.
func (c *Cache) ReadFile(path string, sum digest.Sum) (data []byte, isSame bool, err error) {
	if data, held := c.recent.Get(sum); held {
		return data, true, nil
	}
	data, found, err := c.readAndHold(path)
	return data, found == sum, err
}

func (c *Cache) readAndHold(path string) ([]byte, digest.Sum, error) {
	data, err := os.ReadFile(path)
	if err != nil {
		return nil, digest.Sum{}, err
	}
	sum := digest.Of(data)
	if len(data) <= LargestShared {
		c.recent.Add(sum, data)
	}
	return data, sum, nil
}

// hashFile is digest.OfFile, given the size to expect.
func (c *Cache) hashFile(path string, size int64) (digest.Sum, int64, error) {
	if size > LargestShared {
		return digest.OfFile(path)
	}
	data, sum, err := c.readAndHold(path)
	return sum, int64(len(data)), err
}
