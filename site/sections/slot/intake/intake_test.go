package intake_test

import (
	"bytes"
	"encoding/json"
	"fmt"
	"image"
	"image/color"
	"image/draw"
	"mime/multipart"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/playsite/playsite/site"
	"github.com/playsite/playsite/site/pipeline"
	"github.com/playsite/playsite/site/sections/slot"
	"github.com/playsite/playsite/site/sections/slot/atlas"
	"github.com/playsite/playsite/site/sections/slot/intake"
	"github.com/playsite/playsite/site/sections/slot/media"
	"github.com/playsite/playsite/site/tools/imaging"
	"github.com/playsite/playsite/site/tools/sitetest"
	"github.com/playsite/playsite/site/tools/words"
)

var red, blue = color.NRGBA{220, 30, 30, 255}, color.NRGBA{30, 30, 220, 255}

// studio is a portal with a theme, and an artist's folder beside it.
type studio struct {
	*sitetest.Portal
	t      *testing.T
	artist *sitetest.Portal
	opened *pipeline.Portal
}

func newStudio(t *testing.T) studio {
	p := sitetest.New(t, "-- slots/west/slot.json --\n"+`{"features": ["wild", "freespins"], "inProgress": true}`, slot.Section)
	p.Options.Preview = true // so that a build draws nothing
	opened, err := pipeline.Open(p.Dir, t.TempDir(), []site.Section{slot.Section})
	sitetest.Must(t, err)
	t.Cleanup(func() { _ = opened.Close() })
	return studio{p, t, sitetest.New(t, ""), opened}
}

// art is a PNG of one colour inside a clear margin.
func art(width, height, margin int, paint color.NRGBA) []byte {
	img := image.NewNRGBA(image.Rect(0, 0, width, height))
	draw.Draw(img, img.Rect.Inset(margin), image.NewUniform(paint), image.Point{}, draw.Src)
	data, _ := imaging.EncodePNG(img)
	return data
}

func (s studio) ffmpeg(name, arguments string) {
	s.t.Helper()
	s.artist.Write(name, nil)
	command := exec.Command("ffmpeg", append(strings.Fields("-v error -y "+arguments), s.artist.Path(name))...)
	if out, err := command.CombinedOutput(); err != nil {
		s.t.Fatalf("%v; run `make setup`\n%s", err, out)
	}
}

// add gives a line for each outcome.
func (s studio) add(request intake.Request, names ...string) string {
	s.t.Helper()
	for _, name := range names {
		request.Paths = append(request.Paths, s.artist.Path(name))
	}
	tree := s.opened.Tree()
	brief, _ := slot.ReadBrief(tree.NewReader(), slot.Place{ID: "west"})
	result, err := intake.Add(tree, brief, request)
	if err != nil {
		return err.Error()
	}
	var lines []string
	for _, o := range result.Outcomes {
		source := filepath.ToSlash(strings.TrimPrefix(o.Source, s.artist.Dir+string(filepath.Separator)))
		lines = append(lines, fmt.Sprint(source, ": ", o.State, " ", o.Key, " ", o.Messages(words.English())))
	}
	return strings.Join(lines, "\n")
}

func (s studio) want(got string, parts ...string) {
	s.t.Helper()
	for _, part := range parts {
		if !strings.Contains(got, part) {
			s.t.Errorf("want %q in:\n%s", part, got)
		}
	}
}

func (s studio) read(name string) []byte {
	s.t.Helper()
	data, err := os.ReadFile(s.Path("slots/west/" + name))
	sitetest.Must(s.t, err)
	return data
}

func (s studio) probe(name string) (media.Facts, image.Rectangle) {
	s.t.Helper()
	facts, drawn, err := media.Probe(s.read("assets/west_" + name))
	sitetest.Must(s.t, err)
	return facts, drawn
}

