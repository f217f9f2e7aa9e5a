package slot_test

import (
	"cmp"
	"encoding/json"
	"fmt"
	"image"
	"image/color"
	"image/draw"
	"os"
	"slices"
	"strings"
	"testing"

	"golang.org/x/image/font/gofont/gomono"

	"github.com/playsite/playsite/site/sections/slot"
	"github.com/playsite/playsite/site/sections/slot/atlas"
	"github.com/playsite/playsite/site/sections/slot/checklist"
	"github.com/playsite/playsite/site/sections/slot/media"
	"github.com/playsite/playsite/site/sections/slot/placeholder"
	"github.com/playsite/playsite/site/tools/imaging"
	"github.com/playsite/playsite/site/tools/sitetest"
)

const dir, assets = "slots/west/", "slots/west/assets/west_"

var red, blue = color.NRGBA{220, 30, 30, 255}, color.NRGBA{30, 30, 220, 255}

// theme is a portal whose checklist keeps only the items whose keys start with
// some prefixes, which spares the tests most of the placeholders.
func theme(t *testing.T, archive string, prefixes ...string) *sitetest.Portal {
	p := sitetest.New(t, `-- slots/west/slot.json --
{"name": "West", "symbols": {"low": 2, "high": 0}, "inProgress": true}
`+archive, slot.Section)
	items := []map[string]any{}
	for _, item := range checklist.Load().Items {
		if !slices.ContainsFunc(prefixes, func(prefix string) bool { return strings.HasPrefix(item.Key, prefix) }) {
			items = append(items, map[string]any{"key": item.Key, "required": false, "unlisted": true, "features": []string{}})
		}
	}
	data, _ := json.Marshal(map[string]any{"items": items})
	p.Write("slots/checklist.json", data)
	return p
}

// art is a PNG of one colour inside a clear margin.
func art(width, height, margin int, paint color.NRGBA) []byte {
	img := image.NewNRGBA(image.Rect(0, 0, width, height))
	draw.Draw(img, img.Rect.Inset(margin), image.NewUniform(paint), image.Point{}, draw.Src)
	data, _ := imaging.EncodePNG(img)
	return data
}

func entries(s *sitetest.Site) (entries map[string]slot.Entry) {
	s.JSON(dir+"assets.json", &entries)
	return entries
}

// wantRows checks, for each key, its status in report.json and its fallback in assets.json.
func wantRows(t *testing.T, s *sitetest.Site, want map[string]string) {
	t.Helper()
	var report slot.Report
	s.JSON(dir+"report.json", &report)
	got, all := map[string]string{}, entries(s)
	for _, row := range report.Assets {
		got[row.Key] = strings.TrimSpace(fmt.Sprint(row.Status, " ", all[row.Key].Fallback, " ", all[row.Key].From))
	}
	for key := range want {
		if got[key] != want[key] {
			t.Errorf("%s is %q, want %q", key, got[key], want[key])
		}
	}
}

func pixels(t *testing.T, s *sitetest.Site, file string) *image.NRGBA {
	t.Helper()
	img, err := imaging.Decode(s.Bytes(dir + file))
	sitetest.Must(t, err)
	return img
}

