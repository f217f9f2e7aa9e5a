package cache_test

import (
	"bytes"
	"fmt"
	"os"
	"testing"

	"github.com/playsite/playsite/site/pipeline/cache"
	"github.com/playsite/playsite/site/tools/digest"
	"github.com/playsite/playsite/site/tools/sitetest"
)

// run is the life of one process.
func run(t *testing.T, dir string, work func(*cache.Cache)) {
	c, err := cache.Open(dir)
	sitetest.Must(t, err)
	defer c.Close()
	work(c)
	c.UsedWhole()
	sitetest.Must(t, c.Save())
}

func keep(t *testing.T, c *cache.Cache, name string, blob []byte) {
	sum, err := c.Put(blob)
	sitetest.Must(t, err)
	_, err = cache.Keep(c, name, sum, []digest.Sum{sum})
	sitetest.Must(t, err)
}

func recall(c *cache.Cache, name string) []byte {
	sum, ok := cache.Recall[digest.Sum](c, name)
	if !ok {
		return nil
	}
	blob, _ := c.Get(*sum)
	return blob
}

func TestTheCacheIsBounded(t *testing.T) {
	dir := t.TempDir()
	blob := func(i int) []byte { return bytes.Repeat(fmt.Appendf(nil, "%09d\n", i), 1000) }
	sitetest.Must(t, os.WriteFile(dir+"/notes.txt", nil, 0o644))
	for i := range 100 {
		run(t, dir, func(c *cache.Cache) {
			if i == 0 {
				keep(t, c, "steady", blob(-1))
			}
			if !bytes.Equal(recall(c, "steady"), blob(-1)) {
				t.Fatalf("run %d lost a record that is in use", i)
			}
			keep(t, c, fmt.Sprint("passing ", i), blob(i))
		})
	}
	run(t, dir, func(c *cache.Cache) {
		if recall(c, "passing 50") != nil || recall(c, "passing 97") == nil {
			t.Error("long-unused records should go, and recent ones stay")
		}
	})
	entries, _ := os.ReadDir(dir)
	var size int64
	for _, entry := range entries {
		info, _ := entry.Info()
		size += info.Size()
	}
	if len(entries) > 20 || size > 25*int64(len(blob(0))) || entries[0].Name() != "notes.txt" {
		t.Errorf("%d bytes in %v", size, entries)
	}
}

func TestALongLivedProcessOutlastsOthers(t *testing.T) {
	dir := t.TempDir()
	run(t, dir, func(server *cache.Cache) {
		keep(t, server, "page", []byte("served"))
		run(t, dir, func(build *cache.Cache) { keep(t, build, "other", []byte("built")) })
		if string(recall(server, "page")) != "served" {
			t.Error("another process's save took a blob away")
		}
	})
	run(t, dir, func(c *cache.Cache) {
		if string(recall(c, "page")) != "served" {
			t.Error("the last index saved does not hold")
		}
	})
}
