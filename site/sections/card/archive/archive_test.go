package archive_test

import (
	"bytes"
	"io/fs"
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/playsite/playsite/site/sections/card/archive"
	"github.com/playsite/playsite/site/sections/card/vfs"
	"github.com/playsite/playsite/site/tools/sitetest"
)

func TestAZipThatNoFolderCouldHoldIsRefused(t *testing.T) {
	for other, want := range map[string]string{
		`art\ox.png`:                    "holds two things called 'art/ox.png'",
		"art":                           "holds two things called 'art'",
		strings.Repeat("a/", 600) + "b": "has a path of more than 1024 bytes",
	} {
		_, err := archive.Unpack("deck.zip", sitetest.Zip("art/ox.png", "1", other, "2"))
		if err == nil || err.Error() != want {
			t.Errorf("%.20s gives %v", other, err)
		}
	}
}

func FuzzWhatIsUnpackedStaysInsideAndPacksAgain(f *testing.F) {
	f.Add("deck.zip", "cards/deck/set.json", "cards/deck/art/ox.png")
	f.Add("templates.zip", `My deck\set.json`, "My deck/.DS_Store")
	f.Add("a.zip", "top/cards/a/b.json", "../out.json")
	f.Add("", "set.json", "C:/out.json")
	f.Fuzz(func(t *testing.T, zipName, first, second string) {
		files, err := archive.Unpack(zipName, sitetest.Zip(first, "1", second, "2"))
		if err != nil {
			return
		}
		names := slices.Sorted(maps.Keys(files))
		for _, name := range names {
			if !fs.ValidPath(name) || !vfs.IsInside(name) {
				t.Fatalf("%q leads out of the portal", name)
			}
		}
		if found := vfs.Walk(archive.FS(files), "."); len(found) != len(names) {
			t.Fatalf("of %q, the engine finds %q", names, found)
		}
		packed, err := archive.Pack(names, func(name string) ([]byte, error) { return files[name], nil })
		sitetest.Must(t, err)
		again, err := archive.Unpack("other.zip", packed)
		if err != nil || !maps.EqualFunc(files, again, bytes.Equal) {
			t.Errorf("%q come back as %q: %v", files, again, err)
		}
	})
}