func TestAnEmptyThemeIsPlayableAndSummedUpInOneLine(t *testing.T) {
	p := sitetest.New(t, `-- slots/west/slot.json --
{"features": ["freespins", "wild", "bonusbuy", "hnw", "pick", "wheel", "mystery", "multiplier", "character-actor"]}`, slot.Section)
	s := p.Build().WantProblems("slot.json:1:1: warning: 76 required files are missing: "+
		"west_brand_logo.webp, west_brand_icon.webp, west_bg_base_landscape.webp and 73 more", "The English texts, locales/en.json, are missing")
	var report slot.Report
	s.JSON(dir+"report.json", &report)
	if want := (slot.Progress{Required: 76, Missing: 76}); report.Summary != want {
		t.Errorf("the summary is %+v", report.Summary)
	}
	all := entries(s)
	for _, row := range report.Assets {
		if e := all[row.Key]; row.Required {
			facts, _, err := media.Probe(s.Bytes(dir + cmp.Or(e.Page, e.File)))
			wrongSize := e.Page == "" && (facts.Width != e.Width || facts.Height != e.Height)
			wrongBitrate := e.Type == media.Audio && facts.Kbps != 128
			if err != nil || facts.Blank || e.Fallback == "" || wrongSize || wrongBitrate {
				t.Errorf("%s is %+v, whose file is %+v, %v", row.Key, e, facts, err)
			}
		}
	}
	portrait, font, ambience := all["bg.base.portrait"], all["font.ui"], all["audio.ambience"]
	if portrait.Width != 1080 || portrait.Height != 2340 || font.Fallback != "engine" || ambience.Fallback != "none" {
		t.Errorf("assets.json is %v", all)
	}
}

func TestPicturesAreDerived(t *testing.T) {
	p := theme(t, "", "ui.info", "bg.base")
	p.Write(assets+"ui_info_default.png", art(128, 128, 1, red))
	wide := image.NewNRGBA(image.Rect(0, 0, 1920, 1080))
	draw.Draw(wide, wide.Rect, image.NewUniform(blue), image.Point{}, draw.Src)
	draw.Draw(wide, image.Rect(700, 0, 1220, 1080), image.NewUniform(red), image.Point{}, draw.Src)
	data, _ := imaging.EncodeWebP(wide, 80)
	p.Write(assets+"bg_base_landscape.webp", data)
	s := p.Build().WantProblems()
	wantRows(t, s, map[string]string{
		"ui.info.default":  "ok",
		"ui.info.pressed":  "missing derived ui.info.default",
		"bg.base.portrait": "missing derived bg.base.landscape",
	})

	all := entries(s)
	pressed := pixels(t, s, all["ui.info.pressed"].File)
	disabled := pixels(t, s, all["ui.info.disabled"].File)
	portrait := pixels(t, s, all["bg.base.portrait"].File)
	if c := pressed.NRGBAAt(64, 64); c.R < 165 || c.R > 185 || pressed.NRGBAAt(1, 64).A > 0 || pressed.NRGBAAt(6, 64).A < 255 {
		t.Errorf("pressed is %v in the middle and %v at the edge", c, pressed.NRGBAAt(1, 64))
	}
	if c := disabled.NRGBAAt(64, 64); max(c.R, c.G, c.B)-min(c.R, c.G, c.B) > 3 || disabled.NRGBAAt(1, 64).A < 255 {
		t.Errorf("disabled is %v", c)
	}
	if portrait.Rect.Size() != image.Pt(1080, 2340) || portrait.NRGBAAt(0, 0).R < 200 || portrait.NRGBAAt(1079, 2339).R < 200 {
		t.Errorf("the portrait, of %v, is not the landscape's middle", portrait.Rect)
	}
}

