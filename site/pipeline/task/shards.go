package task

import (
	"strings"

	"github.com/playsite/playsite/site/tools/digest"
)

// Shards names a family of assets that a script finds by their hashes alone.
type Shards string

// Pattern is the shards' path, with * for a hash.
func (name Shards) Pattern() string {
	var blank digest.Sum
	return strings.Replace(AssetPath(string(name), blank), blank.String(), "*", 1)
}

// Write publishes one shard, and gives its hash.
func (name Shards) Write(t *Task, data []byte) string {
	sum := digest.Of(data)
	t.Write(AssetPath(string(name), sum), data)
	return sum.String()
}
