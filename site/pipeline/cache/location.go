package cache

import (
	"os"
	"path/filepath"
	"time"

	"github.com/playsite/playsite/site/tools/digest"
)

// abandonedAfter is how long the cache of a portal that is no longer built is kept.
const abandonedAfter = 30 * 24 * time.Hour

// DefaultDir is a portal's own folder in the user's cache. The first time a
// portal asks, the folders of long-unbuilt ones are removed.
func DefaultDir(portal string) string {
	base, err := os.UserCacheDir()
	if err != nil {
		base = os.TempDir()
	}
	base = filepath.Join(base, "playsite")
	dir := filepath.Join(base, digest.Of([]byte(portal)).String())
	if _, err := os.Stat(dir); err == nil {
		return dir
	}
	others, _ := os.ReadDir(base)
	for _, other := range others {
		info, err := os.Stat(filepath.Join(base, other.Name(), indexName))
		if err == nil && len(other.Name()) == len(digest.Sum{}.String()) && time.Since(info.ModTime()) > abandonedAfter {
			_ = os.RemoveAll(filepath.Join(base, other.Name()))
		}
	}
	return dir
}