func TestBadFilesWarnAndFallBack(t *testing.T) {
	p := theme(t, `-- slots/west/assets/west_audio_win.mp3 --
version https://git-lfs.github.com/spec/v1
-- slots/west/assets/west_audio_clik.mp3 --
-- slots/west/assets/west_audio_spin.mp3 --
-- slots/west/assets/.DS_Store --
-- slots/west/logo.psd --
-- slots/west/art-src/logo.psd --
-- slots/west/assets/<b>.txt --
`, "symbol.low", "audio")
	p.Write(assets+"symbol_low_01_idle.png", art(512, 512, 10, red))
	p.Write(assets+"symbol_low_01_win.png", art(512, 512, 256, red))
	p.Write(assets+"symbol_low_02_idle.png", art(512, 512, 40, red)[:200])
	p.Write(assets+"symbol_low_02_win.png", art(2100, 60, 1, red))
	p.Write(assets+"audio_error.mp3", placeholder.Sound("buzz"))
	p.Write("slots/west/assets/x/west_audio_error.mp3", placeholder.Sound("buzz"))
	p.Write(assets+"ui_menu_hover.png", art(128, 128, 1, red))
	p.Write(assets+"ui_tooltip.png", art(17000, 4, 1, red))
	s := p.Build().WantProblems(
		"<b>.txt:1:1: warning: This file is not on the checklist",
		"clik.mp3:1:1: warning: This name is not on the checklist, so the file is not used; did you mean 'west_audio_click.mp3'?",
		"spin.mp3:1:1: warning: This file is empty",
		"win.mp3:1:1: warning: This is a Git LFS pointer",
		"01_idle.png:1:1: warning: The art comes within 10 px of the edge",
		"01_win.png:1:1: warning: Every pixel is transparent",
		"02_idle.png:1:1: warning: This file is cut short",
		"02_win.png:1:1: warning: The art comes within 1 px",
		"02_win.png:1:1: warning: This art is 2098x58 once trimmed; an atlas page takes at most 2046",
		"02_win.png:1:1: warning: This is 2100x60",
		"hover.png:1:1: warning: This is of no use without 'west_ui_menu_default.webp'",
		"tooltip.png:1:1: warning: This is 17000x4, over the limit of 16383",
		"x/west_audio_error.mp3:1:1: warning: 'assets/x/west_audio_error.mp3' is the same asset as 'assets/west_audio_error.mp3'",
		"west/logo.psd:1:1: warning: This is a working file")
	wantRows(t, s, map[string]string{
		"symbol.low.01.idle": "warning",
		"symbol.low.01.win":  "warning",
		"symbol.low.02.idle": "invalid placeholder",
		"symbol.low.02.win":  "invalid reused symbol.low.02.idle",
		"audio.win":          "invalid placeholder",
		"audio.bigwin":       "missing reused audio.win",
		"audio.error":        "warning",
		"":                   "invalid",
	})
	published := strings.Join(s.Paths(dir), " ")
	for _, unused := range []string{"psd", "clik", "west_symbol_low_02"} {
		if strings.Contains(published, unused) {
			t.Errorf("%s is published: %s", unused, published)
		}
	}
	p.Options.Preview = true
	s = p.Build()
	s.WantText(dir, `[data-key="audio.click"] .notice`, "Is it assets/west_audio_clik.mp3? Rename that file.")
	s.WantText(dir, `.files [data-status="invalid"] code`, "assets/<b>.txt", "assets/west_audio_clik.mp3", "logo.psd")
}

func TestStandIns(t *testing.T) {
	const sheet = `{"frames": {
"w1": {"frame": {"x": 0, "y": 0, "w": 32, "h": 32}},
"w2": {"frame": {"x": 32, "y": 0, "w": 32, "h": 32}}},
"meta": {"image": "west_symbol_low_0%d_win_sheet.png"}}`
	p := theme(t, "", "symbol.low", "frame.reels", "frame.betbar")
	for _, name := range []string{
		"symbol_low_01_win_sheet", "symbol_low_02_win_sheet",
		"frame_betbar_left", "frame_betbar_right", "frame_betbar_socket", "frame_reels_top", "frame_reels_sides",
	} {
		p.Write(assets+name+".png", art(64, 32, 2, red))
	}
	p.Write(assets+"symbol_low_01_win_sheet.json", fmt.Appendf([]byte("\ufeff"), sheet, 1))
	s := p.Build().WantProblems(
		"top.png:1:1: warning: This piece is of no use without west_frame_reels_bottom.webp",
		"This sprite sheet needs 'west_symbol_low_02_win_sheet.json' beside it")
	wantRows(t, s, map[string]string{
		"symbol.low.01.win":      "ok stand-in symbol.low.01.win.sheet",
		"symbol.low.02.win":      "missing reused symbol.low.02.idle",
		"frame.betbar.landscape": "ok pieces",
		"frame.betbar.portrait":  "ok pieces",
		"frame.reels":            "missing placeholder",
	})
	e := entries(s)["symbol.low.01.win"]
	if e.Type != "sheet" || !slices.Equal(e.Frames, []string{"w1", "w2"}) || !json.Valid(s.Bytes(dir+e.Atlas)) {
		t.Errorf("the win is %+v", e)
	}

	p.Write(assets+"symbol_low_02_win_sheet.json", fmt.Appendf(nil, sheet, 2))
	p.Write(assets+"frame_reels_bottom.png", art(64, 32, 2, red))
	wantRows(t, p.BuildLikeCold().WantProblems("The frame name 'w1' is used twice"), map[string]string{"frame.reels": "ok pieces"})
}