func TestOnlySureMatchesAreUsed(t *testing.T) {
	s := newStudio(t)
	square, wide, tall := art(96, 96, 8, red), art(320, 180, 0, red), art(180, 390, 0, red)
	cases := []struct {
		name string
		data []byte
		want string
	}{
		{"Symbols/H1.png", square, "added symbol.high.01.idle"},
		{"Symbols/lp_03 win FINAL v2.png", square, "added symbol.low.03.win"},
		{"Symbols/H2/win.png", square, "added symbol.high.02.win"},
		{"Symbols/S@2x.png", square, "added symbol.scatter.idle"},
		{"btnSpinPressed.png", square, "added ui.spin.pressed"},
		{"west_deco_cactus.png", square, "added deco.cactus"},
		{"background.png", wide, "added bg.base.landscape"},
		{"Free Spins/BG.png", tall, "added bonus.freespins.bg.portrait"},
		{"logo_fr.png", art(300, 100, 2, red), "added brand.logo.fr"},

		{"w.png", square, "unplaced"},
		{"back.png", wide, "unplaced"},
		{"logo_hi.png", wide, "unplaced"},
		{"Symbols/H9.png", square, "unplaced"},
		{"Symbols/H3/win_2.png", square, "unplaced"},
		{"old/H4.png", square, "unplaced"},
		{"fr/info.png", square, "unplaced"},
		{"wild_sheriff.png", square, "unplaced  [Perhaps symbol.wild.idle"},
		{"a/close.png", square, "unplaced  [Likely ui.close.default, but so is"},
		{"b/close.png", square, "unplaced  [Likely ui.close.default, but so is"},
		{"logo.psd", nil, "unplaced  [This format is not read"},
		{"icon.png", square[:60], "failed  [This file is cut short"},
	}
	for _, c := range cases {
		s.artist.Write("art/"+c.name, c.data)
	}
	s.artist.Add("-- art/hero.atlas --\nsound.png\nsize: 1,1\n-- art/sound.png --\n-- art/index.ts --")
	got := s.add(intake.Request{DryRun: true}, "art")
	for _, c := range cases {
		s.want(got, "art/"+c.name+": "+c.want)
	}
	s.want(got, "hero.atlas: unplaced  [Spine files have no key")
	if strings.Count(got, "\n") != len(cases) {
		t.Errorf("there are other outcomes:\n%s", got)
	}
	if names, _ := os.ReadDir(s.Path("slots/west")); len(names) != 1 {
		t.Errorf("a dry run wrote %v", names)
	}
}

func TestPicturesAreScaledPaddedAndNeverDistorted(t *testing.T) {
	s := newStudio(t)
	original := art(200, 150, 20, red)
	s.artist.Write("art/h1.png", original)
	s.artist.Write("art/h1_win.png", art(200, 150, 1, red))
	s.artist.Write("art/h2.png", art(1024, 1024, 100, red))
	s.artist.Write("art/bg.png", art(2000, 1500, 0, blue))
	s.want(s.add(intake.Request{}, "art"), "enlarged from 200x150 to 450x338", "cropped to 1920x1080, which loses 25%")
	s.Build().WantProblems()
	// The idle had room enough, but shrinks with its win.
	for name, want := range map[string]image.Point{"high_01_idle": {360, 248}, "high_02_idle": {412, 412}} {
		facts, drawn := s.probe("symbol_" + name + ".webp")
		if off := drawn.Size().Sub(want); facts.Width != 512 || facts.Height != 512 || off.X < 0 || off.Y < 0 || off.X+off.Y > 24 {
			t.Errorf("%s is %+v, drawn in %v", name, facts, drawn.Size())
		}
	}
	if !bytes.Equal(s.read("art-src/art/h1.png"), original) {
		t.Error("the original is not kept")
	}
}

func TestNothingIsReplacedUnaskedOrLost(t *testing.T) {
	s := newStudio(t)
	old := art(128, 128, 4, blue)
	s.Write("slots/west/assets/ui/west_ui_info_default.png", old)
	s.artist.Write("a.png", art(256, 256, 4, red))
	request := intake.Request{Key: "ui.info.default"}
	s.want(s.add(request, "a.png"), "exists ui.info.default [The theme already has 'assets/ui/west_ui_info_default.png']")
	request.Replace = true
	s.want(s.add(request, "a.png"), "added")
	s.Build().WantProblems()
	s.want(s.add(intake.Request{Key: "ui.info.default"}, "a.png"), "unchanged")

	first := s.read("art-src/a.png")
	s.artist.Write("a.png", art(256, 256, 4, blue))
	s.want(s.add(request, "a.png"), "added")
	if !bytes.Equal(s.read("art-src/replaced/west_ui_info_default.png"), old) || !bytes.Equal(s.read("art-src/a.png"), first) {
		t.Error("an earlier file is lost")
	}
	s.read("art-src/2/a.png")
	s.want(s.add(intake.Request{Key: "ui.info.defualt"}, "a.png"), "did you mean 'ui.info.default'?")
	s.want(s.add(intake.Request{Key: "audio.win"}, "a.png"), "failed audio.win ['audio.win' takes another kind of file")
}

