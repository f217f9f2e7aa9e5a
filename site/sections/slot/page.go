package slot

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/playsite/playsite/site"
	"github.com/playsite/playsite/site/pipeline/task"
	"github.com/playsite/playsite/site/tools/i18n"
	"github.com/playsite/playsite/site/tools/search"
	"github.com/playsite/playsite/site/tools/view"
)

// themePage is the data of slot/theme.html.
type themePage struct {
	*Delivery
	Overall    Progress
	Sections   []section
	StrayFiles []fileRow
	Languages  []fileRow
	MathRow    fileRow
	Modes      []modeView
	Mockup     mockup
	ToDo       string
}

// section is a category, with its items.
type section struct {
	ID, Title string
	Progress
	Groups   []group // those that are required or delivered
	Optional []group
}

// group is an item, whose states go side by side.
type group struct {
	Title string
	Rows  []row
}

type row struct {
	*Asset
	Title, Wanted, Seen, Fallback string
	FoundName                     string // if it is not the expected one
	Messages                      []string
}

type fileRow struct {
	Name, Detail string
	Required     bool
	Status       Status
	Messages     []string
}

// present publishes a theme's page, and gives its line of the list.
func (d *Delivery) present(b *site.Build) summary {
	d.drawPreviews()
	cover := d.drawCover()
	for _, lang := range b.Languages {
		d.queue(func() { d.renderPage(b, lang, cover[1]) })
	}
	d.finish()
	return d.summarise(cover)
}

func (d *Delivery) renderPage(b *site.Build, lang, cover string) {
	task.Do(b.Runner, "slot-theme", b.Theme.Site.Root(lang)+d.Path(), []any{d, cover}, func(t *task.Task, _ []any) {
		t.Report(d.missingProblem()...)
		page := view.Page{Template: "slot/theme.html", Lang: lang, Path: d.Path() + "/", Title: d.Manifest.Name,
			Description: d.Manifest.Description.In(lang), Image: cover, Data: d.page(wording{t, b.Theme, lang})}
		view.Render(t, page)
		t.Index(search.Entry{Lang: lang, Path: page.Path, Kind: "kind.slot", Title: page.Title, Summary: page.Description,
			Tags: search.Words(append([]string{d.ID}, d.Manifest.Features...)...)})
	})
}

func (d *Delivery) page(w wording) themePage {
	p := themePage{Delivery: d, Overall: d.Progress(""), Mockup: d.mockup(), ToDo: d.toDo(w),
		MathRow: fileRow{Status: d.Math.Status, Messages: d.Describe(d.Math.Index, d.Math.Problems)}}
	for _, category := range d.Categories {
		s := section{ID: category.ID, Title: i18n.Text(category.Title).In(w.lang), Progress: d.Progress(category.ID)}
		for _, g := range d.groups(w, category.ID) {
			if slices.ContainsFunc(g.Rows, func(r row) bool { return r.Required || len(r.Files) > 0 }) {
				s.Groups = append(s.Groups, g)
			} else {
				s.Optional = append(s.Optional, g)
			}
		}
		if len(s.Groups)+len(s.Optional) > 0 {
			p.Sections = append(p.Sections, s)
		}
	}
	for _, stray := range d.Strays {
		p.StrayFiles = append(p.StrayFiles, fileRow{Name: cmp.Or(d.Local(stray.File), "?"), Status: Invalid, Messages: []string{stray.Problem.Message}})
	}
	for _, l := range d.Locales {
		r := fileRow{Name: d.Local(l.File), Required: l.Lang == english, Status: l.Status, Messages: d.Describe(l.File, l.Problems)}
		if l.Status.Usable() {
			r.Detail = w.count("texts", l.Texts)
		}
		p.Languages = append(p.Languages, r)
	}
	for _, mode := range d.Math.Modes {
		p.Modes = append(p.Modes, viewMode(w, mode, d.Manifest.Approval))
	}
	return p
}

func (d *Delivery) groups(w wording, category string) (groups []group) {
	last := ""
	for _, a := range d.withStudio() {
		if a.Category != category || !a.Shown() {
			continue
		}
		r := d.row(w, a)
		if a.Group != last {
			groups, last = append(groups, group{Title: r.Title}), a.Group
		}
		groups[len(groups)-1].Rows = append(groups[len(groups)-1].Rows, r)
	}
	return groups
}

func (d *Delivery) row(w wording, a *Asset) row {
	r := row{Asset: a, Title: cmp.Or(i18n.Text(a.Title).In(w.lang), a.Group), Wanted: w.spec(a), Seen: w.found(a), Fallback: w.fallback(a.Entry), Messages: d.Describe(a.File, a.Problems)}
	if a == d.Studio {
		r.Title = w.say("studio")
	}
	// Numbered items, such as the low symbols, share a title.
	if last := a.Group[strings.LastIndexByte(a.Group, '.')+1:]; !a.Open && len(a.Title) > 0 && strings.Trim(last, "0123456789") == "" {
		r.Title += " " + strings.TrimPrefix(last, "0")
	}
	if found := d.Local(a.File); len(a.Files) > 0 && found != path.Join(assetsFolder, a.Name) {
		r.FoundName = found
	}
	return r
}

// toDo is the artist's list, as plain text.
func (d *Delivery) toDo(w wording) string {
	var mend, supply []string
	item := func(name string, details ...string) string {
		return "[ ] " + strings.Join(append([]string{name}, details...), "\n    ")
	}
	for _, stray := range d.Strays {
		mend = append(mend, item(cmp.Or(d.Local(stray.File), "?"), stray.Problem.Message))
	}
	for _, a := range d.withStudio() {
		if len(a.Problems) > 0 {
			mend = append(mend, item(d.Local(a.File), d.Describe(a.File, a.Problems)...))
		} else if a.Required && a.Status == Missing {
			supply = append(supply, item(a.Name, w.spec(a)))
		}
	}
	for _, l := range d.Locales {
		if len(l.Problems) > 0 {
			mend = append(mend, item(d.Local(l.File), d.Describe(l.File, l.Problems)...))
		} else if l.Status == Missing {
			supply = append(supply, item(d.Local(l.File)))
		}
	}
	var parts []string
	for i, items := range [][]string{mend, supply} {
		if len(items) > 0 {
			parts = append(parts, w.say([]string{"todo.mend", "todo.make"}[i], d.Manifest.Name, len(items))+"\n\n"+strings.Join(items, "\n"))
		}
	}
	return strings.Join(parts, "\n\n")
}