func TestASheetReplacesADeliveredStill(t *testing.T) {
	p := theme(t, `-- slots/west/slot.json --
{"symbols": {"low": 1, "high": 0}, "inProgress": true, "assets": {"symbol.low.01.win": {"fps": 12}}}
-- slots/west/assets/earlier/west_symbol_low_01_win_sheet.json --
{}
-- slots/west/assets/west_symbol_low_01_win_sheet.json --
{"frames": {"w1": {"frame": {"x": 0, "y": 0, "w": 32, "h": 32}}}, "meta": {"image": "west_symbol_low_01_win_sheet.png"}}
`, "symbol.low")
	p.Write(assets+"symbol_low_01_win.png", art(512, 512, 40, red))
	p.Write(assets+"symbol_low_01_win_sheet.png", art(64, 32, 2, red))
	s := p.Build()
	wantRows(t, s, map[string]string{"symbol.low.01.win": "ok stand-in symbol.low.01.win.sheet"})
	if e := entries(s)["symbol.low.01.win"]; e.FPS != 12 || !s.Has(dir+e.Atlas) {
		t.Errorf("the win is %+v, among %v", e, s.Paths(dir+"assets"))
	}
}

func TestIdenticalSymbolsShareAFrame(t *testing.T) {
	p := theme(t, "", "symbol.low")
	p.Write(assets+"symbol_low_01_idle.png", art(512, 512, 40, red))
	p.Write(assets+"symbol_low_01_win.png", art(512, 512, 40, red))
	p.Write(assets+"symbol_low_02_idle.png", art(512, 512, 40, blue))
	s := p.Build().WantProblems()
	var page struct{ Frames map[string]atlas.Region }
	s.JSON(dir+entries(s)["symbol.low.01.idle"].Atlas, &page)
	first := page.Frames["symbol.low.01.idle"]
	if page.Frames["symbol.low.01.win"] != first || page.Frames["symbol.low.02.idle"] == first {
		t.Errorf("the frames are %v", page.Frames)
	}
}

func TestFontsNeedALicence(t *testing.T) {
	p := theme(t, "-- slots/west/art-src/licenses/west_font_display.txt --\nOFL", "font")
	p.Write(assets+"font_ui.ttf", gomono.TTF)
	p.Write(assets+"font_display.ttf", gomono.TTF)
	p.Build().WantProblems("font_ui.ttf:1:1: warning: This font has no licence")
	p.Add("-- slots/west/art-src/licenses/OFL.txt --\nOFL")
	p.BuildLikeCold().WantProblems()
}

func TestLocales(t *testing.T) {
	p := theme(t, `-- slots/west/locales/en.json --
{"spin": "Spin",
 "menu": {"bet": "Total bet", "buy": "Buy"}}
-- slots/west/locales/en.social.json --
{"menu": {"buy": "Get"}}
-- slots/west/locales/FR.json --
{"spin": "Lancer", "menu": {"bet": "", "buy": "Cash"}, "old": "x"}
-- slots/west/locales/de.json --
{"spin": "Drehen",}
-- slots/west/locales/xx.json --
{"spin": "x", "menu.bet": "x", "menu.buy": "x"}
`)
	s := p.Build().WantProblems(
		"FR.json:1:1: warning: Keys of en.json have no text here: menu.bet",
		"FR.json:1:56: warning: Keys here are not in en.json: old",
		"de.json:1:18: warning: Invalid JSON: remove this trailing comma",
		"en.json:2:18: warning: 'Total bet' is restricted in social mode; use 'total play'",
		"xx.json:1:1: warning: Stake never asks for the language 'xx'")
	if !s.Has(dir+"locales/fr.json") || s.Has(dir+"locales/de.json") {
		t.Errorf("published: %v", s.Paths(dir+"locales"))
	}
}

