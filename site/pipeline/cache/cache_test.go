package cache_test

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"testing"
	"time"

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

func TestADamagedIndexNeverGivesAWrongHash(t *testing.T) {
	dir, file := t.TempDir(), filepath.Join(t.TempDir(), "a.txt")
	want := digest.Of([]byte("text"))
	sitetest.Must(t, os.WriteFile(file, []byte("text"), 0o644))
	run(t, dir, func(c *cache.Cache) { c.Wrote(file, want) })
	index := filepath.Join(dir, "playsite.index")
	whole, err := os.ReadFile(index)
	sitetest.Must(t, err)
	for i := range whole {
		damaged := bytes.Clone(whole)
		damaged[i] ^= 1
		sitetest.Must(t, os.WriteFile(index, damaged, 0o644))
		run(t, dir, func(c *cache.Cache) {
			if got, _, _ := c.SumFile(file); got != want {
				t.Fatalf("with byte %d changed, the hash is %v", i, got)
			}
		})
	}
}

func TestAYoungFilesHashIsNotKept(t *testing.T) {
	dir, file := t.TempDir(), filepath.Join(t.TempDir(), "a.txt")
	sitetest.Must(t, os.WriteFile(file, nil, 0o644))
	future := time.Now().Add(time.Hour) // however slow this machine is
	sitetest.Must(t, os.Chtimes(file, future, future))
	run(t, dir, func(c *cache.Cache) {
		_, _, err := c.SumFile(file)
		sitetest.Must(t, err)
	})
	if saved, _ := os.ReadDir(dir); len(saved) > 0 {
		t.Errorf("the cache holds %v", saved)
	}
}

func TestARecordGoesWithItsDamagedBlob(t *testing.T) {
	dir := t.TempDir()
	run(t, dir, func(c *cache.Cache) {
		keep(t, c, "page", []byte("served"))
		packs, _ := filepath.Glob(filepath.Join(dir, "*.pack"))
		data, err := os.ReadFile(packs[0])
		sitetest.Must(t, err)
		sitetest.Must(t, os.WriteFile(packs[0], bytes.Replace(data, []byte("served"), []byte("severe"), 1), 0o644))
		if blob := recall(c, "page"); blob != nil {
			t.Errorf("the blob is %q", blob)
		}
		if _, found := cache.Recall[digest.Sum](c, "page"); found {
			t.Error("the record is still there, so its task would not run again")
		}
	})
}
