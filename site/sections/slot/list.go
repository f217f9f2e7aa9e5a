package slot

import (
	"github.com/playsite/playsite/site/pipeline/task"
	"github.com/playsite/playsite/site/sections/slot/checklist"
	"github.com/playsite/playsite/site/sections/slot/mathpack"
	"github.com/playsite/playsite/site/tools/view"
	"github.com/playsite/playsite/site/tools/words"
)

// summary is what the list of themes shows of one.
type summary struct {
	Place
	Manifest   Manifest
	Cover      []string // for ordinary screens and for dense ones
	Overall    Progress
	Categories []checklist.Category
	ByCategory map[string]Progress
	Readiness  Readiness
	English    Status
	Math       Status
	BaseMode   string // the cheapest, or "" with no math
	Checks     []mathpack.Check
}

func summaryOf(d Delivery, cover []string) summary {
	byCategory := map[string]Progress{}
	for _, category := range d.Categories {
		byCategory[category.ID] = d.Progress(category.ID)
	}
	var base mathpack.Verified
	if len(d.Math.Modes) > 0 {
		base = mathpack.Base(d.Math.Modes)
	}
	return summary{
		Place:      d.Place,
		Manifest:   d.Manifest,
		Cover:      cover,
		Overall:    d.Progress(""),
		Categories: d.Categories,
		ByCategory: byCategory,
		English:    d.Locales[0].Status,
		Math:       d.Math.Status,
		Readiness:  d.Readiness,
		BaseMode:   base.Name,
		Checks:     d.Math.Checks,
	}
}

// listPage is the data of slot/list.html.
type listPage struct {
	Cards  []view.Tile
	Themes []column
	Areas  []string
	Lines  []listLine
}

// column is a theme in the comparison. Its figures are those of its base mode.
type column struct {
	summary
	RTP, HitRate, MaxWin string
}

func columnOf(w words.Words, theme summary) column {
	c := column{summary: theme}
	if theme.BaseMode != "" {
		c.RTP, c.HitRate, c.MaxWin = headline(w, theme.BaseMode, theme.Checks)
	}
	return c
}

// listLine is a category, across the themes.
type listLine struct {
	Title  string
	Themes []Progress
}

type listParams struct {
	Lang   string
	Themes []summary
}

// renderList publishes the page that compares the themes, and gives their tiles.
func renderList(t *task.Task, p listParams) (tiles []view.Tile) {
	w := view.Words(t, p.Lang)
	var columns []column
	for _, theme := range p.Themes {
		tiles = append(tiles, tileOf(w, theme))
		columns = append(columns, columnOf(w, theme))
	}
	view.Render(t, view.Page{
		Template:    "slot/list.html",
		Lang:        p.Lang,
		Path:        Folder + "/",
		Title:       w.Say("slot.title"),
		Description: w.Say("slot.lead"),
		Data:        listPage{tiles, columns, areas, compareThemes(p.Lang, p.Themes)},
	})
	return tiles
}

func tileOf(w words.Words, theme summary) view.Tile {
	badges := []string{w.Say("slot.progress", theme.Overall.Delivered, theme.Overall.Required)}
	if theme.Readiness.Ready() {
		badges = append(badges, w.Say("slot.ready"))
	}
	if theme.Manifest.Draft {
		badges = append(badges, w.Say("slot.draft"))
	}
	return view.Tile{
		Path:    theme.Path() + "/",
		Title:   theme.Manifest.Name,
		Text:    theme.Manifest.Description.In(w.Lang),
		Image:   theme.Cover[0],
		Image2x: theme.Cover[1],
		Emoji:   "🎰",
		Hue:     view.HueOf(theme.ID),
		Badges:  badges,
	}
}

// compareThemes gives a line for each category in which some theme requires a file.
func compareThemes(lang string, themes []summary) (lines []listLine) {
	if len(themes) == 0 {
		return nil
	}
	for _, category := range themes[0].Categories { // they are the portal's
		line := listLine{Title: category.TitleIn(lang)}
		required := 0
		for _, theme := range themes {
			progress := theme.ByCategory[category.ID]
			line.Themes = append(line.Themes, progress)
			required += progress.Required
		}
		if required > 0 {
			lines = append(lines, line)
		}
	}
	return lines
}