func TestManifestsAndDrafts(t *testing.T) {
	p := theme(t, `-- slots/west/slot.json --
{"draft": true, "features": ["freespin"]}
-- slots/lost/assets/a.png --
`)
	if s := p.Build().WantProblems("slots/lost:1:1: warning: This folder has no slot.json"); len(s.Paths("slots")) > 0 {
		t.Errorf("a draft publishes %v", s.Paths("slots"))
	}
	p.Remove("slots/lost")
	p.Options.Preview = true
	p.Build().WantProblems("slot.json:1:30: error: Unknown feature 'freespin'; did you mean 'freespins'?")
	p.Add(`-- slots/west/slot.json --
{"name": "<i>West</i>", "draft": true, "inProgress": true, "features": ["bonusbuy"], "assets": {"brand.studo": {}}}
-- slots/Far West/slot.json --
{}`)
	s := p.Build().WantProblems(
		"Far West:1:1: error: A theme's folder gives its files their prefix",
		"The feature 'bonusbuy' needs 'freespins', 'hnw', 'pick' or 'wheel' too",
		"The theme has no asset 'brand.studo'")
	s.WantText("slots/", ".card h3", "<i>West</i>")
}

func TestAPortalExtendsTheChecklist(t *testing.T) {
	p := theme(t, `-- slots/west/slot.json --
{"features": ["duel"], "symbols": {"low": 0, "high": 0}, "inProgress": true}`)
	own, _ := os.ReadFile(p.Path("slots/checklist.json"))
	extend := func(item string) {
		added := `"features": {"duel": {}}, "categories": [{"id": "duel", "title": {"en": "Duel"}}], "items": [` + item + ","
		p.Write("slots/checklist.json", []byte(strings.Replace(string(own), `"items":[`, added, 1)))
	}
	extend(`{"key": "duel.gun", "category": "duel", "size": [300, 100], "features": ["duel"], "states": ["default", "pressed"]}`)
	s := p.Build().WantProblems()
	wantRows(t, s, map[string]string{
		"duel.gun.default": "missing placeholder",
		"duel.gun.pressed": "missing derived duel.gun.default",
	})
	s.WantText(dir, "#c-duel h2, #c-duel .progress", "Duel", "0/2")
	if size := pixels(t, s, entries(s)["duel.gun.pressed"].File).Rect.Size(); size != image.Pt(300, 100) {
		t.Errorf("the placeholder is %v", size)
	}
	extend(`{"key": "duel.a", "from": "duel.b", "effect": "crop", "required": true},
		{"key": "duel.b", "from": "duel.a", "required": true}`)
	wantRows(t, p.Build().WantProblems(), map[string]string{"duel.a": "missing derived duel.b", "duel.b": "missing placeholder"})
	extend(`{"key": "duel.a", "type": "imag"}`)
	p.Add("-- slots/west/slot.json --\n" + `{"symbols": {"low": 0, "high": 0}, "features": ["x"]}`)
	p.Build().WantProblems("error: Unknown type 'imag'; did you mean 'image'?", "Unknown feature 'x'")
}

