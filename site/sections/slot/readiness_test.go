package slot_test

import (
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/playsite/playsite/site/sections/slot"
	"github.com/playsite/playsite/site/sections/slot/placeholder"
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
		{add: "frontend/.gitignore --\nold.css\n-- " + dir + "frontend/old.css --\n@import '/b.css';"},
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
	sitetest.Must(t, os.Symlink(t.TempDir(), p.Path(dir+"frontend/outside")))
	s := p.Build().WantProblems()
	s.WantText(dir, ".verdict li", "The front end names other hosts; make sure that it loads nothing from api.example.com")
	if published := s.Paths(dir + "frontend"); published != nil {
		t.Errorf("published: %v", published)
	}
}
