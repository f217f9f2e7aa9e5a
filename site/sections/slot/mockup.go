package slot

import (
	"image"
	"slices"
	"strings"

	"github.com/playsite/playsite/site/pipeline/task"
	"github.com/playsite/playsite/site/sections/slot/stage"
	"github.com/playsite/playsite/site/tools/picture"
)

// mockup is what a page needs to show a theme as a game, and then to play it.
type mockup struct {
	Assets       string // the path of assets.json
	Layout       stage.Layout
	Stills       []mockupStill // of each screen
	HasFreeSpins bool
}

type mockupStill struct {
	Name, Image string
	Size        image.Point
}

// stageOf takes from assets.json all that a layout needs, so that the mock-up shows what a game gets.
func stageOf(theme assessment) stage.Theme {
	grid := theme.Manifest.Grid
	t := stage.Theme{Pictures: map[string]stage.Picture{}, Reels: grid.Reels, Rows: grid.Rows, Features: theme.Manifest.Features}
	entries := theme.Entries(false)
	for _, a := range theme.Assets {
		e := entries[a.Key]
		inset := e.Borders
		p := stage.Picture{
			Size:    image.Pt(e.Width, e.Height),
			Borders: stage.Insets{Left: inset["left"], Top: inset["top"], Right: inset["right"], Bottom: inset["bottom"]},
		}
		if held := theme.Contents[theme.Contents[a.Key].Holder].Art; held != nil && e.Type != spriteSheet {
			p.Opening = held.Opening
			p.IsPadded = held.Drawn.In(image.Rectangle{Max: held.Size}.Inset(1))
		}
		t.Pictures[a.Key] = p
		if fillsReels(a) {
			t.Symbols = append(t.Symbols, a.Group)
		}
	}
	return t
}

func fillsReels(a Asset) bool {
	return a.Spec.Atlas && a.Required && a.State == "idle" && !strings.HasPrefix(a.Key, "symbol.giant.")
}

// planMockup names a still of each screen, which stands for the game until it is pressed.
func planMockup(r *task.Runner, theme assessment) (m mockup, plans []picture.Plan) {
	const reduction = 2
	t := stageOf(theme)
	m = mockup{Assets: theme.Path(AssetsName), Layout: stage.LayOut(t), HasFreeSpins: slices.Contains(t.Features, "freespins")}
	for _, screen := range m.Layout.Screens {
		version := previewVersion(screen.Box.Rect().Size().Div(reduction))
		plan := picture.New(r, theme.Path("mockup", screen.Name), screenshotOf(theme, screen, t.AtRest(m.Layout, screen)), version)
		plans = append(plans, plan)
		m.Stills = append(m.Stills, mockupStill{screen.Name, plan.Paths[0], version.Size})
	}
	return m, plans
}