func TestAChangeRedoesLittle(t *testing.T) {
	p := theme(t, "", "symbol.low", "ui.info")
	p.Write(assets+"symbol_low_01_idle.png", art(512, 512, 40, red))
	p.Write(assets+"ui_info_default.png", art(128, 128, 1, red))
	sitetest.Must(t, os.CopyFS(p.Path(dir+"math"), os.DirFS("../../../content/slots/stargazer/math")))
	before := p.Build().WantProblems()
	if published := before.Paths(dir + "math"); published != nil {
		t.Errorf("the math is published: %v", published)
	}
	before.WantText(dir, ".mode h3, .mode dl > :first-child dd", "base", "96.5%", "bonus", "96.5%")
	ran := func(s *sitetest.Site, kind string) int {
		return len(slices.DeleteFunc(slices.Clone(s.Ran), func(name string) bool { return !strings.HasPrefix(name, kind) }))
	}
	if s := p.Build(); len(s.Ran) > 0 {
		t.Errorf("with no change, these ran: %v", s.Ran)
	}

	p.Write(assets+"symbol_low_01_idle.png", art(512, 512, 40, blue))
	s := p.BuildLikeCold()
	if ran(s, "slot-probe") != 1 || ran(s, "picture") != 4 || ran(s, "slot-mode") != 0 || ran(s, "slot-plan") != 0 {
		t.Errorf("for one symbol, these ran: %v", s.Ran)
	}
	old, changed := entries(before)["symbol.low.01.idle"], entries(s)["symbol.low.01.idle"]
	if changed.Page == old.Page || changed.Atlas == old.Atlas {
		t.Errorf("the changed page or its JSON keeps its name: %+v", changed)
	}

	p.Add(`-- slots/west/slot.json --
{"symbols": {"low": 2, "high": 0}, "inProgress": true, "approval": {"maxWin": 1000}}`)
	s = p.BuildLikeCold().WantProblems("Mode 'base' pays up to 5000x; approval allows 1000x", "Mode 'bonus' pays up to")
	if ran(s, "slot-mode")+ran(s, "slot-probe")+ran(s, "picture") > 0 {
		t.Errorf("for one threshold, these ran: %v", s.Ran)
	}

	p.Add(`-- slots/west/math/index.json --
{"modes": [{"name": "a", "cost": 1, "events": "../../b.jsonl.zst", "weights": "a.csv"}]}`)
	p.BuildLikeCold().WantProblems("index.json:1:47: warning: 'modes[0].events' must be the name of a file beside the index")
}

func TestProblemsAreInThePagesLanguage(t *testing.T) {
	p := theme(t, `-- site.json --
{"languages": ["en", "fr"]}
-- slots/west/slot.json --
{"symbols": {"low": 0, "high": 0}, "inProgress": true, "approval": {"maxRTP": 96.25}}
-- slots/west/assets/west_audio_spin.mp3 --
-- slots/west/assets/contract.pdf --
-- slots/west/locales/en.json --
{"spin": "Spin",}
`, "audio.spin")
	sitetest.Must(t, os.CopyFS(p.Path(dir+"math"), os.DirFS("../../../content/slots/stargazer/math")))
	s := p.Build()
	s.WantText(dir, "#locales .messages", "Invalid JSON: remove this trailing comma")
	s.WantText("fr/"+dir, "#locales .messages", "Ce JSON n’est pas valide, à la ligne 1, colonne 16")
	s.WantText(dir, `[data-key="audio.spin"] .messages`, "This file is empty")
	s.WantText("fr/"+dir, `[data-key="audio.spin"] .messages`, "Ce fichier est vide")
	french := s.Page("fr/" + dir)
	for selector, want := range map[string]string{
		"#math":  "a un RTP de 96,5\u00a0%",
		"#todo":  "Ce fichier est vide",
		".files": "Un fichier du dossier du thème n’est pas utilisé",
	} {
		if got := french.Find(selector).Text(); !strings.Contains(got, want) {
			t.Errorf("%s lacks %q: %s", selector, want, got)
		}
	}
	if report := s.Text(dir + "report.json"); !strings.Contains(report, "has an RTP of 96.5%") {
		t.Errorf("report.json is not in English: %s", report)
	}
	for _, published := range []string{dir + "index.html", "fr/" + dir + "index.html", dir + "report.json"} {
		if strings.Contains(s.Text(published), "contract") {
			t.Errorf("%s names a stray file", published)
		}
	}
}