func TestFramesAndSheets(t *testing.T) {
	s := newStudio(t)
	for i := range 11 {
		s.artist.Write(fmt.Sprintf("art/wild_win/%d.png", i+1), art(512, 512, 200-10*i, red))
	}
	for i := range 3 {
		s.artist.Write(fmt.Sprintf("art/low_%d.png", i+1), art(96, 96, 8, red))
		s.artist.Write(fmt.Sprintf("art/icon_%d.png", i+1), art(96, 96, 8, red))
	}
	// The frame is stored turned clockwise, so its blue top is on the right.
	page := image.NewNRGBA(image.Rect(0, 0, 100, 60))
	draw.Draw(page, page.Rect, image.NewUniform(red), image.Point{}, draw.Src)
	draw.Draw(page, image.Rect(50, 0, 100, 60), image.NewUniform(blue), image.Point{}, draw.Src)
	data, _ := imaging.EncodePNG(page)
	s.artist.Write("art/packed.png", data)
	const frame = `{"frame": {"x": 0, "y": 0, "w": 60, "h": 100}, "rotated": true,
		"spriteSourceSize": {"x": 34, "y": 14}, "sourceSize": {"w": 128, "h": 128}}`
	s.artist.Add(strings.ReplaceAll(`-- art/packed.json --
{"frames": {"info.png": F, "1": F, "2": F, "odd": F}, "animations": {"h1_win": ["1", "2"]}, "meta": {"image": "packed.png"}}`, "F", frame))

	s.want(s.add(intake.Request{}, "art"), "1.png … 11: added symbol.wild.win.sheet", "low_2.png: added symbol.low.02.idle",
		"icon_1.png … icon_3: unplaced", "#info.png: added ui.info.default", "#h1_win: added symbol.high.01.win.sheet")
	s.artist.Add(`-- art/long.json --
{"frames": {"1": ` + frame + `}, "animations": {"a": [` + strings.Repeat(`"1", `, 999) + `"1"]}, "meta": {"image": "packed.png"}}`)
	s.want(s.add(intake.Request{Key: "symbol.low.01.win"}, "art/long.json"), "failed", "1000 frames of 128x128 are over the limit")
	s.artist.Add(`-- art/vast.json --
{"frames": {"1": ` + strings.ReplaceAll(frame, "128", "8000") + `}, "animations": {"a": [` + strings.Repeat(`"1", `, 99) + `"1"]},
 "meta": {"image": "packed.png"}}`)
	s.want(s.add(intake.Request{Key: "symbol.low.01.win"}, "art/vast.json"), "failed", "100 frames of 8000x8000 are over the limit")
	s.want(s.add(intake.Request{Key: "ui.back.default"}, "art/packed.json#odd"), "added ui.back.default")
	var entries map[string]slot.Entry
	s.Build().WantProblems().JSON("slots/west/assets.json", &entries)
	win := entries["symbol.wild.win"]
	if len(win.Frames) != 11 || win.Frames[9] != "symbol.wild.win.sheet_010" || win.Width != 512 {
		t.Errorf("the win is %+v", win)
	}
	var sheet struct{ Frames map[string]atlas.Region }
	sitetest.Must(t, json.Unmarshal(s.read(win.Atlas), &sheet))
	if tenth := sheet.Frames[win.Frames[9]].Frame; tenth.W != 292 {
		t.Errorf("the tenth frame is %+v", tenth)
	}
	info, _ := imaging.Decode(s.read("assets/west_ui_info_default.webp"))
	if top, bottom := info.NRGBAAt(64, 30), info.NRGBAAt(64, 100); top.B < 200 || bottom.R < 200 || info.NRGBAAt(20, 64).A > 0 {
		t.Errorf("the turned frame is %v over %v", top, bottom)
	}
}

