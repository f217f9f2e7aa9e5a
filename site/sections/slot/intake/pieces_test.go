package intake

import (
	"image"
	"image/color"
	"os"
	"strings"
	"testing"

	"github.com/playsite/playsite/site"
	"github.com/playsite/playsite/site/pipeline"
	"github.com/playsite/playsite/site/sections/slot"
	"github.com/playsite/playsite/site/sections/slot/media"
	"github.com/playsite/playsite/site/tools/sitetest"
)

func FuzzEachFrameOfASheetHasItsSize(f *testing.F) {
	f.Add(`{"meta": {"image": "a.png", "scale": "1"}, "animations": {"win": ["w/1.png", "w/1.png"]}, "frames": {
		"w/1.png": {"frame": {"x": 1, "y": 1, "w": 4, "h": 2}, "rotated": true, "trimmed": true,
			"spriteSourceSize": {"x": 1, "y": 2, "w": 4, "h": 2}, "sourceSize": {"w": 6, "h": 6}}}}`)
	f.Add(`{"meta": {}, "frames": [{"filename": "h1", "frame": {"x": 0, "y": 0, "w": 8, "h": 8}}]}`)
	f.Add(`{"src": ["a.mp3"], "sprite": {"click": [0, 250.5, true]}}`)
	artist := sitetest.New(f, "-- a.mp3 --\n")
	artist.Write("a.png", sitetest.PNG(8, 8, color.NRGBA{A: 255}))
	f.Fuzz(func(t *testing.T, sheet string) {
		sitetest.Must(t, os.WriteFile(artist.Path("a.json"), []byte(sheet), 0o644))
		files, err := listFiles([]string{artist.Dir})
		sitetest.Must(t, err)
		pieces, _ := unpack(files)
		for _, p := range pieces {
			if p.frames == nil {
				continue
			}
			frame, err := p.frames[len(p.frames)-1]()
			if err != nil || frame.Rect.Size() != p.size || frame.Rect.Empty() {
				t.Errorf("%s is said to be %v: %v", p.label, p.size, err)
			}
		}
	})
}

func FuzzANameGetsOnlyAKeyOfItsKind(f *testing.F) {
	f.Add("Symbols", "west_H1@2x (2)")
	f.Add("sfx", "reelStop_03")
	f.Add("buttons/spin", "pressed_fr")
	portal, err := pipeline.Open(sitetest.New(f, "-- slots/west/slot.json --\n{}").Dir, f.TempDir(), []site.Section{slot.Section})
	sitetest.Must(f, err)
	f.Cleanup(portal.Cache.Close)
	brief, _ := slot.ReadBrief(portal.Tree().NewReader(), slot.Place{ID: "west"})
	theme, err := openTheme(portal.Tree(), brief)
	sitetest.Must(f, err)
	f.Fuzz(func(t *testing.T, folders, stem string) {
		picture := piece{label: "a", stem: stem, folders: strings.Split(folders, "/"), kind: media.Image, size: image.Pt(256, 256)}
		sound := piece{label: "b", stem: stem, folders: picture.folders, kind: media.Audio}
		jobs, unsure := newMatcher(theme).matchAll([]piece{picture, sound})
		if len(jobs)+len(unsure) != 2 {
			t.Errorf("two pieces give %d jobs and %d doubts", len(jobs), len(unsure))
		}
		for _, j := range jobs {
			if !j.row.Spec.Takes(j.kind) {
				t.Errorf("%s is given %s", j.kind, j.row.Key)
			}
		}
	})
}
