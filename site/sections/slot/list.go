package slot

import (
	"path"

	"github.com/playsite/playsite/site/sections/slot/checklist"
	"github.com/playsite/playsite/site/tools/i18n"
	"github.com/playsite/playsite/site/tools/view"
)

// summary is what the list of themes shows of one.
type summary struct {
	ID         string
	Manifest   Manifest
	Cover      [2]string
	Overall    Progress
	Categories []checklist.Category
	ByCategory map[string]Progress
	English    Status
	Math       Status
}

func (d *Delivery) summarise(cover [2]string) summary {
	s := summary{d.ID, d.Manifest, cover, d.Progress(""), d.Categories, map[string]Progress{}, d.Locales[0].Status, d.Math.Status}
	for _, category := range d.Categories {
		s.ByCategory[category.ID] = d.Progress(category.ID)
	}
	return s
}

// listPage is the data of slot/list.html.
type listPage struct {
	Cards  []view.Tile
	Themes []summary
	Lines  []listLine
}

// listLine is a category, across the themes.
type listLine struct {
	Title  string
	Themes []Progress
}

// renderList publishes the page that compares the themes, and gives their cards.
func renderList(w wording, themes []summary) []view.Tile {
	p := listPage{Themes: themes}
	for _, s := range themes {
		card := view.Tile{Path: path.Join(Folder, s.ID) + "/", Title: s.Manifest.Name, Text: s.Manifest.Description.In(w.lang), Image: s.Cover[0], Image2x: s.Cover[1],
			Emoji: "🎰", Hue: view.HueOf(s.ID), Badges: []string{w.say("progress", s.Overall.Delivered, s.Overall.Required)}}
		if s.Manifest.Draft {
			card.Badges = append(card.Badges, w.say("draft"))
		}
		p.Cards = append(p.Cards, card)
	}
	if len(themes) > 0 {
		for _, category := range themes[0].Categories { // they are the portal's
			line, required := listLine{Title: i18n.Text(category.Title).In(w.lang)}, 0
			for _, s := range themes {
				line.Themes, required = append(line.Themes, s.ByCategory[category.ID]), required+s.ByCategory[category.ID].Required
			}
			if required > 0 {
				p.Lines = append(p.Lines, line)
			}
		}
	}
	view.Render(w.Task, view.Page{Template: "slot/list.html", Lang: w.lang, Path: Folder + "/", Title: w.say("title"), Description: w.say("lead"), Data: p})
	return p.Cards
}
