package slot_test

import (
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/playsite/playsite/site/sections/slot"
	"github.com/playsite/playsite/site/sections/slot/placeholder"
	"github.com/playsite/playsite/site/tools/imaging"
	"github.com/playsite/playsite/site/tools/sitetest"
)

// finished is a theme that needs one sound, and has all that it needs.
func finished(t *testing.T) *sitetest.Portal {
	p := theme(t, `-- slots/west/locales/en.json --
{"spin": "Spin"}
-- slots/west/frontend/index.html --
<script src="game.js"></script>
`, "audio.spin")
	p.Write(assets+"audio_spin.mp3", placeholder.Sound("whirr"))
	sitetest.Must(t, os.CopyFS(p.Path(dir+"math"), os.DirFS("../../../content/slots/stargazer/math")))
	return p
}

func TestTheVerdictIsTheSameEverywhere(t *testing.T) {
	for _, c := range []struct{ remove, add, area, obstacle string }{
		{},
		{remove: "assets", area: "files", obstacle: "Required files missing (1): west_audio_spin.mp3"},
		{add: "assets/west_audio_spin.mp3 --\n", area: "files", obstacle: "Required files unusable (1): west_audio_spin.mp3"},
		{remove: "locales", area: "languages", obstacle: "There are no English texts in locales/en.json"},
		{add: "locales/fr.json --\n{", area: "languages", obstacle: "Languages that cannot be used as they are: locales/fr.json"},
		{add: "locales/en.json --\n" + `{"a": "Bet"}`, area: "languages", obstacle: "Words that social mode restricts are in locales/en.json"},
		{remove: "math", area: "math", obstacle: "The theme has no math package"},
		{add: "math/index.json --\n{}", area: "math", obstacle: "The math package has faults that Stake would refuse"},
		{add: "slot.json --\n" + `{"approval": {"maxCost": 2}}`, area: "math", obstacle: "Mode 'bonus' costs 100x; approval allows 2x"},
		{remove: "frontend", area: "frontend", obstacle: "The theme has no frontend/index.html"},
		{add: "frontend/a.css --\n@import '/b.css';", area: "frontend", obstacle: "Outside or root-absolute addresses are loaded by frontend/a.css"},
	} {
		p := finished(t)
		p.Options.Preview = true // so that no picture is drawn
		if c.remove != "" {
			p.Remove(dir + c.remove)
		}
		if c.add != "" {
			p.Add("-- " + dir + c.add)
		}
		s := p.Build()
		var report slot.Report
		s.JSON(dir+"report.json", &report)
		verdict, want := "Ready to submit", []slot.ReportRemark{}
		if c.obstacle != "" {
			verdict, want = "Not ready to submit", []slot.ReportRemark{{Area: c.area, Message: c.obstacle}}
			s.WantText(dir, ".verdict .obstacle", c.obstacle)
			s.WantText("slots/", fmt.Sprintf("[data-area=%q] td", c.area), "1 obstacle")
		}
		if !slices.Equal(report.Verdict.Obstacles, want) || report.Verdict.Ready != (c.obstacle == "") {
			t.Errorf("got %v, want %v", report.Verdict, want)
		}
		s.WantText(dir, "#verdict", verdict)
		s.WantText("slots/", "tbody tr:first-child td", verdict)
		if toDo := s.Page(dir).Find("#todo pre").Text(); (toDo == "") != (c.obstacle == "") {
			t.Errorf("with %q in the way, the to-do list is %q", c.obstacle, toDo)
		}
	}
}

func TestFilesToMendAreCountedOnce(t *testing.T) {
	p := finished(t)
	p.Add("-- slots/west/locales/fr.json --\n{\n-- slots/west/assets/notes.txt --\n-- slots/coolkids_logo.png --\n")
	s := p.Build()
	s.WantText("slots/", ".to-mend td", "3")
	s.WantText(dir, ".tally .chip", "3 to mend")
	page := s.Page(dir)
	filtered := page.Find(`[data-status="warning"], [data-status="invalid"]`).Length()
	if toDo := page.Find("#todo pre").Text(); filtered != 3 || !strings.Contains(toDo, "to mend (3)") {
		t.Errorf("the filter keeps %d rows, and the list is %s", filtered, toDo)
	}
}

func TestLimitsStandBesideTheirFigures(t *testing.T) {
	p := finished(t)
	p.Add("-- slots/west/slot.json --\n" + `{"approval": {"maxRTP": 99, "twoStars": {"maxWin": 100}}}`)
	s := p.Build().WantProblems()
	s.WantText("slots/", ".figure:has(th:contains(RTP)) td, .figure:has(th:contains(Maximum)) td", "96.5%", "5,000×")
	s.WantText(dir, "#verdict, .verdict li", "Ready to submit",
		"The math was judged by limits that are not Stake’s: maxRTP, twoStars.maxWin",
		"Stake may lower the bets that it allows, for the figures of: base, bonus")
	s.WantText(dir, ".mode:first-child .limits em", "(own limit; Stake’s is 96.7%)", "(own limit; Stake’s is 50,000×)")
	s.WantText(dir, `.mode:first-child [data-effect="lowers-bets"] .missed th`, "Maximum win")
}

func TestAFrontEndNeitherWarnsInABuildNorIsPublished(t *testing.T) {
	p := finished(t)
	p.Add("-- slots/west/frontend/game.js --\nload('/a.png'); load('key.pem'); const api = 'https://api.example.com'")
	s := p.Build().WantProblems()
	s.WantText(dir, ".verdict li", "The front end names other hosts; make sure that it loads nothing from api.example.com")
	if published := s.Paths(dir + "frontend"); published != nil {
		t.Errorf("published: %v", published)
	}
}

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