func TestSoundsAndVideos(t *testing.T) {
	s := newStudio(t)
	s.ffmpeg("art/all.wav", "-f lavfi -i sine=d=3")
	s.artist.Add("-- art/all.json --\n" + `{"src": ["x/all.ogg", "x/all.wav"], "sprite": {"sfx_reel_stop_2": [1000, 500], "music": [0, 2000, true]}}`)
	s.ffmpeg("art/big win.mov", "-f lavfi -i testsrc=d=0.3:s=96x54:r=10 -f lavfi -i sine=d=0.3 -c:v png -vf format=rgba,colorkey=black")
	s.want(s.add(intake.Request{}, "art"), "added audio.reelstop.02", "added audio.bgm.main", "added fx.bigwin")
	s.ffmpeg("film.mp4", "-f lavfi -i testsrc=d=0.2:s=192x108:r=5 -c:v libx264 -pix_fmt yuv444p")
	s.want(s.add(intake.Request{Key: "video.maxwin"}, "film.mp4"), "added video.maxwin [It is enlarged from 192x108 to 1920x1080")
	s.Build().WantProblems()
	stop, _ := s.probe("audio_reelstop_02.mp3")
	effect, _ := s.probe("fx_bigwin.webm")
	if stop.Seconds < 0.5 || stop.Seconds > 0.6 || !effect.Transparent || effect.HasAudio {
		t.Errorf("got %+v and %+v", stop, effect)
	}
	s.probe("fx_bigwin.mp3")

	s.artist.Add("-- list.wav --\nffconcat version 1.0\nfile art/all.wav")
	s.want(s.add(intake.Request{Key: "audio.win"}, "list.wav"), "failed audio.win [ffmpeg could not read it")

	t.Setenv("PATH", "")
	s.artist.Write("more/click.mp3", s.read("assets/west_audio_reelstop_02.mp3"))
	s.artist.Write("more/error.wav", nil)
	s.want(s.add(intake.Request{}, "more"), "added audio.click", "failed audio.error [Converting it needs ffmpeg")
}

func TestANewThemeAndDeclaredFiles(t *testing.T) {
	s := newStudio(t)
	s.Remove("slots/west")
	s.Add("-- slots/checklist.json --\n" + `{"passOn": ["spine/"]}`)
	s.artist.Write("art/h6.png", art(96, 96, 8, red))
	s.artist.Add("-- art/static/spine/hero/hero.atlas --\nhero.png")
	s.add(intake.Request{}, "art")
	s.want(string(s.read("slot.json")), `"low": 5, "high": 6`)
	if !s.Build().WantProblems().Has("slots/west/assets/spine/hero/hero.atlas") {
		t.Error("the declared file is not passed on")
	}
}

func TestUploads(t *testing.T) {
	s := newStudio(t)
	api := intake.WithUploads(slot.Section).API(s.opened.Tree)
	upload := func(query, name string, data []byte) string {
		var body bytes.Buffer
		form := multipart.NewWriter(&body)
		part, _ := form.CreateFormFile("file", name)
		_, _ = part.Write(data)
		_ = form.Close()
		request := httptest.NewRequest(http.MethodPost, "/asset?"+query, &body)
		request.Header.Set("Content-Type", form.FormDataContentType())
		if data == nil {
			request.ContentLength = 1 << 30
		}
		reply := httptest.NewRecorder()
		api.ServeHTTP(reply, request)
		return fmt.Sprint(reply.Code, " ", reply.Body)
	}
	const info = "theme=west&key=ui.info.default"
	picture := art(128, 128, 4, red)
	s.want(upload(info, `..\..\a.png`, picture), `201 {"state":"added","file":"assets/west_ui_info_default.webp"`)
	s.read("art-src/a.png")
	s.want(upload(info+"&lang=fr", "a.png", art(128, 128, 4, blue)), "409", "Le thème a déjà")
	s.want(upload(info+"&replace=true", "a.png", art(128, 128, 4, blue)), "201")
	s.want(upload(info, "a.png", []byte("text")), "422")
	s.want(upload(info, "a.png", nil), "413")
	s.want(upload(info, ".env", picture), "400")
	for _, query := range []string{"theme=west", "theme=west&key=../a", "theme=../west&key=brand.logo", "theme=east&key=brand.logo"} {
		s.want(upload(query, "a.png", picture), "400")
	}

	outside := t.TempDir()
	s.Remove("slots/west/assets")
	sitetest.Must(t, os.Symlink(outside, s.Path("slots/west/assets")))
	s.want(upload(info, "a.png", picture), "nothing was written")
	if names, _ := os.ReadDir(outside); len(names) > 0 {
		t.Errorf("an upload went through a link: %v", names)
	}
}
