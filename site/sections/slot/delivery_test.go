package slot_test

import (
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/playsite/playsite/site/sections/slot/media"
	"github.com/playsite/playsite/site/sections/slot/placeholder"
	"github.com/playsite/playsite/site/tools/imaging"
	"github.com/playsite/playsite/site/tools/sitetest"
)

func TestVariantsStandInAndAreListed(t *testing.T) {
	p := theme(t, `-- slots/west/assets/west_ui_info_default_sheet.json --
{"frames": {"i": {"frame": {"x": 0, "y": 0, "w": 64, "h": 64}}}, "meta": {"image": "west_ui_info_default_sheet.png", "scale": "0.5"}}
`, "audio.reelstop", "ui.info", "brand.logo")
	p.Write(assets+"ui_info_default_sheet.png", art(64, 64, 2, red))
	p.Write(assets+"audio_reelstop_01.mp3", placeholder.Sound("thud"))
	p.Write(assets+"audio_reelstop_02.mp3", placeholder.Sound("click"))
	p.Write(assets+"brand_logo_en.png", art(1200, 100, 2, red))
	p.Write(assets+"brand_logo_fr.png", art(1200, 100, 2, blue))
	s := p.Build().WantProblems()
	wantRows(t, s, map[string]string{
		"ui.info.default": "ok stand-in ui.info.default.sheet",
		"ui.info.pressed": "missing reused ui.info.default",
		"audio.reelstop":  "ok stand-in audio.reelstop.01",
		"brand.logo":      "ok stand-in brand.logo.en",
	})
	all := entries(s)
	got := fmt.Sprint(all["audio.reelstop"].Variants, all["brand.logo"].Languages, all["ui.info.default"].Width)
	if want := "[audio.reelstop.01 audio.reelstop.02] map[en:brand.logo.en fr:brand.logo.fr] 128"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestASheetsScaleDecidesItsSize(t *testing.T) {
	const sheet = `{"frames": {"w": {"frame": {"x": 0, "y": 0, "w": 256, "h": 256}}},
"meta": {"image": "west_symbol_low_01_win_sheet.png", "scale": %v}}`
	p := theme(t, "", "symbol.low")
	p.Write(assets+"symbol_low_01_idle.png", art(512, 512, 40, red))
	p.Write(assets+"symbol_low_01_win_sheet.png", art(256, 256, 20, red))
	p.Write(assets+"symbol_low_01_win_sheet.json", fmt.Appendf(nil, sheet, 0.5))
	p.Build().WantProblems()
	p.Write(assets+"symbol_low_01_win_sheet.json", fmt.Appendf(nil, sheet, 2))
	p.Build().WantProblems("PixiJS draws these frames at 128x128, but 'west_symbol_low_01_idle.png' at 512x512")
}

func TestDeclaredFilesArePassedOn(t *testing.T) {
	p := theme(t, `-- slots/west/assets/spine/hero.atlas --
-- slots/west/assets/spine/hero.psd --
-- slots/west/assets/spine/deploy.env --
-- slots/west/assets/west_ui_tooltip.json --
{"anchor": 1}
`)
	own, _ := os.ReadFile(p.Path("slots/checklist.json"))
	added := `{"passOn": ["spine/"], "types": {"image": {"beside": ["json"]}}, `
	p.Write("slots/checklist.json", append([]byte(added), own[1:]...))
	p.Write(assets+"ui_tooltip.png", art(64, 64, 2, red))
	s := p.Build().WantProblems("deploy.env:1:1: warning: This file is not on the checklist", "hero.psd:1:1: warning: This is a working file")
	if got := s.Paths(dir + "assets/spine"); !slices.Equal(got, []string{dir + "assets/spine/hero.atlas"}) {
		t.Errorf("published: %v", got)
	}
	if beside := entries(s)["ui.tooltip"].Also["json"]; !s.Has(dir + beside) {
		t.Errorf("%q is not published", beside)
	}
}

func TestALanguageGivenTwice(t *testing.T) {
	p := finished(t)
	p.Add("-- slots/west/locales/ES.json --\n" + `{"spin": "a"}` + "\n-- slots/west/locales/es.json --\n" + `{"spin": "b"}`)
	if names, _ := os.ReadDir(p.Path(dir + "locales")); len(names) < 3 {
		t.Skip("this file system takes the two names for one")
	}
	p.Build().WantProblems("'es.json' is the same language as 'ES.json'").WantText(dir, "#verdict", "Not ready to submit")
}

func TestLinksToAThemeHaveAJPEG(t *testing.T) {
	p := theme(t, "-- site.json --\n"+`{"baseURL": "https://example.org/"}`, "brand.logo", "bg.base.landscape")
	s := p.Build()
	address, _ := s.Page(dir).Find(`[property="og:image"]`).Attr("content")
	info, err := imaging.Inspect(s.Bytes(strings.TrimPrefix(address, "https://example.org/")))
	if err != nil || info != (imaging.Info{Format: imaging.JPEG, Width: 1200, Height: 630}) || !strings.Contains(address, "west") {
		t.Errorf("%s is %v, %v", address, info, err)
	}
}

func TestACinematicsSoundHasAPlayer(t *testing.T) {
	p := theme(t, "", "video")
	film, err := os.ReadFile("../../../content/slots/stargazer/assets/stargazer_video_bonus_intro.mp4")
	sitetest.Must(t, err)
	p.Write(assets+"video_maxwin.mp4", film)
	p.Write(assets+"video_maxwin.mp3", placeholder.Sound("fanfare"))
	source, _ := p.Build().WantProblems().Page(dir).Find(`[data-key="video.maxwin"] audio`).Attr("src")
	if !strings.HasSuffix(source, "west_video_maxwin.mp3") {
		t.Errorf("the player has %q", source)
	}
}

func TestTheNeutralLogoIsTheTitle(t *testing.T) {
	p := theme(t, "", "brand.logo")
	widthOf := func(title string) int {
		p.Write(dir+"slot.json", fmt.Appendf(nil, `{"name": %q, "symbols": {"low": 0, "high": 0}, "inProgress": true}`, title))
		s := p.Build()
		_, drawn, err := media.Probe(s.Bytes(dir + entries(s)["brand.logo"].File))
		sitetest.Must(t, err)
		return drawn.Dx()
	}
	if short, long := widthOf("Ox"), widthOf("Ox and Cart"); long < 3*short {
		t.Errorf("the logos are %d and %d wide", short, long)
	}
}
